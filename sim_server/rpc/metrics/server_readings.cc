#include "sim_server/rpc/metrics/server_readings.h"

#include <algorithm>
#include <filesystem>
#include <string>

#include "common/json/writer.h"
#include "sim_server/session/hosting/session_registry.h"
#include "sim_server/store/data_directory.h"

namespace retake::rpc {
namespace {

void ReadSessions(const v1::SessionList& list, Readings& readings) {
  for (int number = v1::MODE_DESIGN; number <= v1::Mode_MAX; ++number) {
    const auto mode = static_cast<v1::Mode>(number);
    readings.Add("retake_sessions", "Sessions in the data directory.",
                 std::ranges::count(list.sessions(), mode,
                                    &v1::SessionList::Summary::mode),
                 {{"mode", EnumName(mode)}});
  }
  int members = 0;
  int unsaved = 0;
  for (const v1::SessionList::Summary& session : list.sessions()) {
    members += session.users_size();
    unsaved += session.dirty() ? 1 : 0;
  }
  readings.Add("retake_unsaved_sessions",
               "Sessions whose scenario differs from its file.", unsaved);
  readings.Add("retake_members", "Users, once for each session they are in.",
               members);
}

uintmax_t BytesInFolder(const std::filesystem::path& folder) {
  uintmax_t bytes = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    // Compaction removes files as we go.
    std::error_code gone;
    const uintmax_t size = entry->file_size(gone);
    if (!gone) bytes += size;
  }
  return bytes;
}

void ReadDisk(const std::filesystem::path& data, Readings& readings) {
  for (const std::string_view store : {kWorkFolder, kCheckpointFolder}) {
    readings.Add("retake_store_bytes", "Size of a database's files.",
                 BytesInFolder(data / store), {{"store", std::string(store)}});
  }
  std::error_code error;
  const std::filesystem::space_info disk = std::filesystem::space(data, error);
  if (error) return;
  readings.Add("retake_disk_free_bytes",
               "Free space on the data directory's file system.",
               disk.available);
  readings.Add("retake_disk_size_bytes", "Size of that file system.",
               disk.capacity);
}

}  // namespace

void ReadServer(const MeasuredServer& server, Readings& readings) {
  readings.Add("retake_build_info", "Always 1.", 1,
               {{"version", server.version}});
  if (const auto list = server.sessions.List(); list.ok()) {
    ReadSessions(*list, readings);
  }
  readings.Add("retake_max_sessions", "The limit on sessions.",
               server.max_sessions);
  readings.Add("retake_simulated_ticks_total",
               "Ticks stepped, for play, seeks, checks and questions.",
               server.ticks_stepped.load());
  ReadDisk(server.data, readings);
  readings.Add("retake_checkpoint_budget_bytes",
               "The size at which checkpoints are thinned.",
               server.checkpoint_budget_bytes);
  if (server.certificate_expires) {
    readings.Add("retake_certificate_expiry_timestamp_seconds",
                 "When the TLS certificate expires, in seconds since 1970.",
                 *server.certificate_expires);
  }
}

}  // namespace retake::rpc
