#ifndef EDITOR_CLIENT_CLI_OUTPUT_PROGRESS_H_
#define EDITOR_CLIENT_CLI_OUTPUT_PROGRESS_H_

#include <string_view>

#include "absl/functional/function_ref.h"
#include "editor_client/client/client.h"

namespace retake::cli {

// Does long work. Shows its progress on standard error, if that is a terminal,
// and lets Ctrl-C cancel it.
client::Client::StatusResult WithProgress(
    std::string_view doing,
    absl::FunctionRef<client::Client::StatusResult(const client::OnProgress&)>
        work);

// The same for work that only reports, and so leaves nothing when cancelled.
client::Client::WorkResult ReportWithProgress(
    std::string_view doing,
    absl::FunctionRef<client::Client::WorkResult(const client::OnProgress&)>
        work);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_OUTPUT_PROGRESS_H_
