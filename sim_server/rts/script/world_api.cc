#include "sim_server/rts/script/world_api.h"

#include <vector>

#include "common/status.h"
#include "sim_server/rts/mission/effects.h"
#include "sim_server/rts/script/world_queries.h"

namespace retake::rts {
namespace {

using EffectField = google::protobuf::FieldDescriptor;

// The queries come first.
struct WorldFunctions {
  WorldFunctions() {
    for (const WorldQuery& query : WorldQueries())
      names.emplace_back(query.name);
    const auto& type = *v1::Effect::descriptor();
    for (int i = 0; i < type.field_count(); ++i) {
      const EffectField& field = *type.field(i);
      if (field.number() == v1::Effect::kScriptFieldNumber) continue;
      const bool clashes = field.number() == v1::Effect::kVariableFieldNumber;
      names.push_back(clashes ? "setVariable" : field.camelcase_name());
      effects.push_back(&field);
    }
  }

  std::vector<std::string> names;
  std::vector<const EffectField*> effects;
};

const WorldFunctions& TheWorldFunctions() {
  static const WorldFunctions functions;
  return functions;
}

// Whether `world.message("Run!")` may stand for the whole object.
bool TakesBareText(const EffectField& effect) {
  switch (effect.number()) {
    case v1::Effect::kMessageFieldNumber:
    case v1::Effect::kCinematicFieldNumber:
    case v1::Effect::kMusicFieldNumber:
    case v1::Effect::kEnableFieldNumber:
    case v1::Effect::kDisableFieldNumber:
      return true;
    default:
      return false;
  }
}

absl::StatusOr<std::string> CallEffect(const EffectField& field,
                                       WorldCall call) {
  if (call.from_condition)
    return BadInput("a condition cannot change the world");
  if (call.arguments.empty()) return BadInput("the argument is missing");
  std::string expanded;
  if (TakesBareText(field) && call.arguments[0].starts_with('"')) {
    expanded =
        fmt::format(R"({{"{}":{}}})", field.message_type()->field(0)->name(),
                    call.arguments[0]);
    call.arguments = {&expanded, 1};
  }
  v1::Effect effect;
  RETURN_IF_ERROR(
      call.Read(*v1::Effect::GetReflection()->MutableMessage(&effect, &field)));
  const auto spawned = ApplyEffect(call.context, effect, call.cause);
  // It may be half done, so the script must not catch this and go on.
  if (!spawned.ok()) return Refused("{}", MessageOf(spawned.status()));
  return effect.has_spawn() ? IdsAsJson(*spawned) : "";
}

}  // namespace

std::span<const std::string> WorldFunctionNames() {
  return TheWorldFunctions().names;
}

absl::StatusOr<std::string> CallWorldFunction(size_t function,
                                              const WorldCall& call) {
  const std::span<const WorldQuery> queries = WorldQueries();
  const bool is_query = function < queries.size();
  const size_t most = is_query ? queries[function].most_arguments : 1;
  if (call.arguments.size() > most) {
    return BadInput("too many arguments: it takes {}", most);
  }
  if (is_query) return queries[function].answer(call);
  return CallEffect(*TheWorldFunctions().effects[function - queries.size()],
                    call);
}

}  // namespace retake::rts
