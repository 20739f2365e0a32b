#include <cmath>
#include <string>

#include "common/json/writer.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/member_view.h"
#include "editor_client/cli/output/status_view.h"
#include "editor_client/cli/output/table.h"
#include "google/protobuf/descriptor.h"

namespace retake::cli {
namespace {

constexpr const char* kNoValue = "(none)";

absl::StatusOr<v1::TickRange> AskedRange(const Arguments& arguments,
                                         Context& context) {
  v1::TickRange range;
  if (arguments.Has("--from")) {
    ASSIGN_OR_RETURN(const Tick from, context.Time(arguments.Text("--from")));
    range.set_from(from);
  }
  if (arguments.Has("--to")) {
    ASSIGN_OR_RETURN(const Tick to, context.Time(arguments.Text("--to")));
    range.set_to(to);
  }
  return range;
}

// A full id need not be on the map at the playhead.
absl::StatusOr<EntityId> EntityOfAnyTime(const std::string& reference,
                                         Context& context) {
  const std::optional<EntityId> id = ParseHex(reference);
  if (id.value_or(0) != 0) return *id;
  return context.Entity(reference);
}

absl::StatusOr<uint32_t> AskedLimit(const Arguments& arguments) {
  if (!arguments.Has("--limit")) return 0;
  ASSIGN_OR_RETURN(const uint32_t limit, arguments.Count("--limit"));
  if (limit == 0) return BadInput("--limit must be at least 1");
  return limit;
}

absl::StatusOr<uint32_t> TickLength(const client::Client& server) {
  ASSIGN_OR_RETURN(const v1::SessionStatus status, server.GetStatus());
  return status.tick_ms();
}

std::string Caveat(v1::TickStatus status) {
  if (status == v1::TICK_STATUS_VALID) return "";
  return fmt::format(
      "This answer rests on {} ticks, so a replay from the start may differ. "
      "`retake impact` checks them.\n",
      status == v1::TICK_STATUS_INVALID ? "invalid" : "acceptable");
}

std::string CutShort(uint64_t shown, uint64_t total) {
  if (shown == total) return "";
  return fmt::format("These are the first {} of {}; --limit shows more.\n",
                     shown, total);
}

absl::StatusOr<v1::EventsRequest> EventFilters(const Arguments& arguments,
                                               Context& context) {
  v1::EventsRequest request;
  if (arguments.Has("--type")) {
    ASSIGN_OR_RETURN(const auto names, arguments.List("--type"));
    for (const std::string& name : names) {
      Arguments one;
      one.Set("--type", name);
      ASSIGN_OR_RETURN(const auto type,
                       one.Choice<v1::Event::Type>("--type", "type of event"));
      request.add_types(type);
    }
  }
  if (arguments.Has("--player")) {
    ASSIGN_OR_RETURN(const uint32_t player, arguments.Count("--player"));
    request.set_player(player);
  }
  ASSIGN_OR_RETURN(const uint32_t limit, AskedLimit(arguments));
  request.set_limit(limit);
  request.set_text(arguments.Text("--text"));
  if (arguments.Has("--entity")) {
    ASSIGN_OR_RETURN(const EntityId id,
                     EntityOfAnyTime(arguments.Text("--entity"), context));
    request.set_entity(id);
  }
  ASSIGN_OR_RETURN(*request.mutable_ticks(), AskedRange(arguments, context));
  return request;
}

Result ShowEvents(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const auto request, EventFilters(arguments, context));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::EventList list, server.ListEvents(request));
  ASSIGN_OR_RETURN(const uint32_t tick_ms, TickLength(server));
  Table table({{"Time", true},
               {"Tick", true},
               {"Event"},
               {"Player", true},
               {"Entity"},
               {"Subject"},
               {"Detail"}});
  for (const v1::Event& event : list.events()) {
    const bool known = event.type() != v1::Event::TYPE_UNSPECIFIED &&
                       v1::Event::Type_IsValid(event.type());
    table.AddRow({ClockTime(event.tick(), tick_ms),
                  std::to_string(event.tick()),
                  known ? EnumName(event.type()) : "other",
                  event.player() == 0 ? "" : std::to_string(event.player()),
                  event.entity() == 0 ? "" : Hex(event.entity()),
                  event.subject(), event.text()});
  }
  return Output{(list.total() == 0 ? "No events match.\n" : table.ToString()) +
                    CutShort(list.events_size(), list.total()) +
                    Caveat(list.tick_status()),
                JsonOf(list)};
}

