#ifndef EDITOR_CLIENT_CLI_COMMANDS_BUILDING_BLOCKS_H_
#define EDITOR_CLIENT_CLI_COMMANDS_BUILDING_BLOCKS_H_

#include <string>
#include <string_view>

#include "editor_client/cli/command.h"
#include "retake/v1/session.pb.h"

// Parts that commands of several topics are made of.

namespace retake::cli {

// A command with no parameters that makes one call and shows the status.
Command StatusCommand(std::string name, std::string summary,
                      client::Client::StatusResult (client::Client::*call)()
                          const);

// The flag with which EditWorld records an intervention.
Parameter NowFlag();

// The option that names the revision on which an edit is based.
Parameter BaseOption();
// Takes over --now, --base and --label, where they were given.
absl::Status ReadTerms(const Arguments& arguments,
                       v1::Transaction& transaction);

// Sends one change to dynamic data, on the terms that ReadTerms finds.
absl::StatusOr<v1::TransactionResult> EditWorld(v1::WorldEdit edit,
                                                const Arguments& arguments,
                                                Context& context);

// Says what was done, then where the session stands.
Result ShowEdit(const absl::StatusOr<v1::TransactionResult>& result,
                std::string_view done);

Output ShowWritten(std::string_view noun, const std::string& path,
                   size_t bytes);

// The report of work on one take.
absl::StatusOr<v1::ImpactReport> OnlyReport(const v1::Progress& last);

// Refuses to write a file under the ending of another of the kinds that we
// handle, since a slip like that would overwrite work.
absl::Status CheckEnding(const std::string& path, std::string_view ending);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_COMMANDS_BUILDING_BLOCKS_H_
