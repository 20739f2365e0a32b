#include "sim_server/store/data_directory.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <charconv>
#include <optional>
#include <string>

#include "common/files.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFormatFile = "FORMAT";
constexpr std::string_view kFormatLead = "retake-data ";
constexpr std::string_view kLockFile = "data.lock";
constexpr std::string_view kWorkDraft = ".retake-restore";

absl::Status CannotUse(const std::error_code& error) {
  return BadInput("{}; choose another with --data", error.message());
}

// What may be there before FORMAT is: the files of a server that is starting,
// WriteFile's draft of FORMAT, and what a new file system comes with.
bool MayPrecedeFormat(const fs::directory_entry& entry) {
  std::error_code error;
  const fs::path name = entry.path().filename();
  const fs::path extension = name.extension();
  return entry.is_socket(error) || extension == ".sock" ||
         extension == ".lock" || extension == ".log" ||
         name.stem().extension() == ".log" || name == "lost+found" ||
         name == "access" || name.string().starts_with(".retake-");
}

absl::Status CheckFormatFile(const fs::path& file) {
  ASSIGN_OR_RETURN(const std::string text, ReadFile(file));
  uint32_t format = 0;
  if (text.starts_with(kFormatLead)) {
    std::from_chars(text.data() + kFormatLead.size(), text.data() + text.size(),
                    format);
  }
  if (format == 0) {
    return BadInput(
        "its file {} is not Retake's, or is damaged and should say '{}{}'; "
        "mend that, or choose another with --data",
        kFormatFile, kFormatLead, kDataFormat);
  }
  if (format > kDataFormat) {
    return BadInput(
        "a newer Retake wrote it, in format {}, and this one reads up to "
        "format {}; upgrade, or choose another with --data",
        format, kDataFormat);
  }
  return absl::OkStatus();
}

// Whether the folder is a data directory already, rather than free to become
// one. Anything else is refused. It changes nothing.
absl::StatusOr<bool> IsFormatted(const fs::path& path) {
  std::error_code error;
  std::optional<std::string> stranger;
  for (fs::directory_iterator entry(path, error), end; !error && entry != end;
       entry.increment(error)) {
    if (!MayPrecedeFormat(*entry)) stranger = entry->path().filename();
  }
  if (error) return CannotUse(error);
  // Looked for last: a server that starts beside us writes it first.
  if (fs::exists(path / kFormatFile, error)) {
    RETURN_IF_ERROR(CheckFormatFile(path / kFormatFile));
    return true;
  }
  if (!stranger) return false;
  return BadInput(
      "it holds other files, such as {}; choose an empty or new folder with "
      "--data",
      Quoted(*stranger));
}

absl::Status WriteFormat(const fs::path& path) {
  std::error_code error;
  fs::permissions(path, fs::perms::owner_all, error);
  if (error) return CannotUse(error);
  return WriteFile(path / kFormatFile,
                   fmt::format("{}{}\n", kFormatLead, kDataFormat));
}

// A new folder survives a power loss only once its parent is synced. Not every
// parent can be opened, and not every file system can do this.
void SyncFolderIfPossible(const fs::path& path) {
  const FileDescriptor folder(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (folder.valid()) fsync(folder.get());
}

absl::StatusOr<FileLock> Claim(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) return CannotUse(error);
  // Once before locking, to leave no lock file in a stranger's folder.
  RETURN_IF_ERROR(IsFormatted(path).status());
  absl::StatusOr<FileLock> lock = FileLock::Acquire(path / kLockFile);
  if (absl::IsFailedPrecondition(lock.status())) {
    return Refused(
        "it is in use by another server ({}); stop that one, or choose "
        "another with --data",
        MessageOf(lock.status()));
  }
  RETURN_IF_ERROR(lock.status());
  ASSIGN_OR_RETURN(const bool formatted, IsFormatted(path));
  if (!formatted) RETURN_IF_ERROR(WriteFormat(path));
  return lock;
}

std::string CannotUsePlace(const fs::path& path) {
  return "cannot use the data directory " + Printable(path.string());
}

