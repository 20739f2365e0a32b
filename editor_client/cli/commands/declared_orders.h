#ifndef EDITOR_CLIENT_CLI_COMMANDS_DECLARED_ORDERS_H_
#define EDITOR_CLIENT_CLI_COMMANDS_DECLARED_ORDERS_H_

#include <span>
#include <string>
#include <vector>

#include "editor_client/cli/command.h"

namespace retake::cli {

// The command that gives an order which the game declares.
Command DeclaredOrderCommand(const v1::OrderKind& kind,
                             const v1::GameInfo& game);

// If `words`, which is main's argv, is about orders or their completion, asks
// the server for its game, and leaves the commands for just that game's orders.
absl::Status AddDeclaredOrders(std::span<const char* const> words,
                               std::vector<Topic>& topics);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_COMMANDS_DECLARED_ORDERS_H_
