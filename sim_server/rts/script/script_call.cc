#include "sim_server/rts/script/script_call.h"

#include <string>

#include "common/status.h"
#include "sim_server/rts/script/engine.h"
#include "sim_server/rts/script/world_api.h"

namespace retake::rts {
namespace {

class ScriptHost final : public javascript::Host {
 public:
  ScriptHost(Context& context, Cause& cause, bool is_condition)
      : context_(context), cause_(cause), is_condition_(is_condition) {}

  absl::StatusOr<std::string> Call(
      size_t function, std::span<const std::string> arguments) override {
    return CallWorldFunction(function,
                             {context_, cause_, arguments, is_condition_});
  }

  uint64_t Draw() override {
    uint64_t bits = HashBytes(cause_.trigger, context_.statics.Seed());
    for (const uint64_t key :
         {cause_.place, uint64_t{context_.state.tick}, draws_++}) {
      bits = HashCombine(bits, key);
    }
    return bits;
  }

  absl::StatusOr<javascript::Outcome> Run(std::string_view source) {
    const Tick tick = context_.state.tick;
    const std::string clock =
        fmt::format(R"({{"tick":{},"time":{}}})", tick,
                    static_cast<double>(tick) / kTicksPerSecond);
    return javascript::Run({.source = source,
                            .state_json = context_.state.script.json(),
                            .state_is_read_only = is_condition_,
                            .world_json = clock,
                            .functions = WorldFunctionNames(),
                            .limits = {.json_bytes = kMaxScriptStateBytes}},
                           *this);
  }

 private:
  Context& context_;
  Cause& cause_;
  const bool is_condition_;
  uint64_t draws_ = 0;
};

}  // namespace

absl::StatusOr<bool> TestScript(Context& context, std::string_view source,
                                const Cause& cause) {
  Cause own = cause;
  ASSIGN_OR_RETURN(const javascript::Outcome outcome,
                   ScriptHost(context, own, /*is_condition=*/true).Run(source));
  return outcome.truth;
}

absl::Status RunScript(Context& context, std::string_view source,
                       Cause& cause) {
  ASSIGN_OR_RETURN(
      const javascript::Outcome outcome,
      ScriptHost(context, cause, /*is_condition=*/false).Run(source));
  context.state.script.Store(outcome.state_json);
  return absl::OkStatus();
}

}  // namespace retake::rts
