#ifndef COMMON_FILE_DESCRIPTOR_H_
#define COMMON_FILE_DESCRIPTOR_H_

#include <unistd.h>

#include <utility>

namespace retake {

// Owns a POSIX file descriptor, or the -1 of a failed call.
class FileDescriptor {
 public:
  explicit FileDescriptor(int descriptor) : descriptor_(descriptor) {}
  FileDescriptor(FileDescriptor&& other) noexcept
      : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileDescriptor& operator=(FileDescriptor&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~FileDescriptor() {
    if (valid()) close(descriptor_);
  }

  bool valid() const { return descriptor_ >= 0; }
  int get() const { return descriptor_; }

 private:
  int descriptor_;
};

}  // namespace retake

#endif  // COMMON_FILE_DESCRIPTOR_H_
