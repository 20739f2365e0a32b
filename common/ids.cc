#include "common/ids.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <random>

#include "absl/strings/ascii.h"
#include "common/hash.h"

namespace retake {
namespace {

std::string FormatUuid(uint64_t high, uint64_t low, int version) {
  return fmt::format("{:08x}-{:04x}-{:x}{:03x}-{:04x}-{:012x}", high >> 32,
                     (high >> 16) & 0xffff, version, high & 0xfff,
                     0x8000 | ((low >> 48) & 0x3fff), low & 0xffff'ffff'ffff);
}

}  // namespace

uint64_t RandomId() {
  thread_local std::random_device device;
  return std::uniform_int_distribution<uint64_t>(1)(device);
}

std::string RandomUuid() { return FormatUuid(RandomId(), RandomId(), 4); }

std::string UuidFromName(std::string_view name) {
  return FormatUuid(HashBytes(name, 1), HashBytes(name, 2), 8);
}

std::optional<std::string> ParseUuid(std::string_view text) {
  constexpr std::string_view kShape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
  const auto fits = [](char given, char shape) {
    return shape == '-' ? given == '-' : absl::ascii_isxdigit(given);
  };
  if (!std::ranges::equal(text, kShape, fits)) return std::nullopt;
  return absl::AsciiStrToLower(std::string(text));
}

EntityId EntityIdOf(std::string_view uuid) {
  return std::max<EntityId>(HashBytes(uuid), 1);
}

TemplateKey TemplateKeyOf(std::string_view name) {
  return static_cast<TemplateKey>(HashBytes(name));
}

std::string Hex(uint64_t value) { return fmt::format("{:016x}", value); }

std::optional<uint64_t> ParseHex(std::string_view text) {
  uint64_t value = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 16 ||
      std::from_chars(text.data(), end, value, 16).ptr != end) {
    return std::nullopt;
  }
  return value;
}

}  // namespace retake