// A server that has run, but was never used, leaves an empty database.
absl::Status CheckHasNoWork(const fs::path& path) {
  std::error_code error;
  if (!fs::exists(path / kWorkFolder, error)) return absl::OkStatus();
  const auto work = WorkStore::Open(path / kWorkFolder);
  const auto stop = [](std::string_view /*key*/, std::string_view /*value*/) {
    return absl::CancelledError();
  };
  if (work.ok() && (*work)->Scan("", stop).ok()) return absl::OkStatus();
  return Refused(
      "it holds work already; choose an empty or new folder with --data, or "
      "move {} elsewhere",
      Printable((path / kWorkFolder).string()));
}

absl::Status RemoveFolder(const fs::path& path) {
  std::error_code error;
  fs::remove_all(path, error);
  return error ? CannotUse(error) : absl::OkStatus();
}

absl::Status FillAndInstall(const fs::path& path,
                            const std::function<absl::Status(WorkStore&)>& fill,
                            rocksdb::Env* env) {
  // One is left if an earlier attempt was killed.
  RETURN_IF_ERROR(RemoveFolder(path / kWorkDraft));
  ASSIGN_OR_RETURN(auto work, WorkStore::Open(path / kWorkDraft, env));
  RETURN_IF_ERROR(fill(*work));
  work.reset();
  // Those states may be of a future that the new records never had.
  RETURN_IF_ERROR(RemoveFolder(path / kCheckpointFolder));
  RETURN_IF_ERROR(RemoveFolder(path / kWorkFolder));
  std::error_code error;
  fs::rename(path / kWorkDraft, path / kWorkFolder, error);
  if (error) return CannotUse(error);
  SyncFolderIfPossible(path);
  SyncFolderIfPossible(path / "..");
  return absl::OkStatus();
}

}  // namespace

absl::Status DataDirectory::Check(const fs::path& path) {
  std::error_code error;
  if (!fs::exists(path, error) && !error) return absl::OkStatus();
  return At(CannotUsePlace(path), IsFormatted(path).status());
}

absl::Status DataDirectory::CheckIsOurs(const fs::path& path) {
  struct stat found = {};
  if (stat(path.c_str(), &found) != 0 || found.st_uid == geteuid()) {
    return absl::OkStatus();
  }
  return Refused("{} belongs to another user; run this as that user",
                 Printable(path.string()));
}

absl::Status DataDirectory::Populate(
    const fs::path& path, const std::function<absl::Status(WorkStore&)>& fill,
    rocksdb::Env* env) {
  RETURN_IF_ERROR(CheckIsOurs(path));
  const absl::StatusOr<FileLock> lock = Claim(path);
  RETURN_IF_ERROR(At(CannotUsePlace(path), lock.status()));
  RETURN_IF_ERROR(At(CannotUsePlace(path), CheckHasNoWork(path)));
  const absl::Status outcome = FillAndInstall(path, fill, env);
  RemoveFolder(path / kWorkDraft).IgnoreError();
  return At(CannotUsePlace(path), outcome);
}

absl::Status DataDirectory::Prepare(const fs::path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  const absl::StatusOr<bool> formatted =
      error ? CannotUse(error) : IsFormatted(path);
  RETURN_IF_ERROR(At(CannotUsePlace(path), formatted.status()));
  // It needs no lock: whoever writes FORMAT writes the same, in one step.
  return *formatted ? absl::OkStatus()
                    : At(CannotUsePlace(path), WriteFormat(path));
}

absl::StatusOr<DataDirectory> DataDirectory::Open(const fs::path& path,
                                                  rocksdb::Env* env) {
  absl::StatusOr<FileLock> lock = Claim(path);
  RETURN_IF_ERROR(At(CannotUsePlace(path), lock.status()));
  ASSIGN_OR_RETURN(auto work, WorkStore::Open(path / kWorkFolder, env));
  SyncFolderIfPossible(path);
  SyncFolderIfPossible(path / "..");
  ASSIGN_OR_RETURN(auto checkpoints,
                   CheckpointCache::Open(path / kCheckpointFolder, env));
  return DataDirectory{*std::move(lock), std::move(work),
                       std::move(checkpoints)};
}

}  // namespace retake