Result ShowFields(const Arguments& arguments, Context& context) {
  v1::InspectRequest request;
  request.set_name(arguments.Text("NAME"));
  if (arguments.Has("--at")) {
    ASSIGN_OR_RETURN(const Tick tick, context.Time(arguments.Text("--at")));
    request.set_tick(tick);
  }
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::FieldList list, server.Inspect(request));
  ASSIGN_OR_RETURN(const uint32_t tick_ms, TickLength(server));
  Table table({{"Field"}, {"At " + ClockAndTick(list.tick(), tick_ms)}});
  for (const v1::Field& field : list.fields()) {
    table.AddRow({field.name(), field.value()});
  }
  return Output{table.ToString() + Caveat(list.tick_status()), JsonOf(list)};
}

Result ShowHistory(const Arguments& arguments, Context& context) {
  if (!arguments.Has("NAME")) {
    if (arguments.Has("--from") || arguments.Has("--to"))
      return BadInput("--from and --to need the NAME of a field");
    ASSIGN_OR_RETURN(const auto server, context.Connect());
    ASSIGN_OR_RETURN(const v1::UndoHistory steps, server.GetHistory());
    return ShowUndoHistory(steps);
  }
  v1::FieldHistoryRequest request;
  request.set_name(arguments.Text("NAME") +
                   (arguments.Has("FIELD") ? "." : "") +
                   arguments.Text("FIELD"));
  ASSIGN_OR_RETURN(*request.mutable_ticks(), AskedRange(arguments, context));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const auto history, server.GetFieldHistory(request));
  ASSIGN_OR_RETURN(const uint32_t tick_ms, TickLength(server));
  Table table({{"Time", true}, {"Tick", true}, {"Value"}});
  for (const v1::FieldHistory::Entry& entry : history.values()) {
    table.AddRow({ClockTime(entry.tick(), tick_ms),
                  std::to_string(entry.tick()),
                  entry.has_value() ? entry.value() : kNoValue});
  }
  return Output{table.ToString() + Caveat(history.tick_status()),
                JsonOf(history)};
}

Result FindFirst(const Arguments& arguments, Context& context) {
  v1::FindRequest request;
  request.set_condition(arguments.Text("CONDITION"));
  ASSIGN_OR_RETURN(*request.mutable_ticks(), AskedRange(arguments, context));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::FindResponse reply, server.Find(request));
  JsonObject json;
  json.Json("found", reply.has_tick() ? "true" : "false");
  const bool whole = !arguments.Has("--from") && !arguments.Has("--to");
  std::string text =
      fmt::format("It never holds in this {}.\n", whole ? "take" : "range");
  if (reply.has_tick()) {
    ASSIGN_OR_RETURN(const uint32_t tick_ms, TickLength(server));
    json.Number("tick", reply.tick());
    text = fmt::format("It first holds at {}.\n",
                       ClockAndTick(reply.tick(), tick_ms));
    if (arguments.Has("--seek")) {
      RETURN_IF_ERROR(server.Seek(reply.tick()).status());
      text += "The playhead is there now.\n";
    }
  }
  json.Text("tick_status", EnumName(reply.tick_status()));
  return Output{text + Caveat(reply.tick_status()), json.Finish(),
                !reply.has_tick()};
}

Result ShowTrail(const Arguments& arguments, Context& context) {
  v1::TrailRequest request;
  if (arguments.Has("--every")) {
    ASSIGN_OR_RETURN(const Tick every,
                     context.Duration(arguments.Text("--every")));
    if (every == 0) return BadInput("--every must be at least one tick");
    request.set_every(every);
  }
  ASSIGN_OR_RETURN(const EntityId id,
                   EntityOfAnyTime(arguments.Text("ID"), context));
  request.set_entity(id);
  ASSIGN_OR_RETURN(*request.mutable_ticks(), AskedRange(arguments, context));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::TrailResponse reply, server.GetTrail(request));
  ASSIGN_OR_RETURN(const uint32_t tick_ms, TickLength(server));
  Table table({{"Time", true},
               {"Tick", true},
               {"X", true},
               {"Z", true},
               {"Metres so far", true}});
  const v1::Trail::Point* last = nullptr;
  double metres = 0;
  for (const v1::Trail::Point& point : reply.trail().points()) {
    if (last != nullptr) {
      metres += std::hypot(point.x() - last->x(), point.z() - last->z());
    }
    last = &point;
    table.AddRow(
        {ClockTime(point.tick(), tick_ms), std::to_string(point.tick()),
         fmt::format("{:.1f}", point.x()), fmt::format("{:.1f}", point.z()),
         fmt::format("{:.1f}", metres)});
  }
  return Output{(last == nullptr ? "It is not on the map at these times.\n"
                                 : table.ToString()) +
                    Caveat(reply.tick_status()),
                JsonOf(reply)};
}

