#ifndef COMMON_IDS_H_
#define COMMON_IDS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace retake {

// Names an entity or nonentity in orders, states and snapshots. Never 0.
using EntityId = uint64_t;
// Stands for a template's name in states and snapshots.
using TemplateKey = uint32_t;

uint64_t RandomId();
std::string RandomUuid();
// The same UUID for the same `name`, so that generated scenarios repeat.
std::string UuidFromName(std::string_view name);
// The lower-case form of `text`, if it is a UUID.
std::optional<std::string> ParseUuid(std::string_view text);

// `uuid` must be in lower case.
EntityId EntityIdOf(std::string_view uuid);
TemplateKey TemplateKeyOf(std::string_view name);

// Ids and hashes are written as 16 hexadecimal digits.
std::string Hex(uint64_t value);
std::optional<uint64_t> ParseHex(std::string_view text);

}  // namespace retake

#endif  // COMMON_IDS_H_
