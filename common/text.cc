#include "common/text.h"

#include <google/protobuf/stubs/common.h>
#include <iconv.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <vector>

#include "absl/strings/ascii.h"
#include "common/status.h"

namespace retake {
namespace {

size_t ValidUtf8Prefix(std::string_view text) {
  return google::protobuf::internal::UTF8SpnStructurallyValid(
      {text.data(), text.size()});
}

absl::StatusOr<std::string> FromUtf16(std::string_view bytes,
                                      const char* encoding) {
  iconv_t handle = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(handle) == -1) {
    return BadInput("this system cannot read {}; save the file as UTF-8",
                    encoding);
  }
  const std::unique_ptr<void, decltype(&iconv_close)> closer(handle,
                                                             iconv_close);
  std::string text(bytes.size() / 2 * 3, '\0');
  char* in = const_cast<char*>(bytes.data());
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  iconv(handle, &in, &in_left, &out, &out_left);
  text.resize(text.size() - out_left);
  if (in_left != 0) {
    return BadInput("line {}: broken or cut-off UTF-16",
                    std::ranges::count(text, '\n') + 1);
  }
  return text;
}

// C0 and C1 controls, and the marks that reorder text on a terminal.
size_t ControlLength(std::string_view text) {
  const auto byte = [text](size_t i) {
    return i < text.size() ? static_cast<unsigned char>(text[i]) : 0;
  };
  if (byte(0) < 0x20 || byte(0) == 0x7f) return 1;
  if (byte(0) == 0xc2 && byte(1) < 0xa0) return 2;
  const bool reorders =
      byte(0) == 0xe2 &&
      ((byte(1) == 0x80 && byte(2) >= 0xa8 && byte(2) <= 0xae) ||
       (byte(1) == 0x81 && byte(2) >= 0xa6 && byte(2) <= 0xa9));
  return reorders ? 3 : 0;
}

void AppendEscaped(std::string_view bytes, std::string& out) {
  for (const char byte : bytes) {
    out += byte == '\n'
               ? "\\n"
               : fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
  }
}

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const bool same =
          absl::ascii_tolower(letter) == absl::ascii_tolower(b[j - 1]);
      diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1,
                                                 diagonal + (same ? 0 : 1)}));
    }
  }
  return row.back();
}

}  // namespace

bool IsUtf8(std::string_view text) {
  return ValidUtf8Prefix(text) == text.size();
}

absl::StatusOr<std::string> DecodeText(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe")) {
    return FromUtf16(bytes.substr(2), "UTF-16LE");
  }
  if (bytes.starts_with("\xfe\xff")) {
    return FromUtf16(bytes.substr(2), "UTF-16BE");
  }
  if (bytes.size() >= 2 && (bytes[0] == '\0') != (bytes[1] == '\0')) {
    return FromUtf16(bytes, bytes[0] == '\0' ? "UTF-16BE" : "UTF-16LE");
  }
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  const size_t valid = ValidUtf8Prefix(bytes);
  if (valid < bytes.size()) {
    return BadInput("line {}: this is not UTF-8 text; save the file as UTF-8",
                    std::ranges::count(bytes.substr(0, valid), '\n') + 1);
  }
  return std::string(bytes);
}

std::string Printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    std::string_view valid = text.substr(0, ValidUtf8Prefix(text));
    text.remove_prefix(valid.size());
    while (!valid.empty()) {
      const size_t control = ControlLength(valid);
      if (control == 0) out += valid.front();
      AppendEscaped(valid.substr(0, control), out);
      valid.remove_prefix(std::max<size_t>(control, 1));
    }
    AppendEscaped(text.substr(0, 1), out);
    text.remove_prefix(std::min<size_t>(text.size(), 1));
  }
  return out;
}

std::string Quoted(std::string_view text) {
  constexpr size_t kLongest = 80;
  if (text.size() <= kLongest) return fmt::format("'{}'", Printable(text));
  const std::string_view start = text.substr(0, kLongest);
  return fmt::format("'{}...'",
                     Printable(start.substr(0, ValidUtf8Prefix(start))));
}

std::string Suggestion(std::string_view name,
                       std::span<const std::string> known) {
  std::vector<std::string> sorted(known.begin(), known.end());
  std::ranges::sort(sorted);
  name = name.substr(0, 200);
  const std::string* nearest = nullptr;
  size_t least = std::min<size_t>(name.size() / 3 + 1, 3) + 1;
  for (const std::string& candidate : sorted) {
    const size_t distance = EditDistance(name, candidate);
    if (distance < least && distance < name.size()) {
      least = distance;
      nearest = &candidate;
    }
  }
  if (nearest != nullptr) {
    return fmt::format("; did you mean {}?", Quoted(*nearest));
  }
  if (sorted.empty() || sorted.size() > 30) return "";
  return Printable(fmt::format("; choose from {}", fmt::join(sorted, ", ")));
}

std::string Counted(size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

}  // namespace retake