Result ShowDifferences(const Arguments& arguments, Context& context) {
  ASSIGN_OR_RETURN(const uint32_t limit, AskedLimit(arguments));
  ASSIGN_OR_RETURN(const Tick before, context.Time(arguments.Text("BEFORE")));
  ASSIGN_OR_RETURN(const Tick after, context.Time(arguments.Text("AFTER")));
  v1::DiffRequest request;
  request.set_before(before);
  request.set_after(after);
  request.set_name(arguments.Text("NAME"));
  request.set_limit(limit);
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(const v1::DiffResponse reply, server.DiffTicks(request));
  ASSIGN_OR_RETURN(const uint32_t tick_ms, TickLength(server));
  // One long value, such as a row of terrain, would widen the whole table.
  const auto cell = [](bool present, const std::string& value) -> std::string {
    constexpr size_t kLongest = 80;
    if (!present) return kNoValue;
    return value.size() > kLongest ? Quoted(value) : value;
  };
  Table table({{"Field"},
               {"At " + ClockTime(before, tick_ms)},
               {"At " + ClockTime(after, tick_ms)}});
  for (const auto& field : reply.differences()) {
    table.AddRow({field.name(), cell(field.has_before(), field.before()),
                  cell(field.has_after(), field.after())});
  }
  return Output{(reply.total() == 0 ? "Nothing differs.\n" : table.ToString()) +
                    CutShort(reply.differences_size(), reply.total()) +
                    Caveat(reply.tick_status()),
                JsonOf(reply)};
}

}  // namespace

Topic QuestionCommands() {
  const Parameter from = Optional(Option("--from", "TIME", "Start here"));
  const Parameter to = Optional(Option("--to", "TIME", "End here"));
  const Parameter limit =
      Optional(Option("--limit", "N", "Show at most this many (10000)"));
  const std::string types =
      fmt::format("Only these: {}",
                  fmt::join(ChoiceNames(*v1::Event::Type_descriptor()), ", "));
  return {
      "Questions about time",
      {
          {"events",
           "List what happened in the take",
           {from, to, Optional(Option("--type", "TYPE,...", types)),
            Optional(Option("--player", "N", "Only this player's")),
            Optional(Option("--entity", "ID", "Only this entity's")),
            Optional(Option("--text", "TEXT", "Only those that mention this")),
            limit},
           ShowEvents},
          {"inspect",
           "Show an entity's fields, or any others, at one time",
           {Positional("NAME", "An entity, or a field such as players.1"),
            Optional(Option("--at", "TIME", "When, if not at the playhead"))},
           ShowFields},
          {"history",
           "List everyone's undo steps, or each change of one field",
           {Optional(Positional(
                "NAME", "A field such as players.1.food, or an entity")),
            Optional(Positional("FIELD", "The entity's field, such as health")),
            from, to},
           ShowHistory},
          {"find",
           "Find when a condition first holds",
           {Positional("CONDITION", "In quotes, such as 'army(1) < 10'"), from,
            to, Flag("--seek", "Move the playhead there")},
           FindFirst},
          {"trail",
           "Show where an entity went",
           {Positional("ID", "The entity's id or name"), from, to,
            Optional(Option("--every", "TIME", "The time between samples"))},
           ShowTrail},
          {"diff",
           "Show the fields that differ between two times",
           {Positional("BEFORE", "The first time"),
            Positional("AFTER", "The second time"),
            Optional(Positional("NAME", "Only this entity or these fields")),
            limit},
           ShowDifferences},
      }};
}

}  // namespace retake::cli
