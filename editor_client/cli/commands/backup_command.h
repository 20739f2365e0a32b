#ifndef EDITOR_CLIENT_CLI_COMMANDS_BACKUP_COMMAND_H_
#define EDITOR_CLIENT_CLI_COMMANDS_BACKUP_COMMAND_H_

#include "editor_client/cli/command.h"

namespace retake::cli {

// `server backup`.
Command BackupCommand();

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_COMMANDS_BACKUP_COMMAND_H_
