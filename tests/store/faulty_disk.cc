#include "tests/store/faulty_disk.h"

#include <rocksdb/env.h>
#include <rocksdb/file_system.h>

#include <mutex>
#include <utility>

namespace retake {
namespace {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;
using rocksdb::Slice;

// Lets one operation through at a time, if the plan allows it.
class DiskGate {
 public:
  using Action = std::function<IOStatus()>;

  explicit DiskGate(FaultyDisk::Plan plan) : plan_(std::move(plan)) {}

  IOStatus Pass(const DiskOperation& operation, const Action& whole = {},
                const Action& half = {}) {
    const std::lock_guard lock(mutex_);
    const DiskFault fault = plan_(operation);
    if (fault == DiskFault::kNone) return whole ? whole() : IOStatus::OK();
    if (half) half().PermitUncheckedError();
    if (fault == DiskFault::kFull) return IOStatus::NoSpace();
    return IOStatus::IOError(
        operation.kind == DiskOperation::kSync ? "sync failed" : "I/O failed");
  }

 private:
  FaultyDisk::Plan plan_;
  std::mutex mutex_;
};

class FaultyFile : public rocksdb::FSWritableFileOwnerWrapper {
 public:
  FaultyFile(std::unique_ptr<rocksdb::FSWritableFile> file, DiskGate& gate,
             std::string path)
      : FSWritableFileOwnerWrapper(std::move(file)),
        gate_(gate),
        path_(std::move(path)) {}

  IOStatus Append(const Slice& data, const IOOptions& options,
                  IODebugContext* debug) override {
    const auto append = [&](size_t bytes) {
      return target()->Append({data.data(), bytes}, options, debug);
    };
    return gate_.Pass(
        {DiskOperation::kAppend, path_, data.ToStringView()},
        [&] { return append(data.size()); },
        [&] { return append(data.size() / 2); });
  }
  IOStatus Append(const Slice& data, const IOOptions& options,
                  const rocksdb::DataVerificationInfo& /*checksum*/,
                  IODebugContext* debug) override {
    return Append(data, options, debug);
  }

  IOStatus Sync(const IOOptions& /*options*/,
                IODebugContext* /*debug*/) override {
    return gate_.Pass({DiskOperation::kSync, path_});
  }
  IOStatus Fsync(const IOOptions& options, IODebugContext* debug) override {
    return Sync(options, debug);
  }

 private:
  DiskGate& gate_;
  std::string path_;
};

class FaultyTable : public rocksdb::FSRandomAccessFileOwnerWrapper {
 public:
  FaultyTable(std::unique_ptr<rocksdb::FSRandomAccessFile> file, DiskGate& gate,
              std::string path)
      : FSRandomAccessFileOwnerWrapper(std::move(file)),
        gate_(gate),
        path_(std::move(path)) {}

  IOStatus Read(uint64_t offset, size_t bytes, const IOOptions& options,
                Slice* result, char* scratch,
                IODebugContext* debug) const override {
    return gate_.Pass({DiskOperation::kRead, path_}, [&] {
      return target()->Read(offset, bytes, options, result, scratch, debug);
    });
  }

 private:
  DiskGate& gate_;
  std::string path_;
};

class FaultyFolder : public rocksdb::FSDirectory {
 public:
  FaultyFolder(DiskGate& gate, std::string path)
      : gate_(gate), path_(std::move(path)) {}

  IOStatus Fsync(const IOOptions& /*options*/,
                 IODebugContext* /*debug*/) override {
    return gate_.Pass({DiskOperation::kSyncFolder, path_});
  }
  IOStatus Close(const IOOptions& /*options*/,
                 IODebugContext* /*debug*/) override {
    return IOStatus::OK();
  }

 private:
  DiskGate& gate_;
  std::string path_;
};

class FaultyFileSystem : public rocksdb::FileSystemWrapper {
 public:
  explicit FaultyFileSystem(FaultyDisk::Plan plan)
      : FileSystemWrapper(rocksdb::FileSystem::Default()),
        gate_(std::move(plan)) {}

  const char* Name() const override { return "FaultyFileSystem"; }

  IOStatus NewWritableFile(const std::string& name,
                           const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* file,
                           IODebugContext* debug) override {
    IOStatus status = gate_.Pass({DiskOperation::kCreate, name}, [&] {
      return target()->NewWritableFile(name, options, file, debug);
    });
    if (status.ok()) {
      *file = std::make_unique<FaultyFile>(std::move(*file), gate_, name);
    }
    return status;
  }

  IOStatus NewRandomAccessFile(
      const std::string& name, const rocksdb::FileOptions& options,
      std::unique_ptr<rocksdb::FSRandomAccessFile>* file,
      IODebugContext* debug) override {
    IOStatus status = target()->NewRandomAccessFile(name, options, file, debug);
    if (status.ok()) {
      *file = std::make_unique<FaultyTable>(std::move(*file), gate_, name);
    }
    return status;
  }

  IOStatus NewDirectory(const std::string& name, const IOOptions& /*options*/,
                        std::unique_ptr<rocksdb::FSDirectory>* folder,
                        IODebugContext* /*debug*/) override {
    *folder = std::make_unique<FaultyFolder>(gate_, name);
    return IOStatus::OK();
  }

  IOStatus RenameFile(const std::string& from, const std::string& to,
                      const IOOptions& options,
                      IODebugContext* debug) override {
    return gate_.Pass({DiskOperation::kRename, from, to}, [&] {
      return target()->RenameFile(from, to, options, debug);
    });
  }

  IOStatus DeleteFile(const std::string& name, const IOOptions& options,
                      IODebugContext* debug) override {
    return gate_.Pass({DiskOperation::kDelete, name}, [&] {
      return target()->DeleteFile(name, options, debug);
    });
  }

 private:
  DiskGate gate_;
};

}  // namespace

FaultyDisk::FaultyDisk(Plan plan) {
  if (!plan) plan = std::bind_front(&FaultyDisk::FollowSwitches, this);
  env_ = rocksdb::NewCompositeEnv(
      std::make_shared<FaultyFileSystem>(std::move(plan)));
}

FaultyDisk::~FaultyDisk() = default;

DiskFault FaultyDisk::FollowSwitches(const DiskOperation& operation) {
  if (operation.kind == DiskOperation::kAppend && full) return DiskFault::kFull;
  if (operation.kind != DiskOperation::kSync) return DiskFault::kNone;
  if (syncs_fail) return DiskFault::kError;
  if (operation.path.ends_with(".log")) ++log_syncs;
  return DiskFault::kNone;
}

}  // namespace retake
