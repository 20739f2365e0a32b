#include "common/exit_code.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/rpc/program/command_line.h"
#include "sim_server/rts/rts_game.h"

int main(int argc, char** argv) {
  const absl::Status outcome = retake::rpc::RunCommandLine(
      argc, argv, RETAKE_VERSION, retake::rts::MakeGame);
  if (!outcome.ok()) {
    fmt::print(stderr, "retake-server: {}\n",
               retake::Printable(retake::MessageOf(outcome)));
  }
  return retake::ExitCodeFor(outcome);
}
