#include "sim_server/store/sync_mark.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <charconv>
#include <string>
#include <string_view>

#include "common/files.h"
#include "common/hash.h"
#include "common/ids.h"

namespace retake {
namespace {

constexpr std::string_view kMarkLead = "retake-synced 1 ";

// Of fixed length, so that each one covers the last.
std::string MarkLine(uint64_t sequence) {
  const std::string number = Hex(sequence);
  return fmt::format("{}{} {}\n", kMarkLead, number, Hex(HashBytes(number)));
}

}  // namespace

uint64_t SyncMark::Read() const {
  const std::string line = ReadFile(path_).value_or("");
  if (!line.starts_with(kMarkLead)) return 0;
  uint64_t sequence = 0;
  std::from_chars(line.data() + kMarkLead.size(), line.data() + line.size(),
                  sequence, /*base=*/16);
  return line == MarkLine(sequence) ? sequence : 0;
}

void SyncMark::Advance(uint64_t sequence) {
  if (!file_.valid()) {
    file_ = FileDescriptor(
        open(path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644));
  }
  const std::string line = MarkLine(sequence);
  [[maybe_unused]] const ssize_t written =
      pwrite(file_.get(), line.data(), line.size(), 0);
}

}  // namespace retake
