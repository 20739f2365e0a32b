#include "tests/store/faulty_disk.h"

#include <rocksdb/env.h>
#include <rocksdb/file_system.h>

namespace retake {
namespace {

using rocksdb::IODebugContext;
using rocksdb::IOOptions;
using rocksdb::IOStatus;

class FaultyFile : public rocksdb::FSWritableFileOwnerWrapper {
 public:
  FaultyFile(std::unique_ptr<rocksdb::FSWritableFile> file, FaultyDisk& disk,
             bool is_log)
      : FSWritableFileOwnerWrapper(std::move(file)),
        disk_(disk),
        is_log_(is_log) {}

  using FSWritableFileOwnerWrapper::Append;
  IOStatus Append(const rocksdb::Slice& data, const IOOptions& options,
                  IODebugContext* debug) override {
    if (!disk_.full) return target()->Append(data, options, debug);
    target()
        ->Append({data.data(), data.size() / 2}, options, debug)
        .PermitUncheckedError();
    return IOStatus::NoSpace();
  }

  IOStatus Sync(const IOOptions& options, IODebugContext* debug) override {
    if (disk_.syncs_fail) return IOStatus::IOError("sync failed");
    if (is_log_) ++disk_.log_syncs;
    return target()->Sync(options, debug);
  }

 private:
  FaultyDisk& disk_;
  bool is_log_;
};

class FaultyFileSystem : public rocksdb::FileSystemWrapper {
 public:
  explicit FaultyFileSystem(FaultyDisk& disk)
      : FileSystemWrapper(rocksdb::FileSystem::Default()), disk_(disk) {}

  const char* Name() const override { return "FaultyFileSystem"; }

  IOStatus NewWritableFile(const std::string& name,
                           const rocksdb::FileOptions& options,
                           std::unique_ptr<rocksdb::FSWritableFile>* file,
                           IODebugContext* debug) override {
    IOStatus status = target()->NewWritableFile(name, options, file, debug);
    if (status.ok()) {
      *file = std::make_unique<FaultyFile>(std::move(*file), disk_,
                                           name.ends_with(".log"));
    }
    return status;
  }

 private:
  FaultyDisk& disk_;
};

}  // namespace

FaultyDisk::FaultyDisk()
    : env_(
          rocksdb::NewCompositeEnv(std::make_shared<FaultyFileSystem>(*this))) {
}

FaultyDisk::~FaultyDisk() = default;

}  // namespace retake
