#include "sim_server/replay/conformance/static_changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "common/ids.h"
#include "common/json/names.h"
#include "common/json/path.h"
#include "common/limits.h"
#include "sim_server/game/random_values.h"
#include "sim_server/game/schema_walk.h"
#include "sim_server/replay/json_line.h"

namespace retake::conformance {
namespace {

namespace pb = google::protobuf;
using Json = std::optional<std::string>;

constexpr int kAttemptsAtNewValue = 8;

std::string JsonText(const std::string& text) {
  return JsonValue(text).dump(-1, ' ', false,
                              JsonValue::error_handler_t::replace);
}

std::string JsonOf(const v1::Value& value) {
  if (value.has_number()) return fmt::to_string(value.number());
  return value.has_flag() ? fmt::to_string(value.flag())
                          : JsonText(value.text());
}

Json OtherNumber(double now, bool raise, bool whole, double least,
                 double most) {
  double next = raise ? now + std::abs(now) + 1 : now / 2 - (now > 0 ? 0 : 1);
  next = std::clamp(next, least, std::max(least, most));
  if (whole)
    next =
        raise ? std::floor(next) : std::max(std::floor(next), std::ceil(least));
  if (next == now) return std::nullopt;
  return whole ? fmt::format("{:.0f}", next) : fmt::to_string(next);
}

bool IsStatic(const std::string& path) {
  return std::ranges::none_of(
      std::array{"retake_scenario", "lighting", "entities", "nonentities",
                 "terrain", "zero_ad"},
      [&path](const char* root) { return IsAtOrUnder(path, root); });
}

bool IsMapValue(const SchemaValue& value) {
  return value.field.containing_type()->options().map_entry();
}

class ChangeLister {
 public:
  ChangeLister(const v1::Scenario& statics, const v1::GameInfo& info,
               ChangeKind kind, Dice& dice)
      : statics_(statics), info_(info), kind_(kind), dice_(dice) {}

  std::vector<StaticChange> List() {
    if (kind_ == ChangeKind::kAdd) AddElements("", statics_);
    WalkSchema(statics_, [this](const SchemaValue& value) {
      if (IsStatic(value.path)) Visit(value);
    });
    // Maps come in no order. What is within goes before what holds it.
    std::ranges::sort(changes_, std::greater(), &StaticChange::path);
    if (kind_ == ChangeKind::kRaise || kind_ == ChangeKind::kLower) {
      for (const v1::Property& property : info_.properties())
        ChangeProperty(property);
    }
    return std::move(changes_);
  }

 private:
  bool raising() const { return kind_ == ChangeKind::kRaise; }

  void Note(std::string path, Json json) {
    if (json) changes_.push_back({std::move(path), *std::move(json)});
  }

  void Visit(const SchemaValue& value) {
    const bool is_message = value.field.message_type() != nullptr;
    if (kind_ == ChangeKind::kRemove) {
      if (IsRemovable(value)) Note(value.path, "null");
    } else if (kind_ == ChangeKind::kAdd) {
      if (is_message && value.present)
        AddElements(value.path + '.', value.Message());
      if (is_message && !value.present) AddMessage(value);
    } else if (!is_message &&
               value.holder.GetDescriptor() != v1::Value::descriptor() &&
               (value.present ||
                value.field.real_containing_oneof() == nullptr)) {
      Note(value.path, OtherScalar(value));
    }
  }

  static bool IsRemovable(const SchemaValue& value) {
    if (value.index >= 0) {
      return value.index + 1 == value.holder.GetReflection()->FieldSize(
                                    value.holder, &value.field);
    }
    return IsMapValue(value) ||
           (value.present && value.field.message_type() != nullptr &&
            value.field.real_containing_oneof() == nullptr &&
            !value.field.options().GetExtension(v1::needed));
  }

  Json OtherScalar(const SchemaValue& value) const {
    const pb::FieldDescriptor& field = value.field;
    switch (field.cpp_type()) {
      case pb::FieldDescriptor::CPPTYPE_BOOL:
        if (!raising()) return std::nullopt;
        return fmt::to_string(
            !value.holder.GetReflection()->GetBool(value.holder, &field));
      case pb::FieldDescriptor::CPPTYPE_STRING:
        return raising() ? Json(JsonText(OtherText(value))) : std::nullopt;
      case pb::FieldDescriptor::CPPTYPE_ENUM:
        return OtherChoice(value);
      default:
        break;
    }
    const bool ranged = field.options().HasExtension(v1::most);
    const bool is_unsigned =
        field.cpp_type() == pb::FieldDescriptor::CPPTYPE_UINT32;
    const double unranged_least = is_unsigned ? 0 : INT32_MIN;
    return OtherNumber(
        value.Number(), raising(),
        field.cpp_type() != pb::FieldDescriptor::CPPTYPE_DOUBLE,
        ranged ? field.options().GetExtension(v1::least) : unranged_least,
        ranged ? field.options().GetExtension(v1::most) : INT32_MAX);
  }

  Json OtherChoice(const SchemaValue& value) const {
    // Most kinds would not suit the template's objects.
    if (value.holder.GetDescriptor() == v1::Template::descriptor() &&
        value.field.name() == "kind")
      return std::nullopt;
    const int next = static_cast<int>(value.Number()) + (raising() ? 1 : -1);
    const auto* choice = value.field.enum_type()->FindValueByNumber(next);
    if (choice == nullptr || choice->name().ends_with("UNSPECIFIED"))
      return std::nullopt;
    return JsonText(ShortName(*choice));
  }

