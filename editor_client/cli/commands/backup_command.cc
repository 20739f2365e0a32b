#include "editor_client/cli/commands/backup_command.h"

#include <string>

#include "common/output_file.h"
#include "common/status.h"
#include "common/text.h"
#include "editor_client/cli/output/json_object.h"
#include "editor_client/cli/output/member_view.h"
#include "editor_client/cli/stop_signals.h"

namespace retake::cli {
namespace {

Result BackUpServer(const Arguments& arguments, Context& context) {
  const std::string file = arguments.Text("FILE");
  RETURN_IF_ERROR(CheckNotNamedAsReplay(file, "backup"));
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  // So that Ctrl-C leaves no draft behind.
  const StopSignals signals;
  const auto backup = server.Until(signals.token()).Backup(file);
  RETURN_IF_ERROR(At("no backup was made", backup.status()));
  return Output{fmt::format("Backed up all sessions as of {} to {}: {}, {}.\n",
                            DateAndTime(backup->head.taken_ms), Printable(file),
                            Counted(backup->records, "record", "records"),
                            Counted(backup->file_bytes, "byte", "bytes")),
                JsonObject()
                    .Json("taken_ms", std::to_string(backup->head.taken_ms))
                    .Json("records", std::to_string(backup->records))
                    .Json("bytes", std::to_string(backup->file_bytes))
                    .Finish()};
}

}  // namespace

Command BackupCommand() {
  return {"server backup",
          "Write all sessions' work to a file, while people go on working",
          {Path(Positional("FILE", "For `retake-server restore`"))},
          BackUpServer};
}

}  // namespace retake::cli
