#ifndef EDITOR_CLIENT_CLI_COMMANDS_GAME_RELOAD_COMMAND_H_
#define EDITOR_CLIENT_CLI_COMMANDS_GAME_RELOAD_COMMAND_H_

#include "editor_client/cli/command.h"

namespace retake::cli {

Result ReloadGame(const Arguments& arguments, Context& context);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_COMMANDS_GAME_RELOAD_COMMAND_H_