  std::string OtherText(const SchemaValue& value) const {
    const std::string now = value.Text();
    const v1::Referent referent = value.field.options().GetExtension(v1::names);
    if (value.path == "uuid" || referent == v1::REFERENT_OBJECT)
      return UuidFromName(now);
    if (value.holder.GetDescriptor() == v1::Script::descriptor())
      return "throw 1;\n" + now;
    if (referent == v1::REFERENT_TEMPLATE && !names_.empty()) {
      const auto next = std::ranges::upper_bound(names_, now);
      return next == names_.end() ? names_.front() : *next;
    }
    return now + "x";
  }

  void AddMessage(const SchemaValue& value) {
    if (value.field.real_containing_oneof() != nullptr) return;
    const pb::Descriptor* type = value.field.message_type();
    if (type == v1::Resources::descriptor())
      Note(value.path, R"({"food":7,"wood":7})");
    if (type == v1::Attack::descriptor())
      Note(value.path, R"({"damage":7,"range":7,"interval":1})");
  }

  // A copy of an element goes at the end of each list, and into each map.
  void AddElements(const std::string& prefix, const pb::Message& holder) {
    const pb::Descriptor& type = *holder.GetDescriptor();
    for (int i = 0; i < type.field_count(); ++i) {
      const pb::FieldDescriptor& field = *type.field(i);
      const std::string path = prefix + field.name();
      if (!field.is_repeated() || !IsStatic(path) ||
          field.name() == "properties")
        continue;
      const int size = holder.GetReflection()->FieldSize(holder, &field);
      if (field.is_map()) {
        AddEntry(path, holder, field);
      } else if (size > 0) {
        Note(fmt::format("{}.{}", path, size), FieldToJson(holder, field, 0));
      }
    }
  }

  void AddEntry(const std::string& path, const pb::Message& holder,
                const pb::FieldDescriptor& map) {
    const pb::FieldDescriptor& value = *map.message_type()->map_value();
    std::map<std::string, const pb::Message*> entries;
    for (int i = 0; i < holder.GetReflection()->FieldSize(holder, &map); ++i) {
      const pb::Message& entry =
          holder.GetReflection()->GetRepeatedMessage(holder, &map, i);
      entries[MapKeyText(entry)] = &entry;
    }
    std::string key = "added";
    if (map.message_type()->map_key()->cpp_type() !=
        pb::FieldDescriptor::CPPTYPE_STRING) {
      // Such keys are players, and none has a stance to itself.
      uint32_t player = 1;
      while (entries.contains(std::to_string(player)) ||
             path == fmt::format("diplomacy.{}.towards", player))
        ++player;
      if (player > kMaxPlayers) return;
      key = std::to_string(player);
    }
    if (entries.contains(key)) return;
    std::string json = value.enum_type() != nullptr ? R"("ally")" : "{}";
    if (path == "diplomacy") {
      json =
          fmt::format(R"({{"towards":{{"{}":"ally"}}}})", key == "1" ? 2 : 1);
    } else if (!entries.empty()) {
      json = FieldToJson(*entries.begin()->second, value);
    }
    Note(path + '.' + key, json);
  }

  void ChangeProperty(const v1::Property& property) {
    const v1::Parameter& parameter = property.parameter();
    const auto change = [&](const std::string& holder, const auto& values) {
      const auto given = values.find(parameter.name());
      Note(holder + "properties." + parameter.name(),
           OtherValue(parameter, given == values.end()
                                     ? parameter.default_value()
                                     : given->second));
    };
    if (property.holder() == v1::Property::HOLDER_SCENARIO) {
      change("", statics_.properties());
    } else if (property.holder() == v1::Property::HOLDER_PLAYER) {
      for (uint32_t number = 1; number <= kMaxPlayers; ++number) {
        if (!statics_.players().contains(number)) continue;
        change(fmt::format("players.{}.", number),
               statics_.players().at(number).properties());
      }
    } else if (property.holder() == v1::Property::HOLDER_TEMPLATE) {
      for (const std::string& name :
           TemplatesPickedBy(property.templates(), statics_)) {
        change(fmt::format("templates.{}.", name),
               statics_.templates().at(name).properties());
      }
    }
  }

  Json OtherValue(const v1::Parameter& parameter, const v1::Value& now) {
    const bool whole = parameter.type() == v1::Parameter::TYPE_INTEGER;
    if (whole || parameter.type() == v1::Parameter::TYPE_NUMBER) {
      return OtherNumber(now.number(), raising(), whole,
                         parameter.has_least() ? parameter.least() : -HUGE_VAL,
                         parameter.has_most() ? parameter.most() : HUGE_VAL);
    }
    for (int i = 0; i < kAttemptsAtNewValue; ++i) {
      const auto other = RandomValue(parameter, statics_, dice_);
      if (other && JsonOf(*other) != JsonOf(now)) return JsonOf(*other);
    }
    return std::nullopt;
  }

  const v1::Scenario& statics_;
  const v1::GameInfo& info_;
  ChangeKind kind_;
  Dice& dice_;
  const std::vector<std::string> names_ = TemplatesPickedBy({}, statics_);
  std::vector<StaticChange> changes_;
};

}  // namespace

std::vector<StaticChange> ListStaticChanges(const v1::Scenario& statics,
                                            const v1::GameInfo& info,
                                            ChangeKind kind, Dice& dice) {
  return ChangeLister(statics, info, kind, dice).List();
}

}  // namespace retake::conformance
