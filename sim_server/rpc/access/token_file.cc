#include "sim_server/rpc/access/token_file.h"

#include <fmt/chrono.h>
#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <array>
#include <chrono>
#include <ctime>
#include <optional>
#include <sstream>
#include <thread>

#include "common/file_lock.h"
#include "common/files.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/rpc/access/roles.h"

namespace retake::rpc {
namespace {

constexpr std::string_view kTokenFileHeader = "retake-tokens 1";
// Lets people and secret scanners recognise a token.
constexpr std::string_view kTokenPrefix = "retake_";
constexpr size_t kDigestDigits = 2 * SHA256_DIGEST_LENGTH;
constexpr size_t kLongestOwner = 128;

// A token is 256 random bits, so a slow or salted hash would add nothing.
std::string DigestOf(std::string_view token) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(token.data()), token.size(),
         digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

absl::Status CheckOwner(const std::string& user) {
  if (!user.empty() && user.size() <= kLongestOwner &&
      Printable(user) == user && user.front() != ' ' && user.back() != ' ') {
    return absl::OkStatus();
  }
  return BadInput(
      "{} is not a user's name; use 1 to {} bytes of printable text, with no "
      "space at either end",
      Quoted(user), kLongestOwner);
}

std::optional<Grant> ParseGrant(const std::string& line) {
  std::istringstream words(line);
  Grant grant;
  std::string word;
  words >> grant.digest >> word >> grant.issued >> std::ws;
  std::getline(words, grant.user);
  const absl::StatusOr<v1::Role> role = ParseRole(word);
  if (grant.digest.size() != kDigestDigits || !role.ok() ||
      !CheckOwner(grant.user).ok()) {
    return std::nullopt;
  }
  grant.role = *role;
  return grant;
}

// Another command holds the lock for no longer than one write takes.
absl::StatusOr<FileLock> AwaitLock(const std::filesystem::path& path) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (true) {
    absl::StatusOr<FileLock> lock = FileLock::Acquire(path);
    if (!absl::IsFailedPrecondition(lock.status()) ||
        std::chrono::steady_clock::now() > end) {
      return lock;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

}  // namespace

absl::StatusOr<std::vector<Grant>> TokenFile::List() const {
  std::vector<Grant> grants;
  const absl::StatusOr<std::string> text = ReadFile(path_);
  if (absl::IsNotFound(text.status())) return grants;
  RETURN_IF_ERROR(text.status());
  std::istringstream lines(*text);
  std::string line;
  if (!std::getline(lines, line) || line != kTokenFileHeader) {
    return Damaged(
        "{} does not start with '{}': it is damaged, or from a newer Retake",
        Printable(path_.string()), kTokenFileHeader);
  }
  while (std::getline(lines, line)) {
    std::optional<Grant> grant = ParseGrant(line);
    if (!grant) {
      return Damaged("line {} of {} is damaged; remove it", grants.size() + 2,
                     Printable(path_.string()));
    }
    grants.push_back(*std::move(grant));
  }
  return grants;
}

absl::StatusOr<Grant> TokenFile::Verify(std::string_view token) const {
  ASSIGN_OR_RETURN(const std::vector<Grant> grants, List());
  const std::string digest = DigestOf(token);
  const Grant* found = nullptr;
  for (const Grant& grant : grants) {
    if (CRYPTO_memcmp(grant.digest.data(), digest.data(), kDigestDigits) == 0) {
      found = &grant;
    }
  }
  if (found != nullptr) return *found;
  return Unauthenticated(
      "the token is wrong or has been revoked; ask the server's admin for a "
      "new one");
}

absl::StatusOr<std::string> TokenFile::Issue(const std::string& user,
                                             v1::Role role) const {
  RETURN_IF_ERROR(CheckOwner(user));
  std::array<unsigned char, 32> secret{};
  if (RAND_bytes(secret.data(), secret.size()) != 1) {
    return Internal("the system gave no random numbers");
  }
  std::string token =
      fmt::format("{}{:02x}", kTokenPrefix, fmt::join(secret, ""));
  RETURN_IF_ERROR(Rewrite([&](std::vector<Grant>& grants) {
    grants.push_back({DigestOf(token), role,
                      fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                      user});
    return absl::OkStatus();
  }));
  return token;
}

absl::StatusOr<std::vector<Grant>> TokenFile::Revoke(
    std::string_view id_or_user) const {
  std::vector<Grant> revoked;
  RETURN_IF_ERROR(Rewrite([&](std::vector<Grant>& grants) {
    std::erase_if(grants, [&](const Grant& grant) {
      const bool meant = grant.id() == id_or_user || grant.user == id_or_user;
      if (meant) revoked.push_back(grant);
      return meant;
    });
    if (!revoked.empty()) return absl::OkStatus();
    // The name is not repeated, in case it is a token.
    return NotFound(
        "no token has that id or owner; `retake-server access list` shows "
        "them");
  }));
  return revoked;
}

absl::Status TokenFile::Rewrite(
    const std::function<absl::Status(std::vector<Grant>&)>& change) const {
  ASSIGN_OR_RETURN(const FileLock lock, AwaitLock(path_.string() + ".lock"));
  ASSIGN_OR_RETURN(std::vector<Grant> grants, List());
  RETURN_IF_ERROR(change(grants));
  std::string text = fmt::format("{}\n", kTokenFileHeader);
  for (const Grant& grant : grants) {
    text += fmt::format("{} {} {} {}\n", grant.digest, RoleWord(grant.role),
                        grant.issued, grant.user);
  }
  return WriteFile(path_, text);
}

}  // namespace retake::rpc
