#include "common/address.h"

#include <arpa/inet.h>
#include <pwd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "absl/strings/ascii.h"
#include "common/status.h"
#include "common/text.h"

namespace retake {
namespace {

constexpr std::string_view kSocketScheme = "unix:";
constexpr size_t kMaxSocketPath = sizeof(sockaddr_un::sun_path) - 1;

absl::StatusOr<Address> SocketAddress(const std::filesystem::path& path) {
  std::error_code error;
  const std::string absolute = std::filesystem::absolute(path, error);
  if (error || !path.has_filename()) {
    return BadInput("'unix:' needs the path of a socket after it");
  }
  if (absolute.size() > kMaxSocketPath) {
    return BadInput(
        "the socket path {} is too long ({} bytes; the system allows {}); "
        "choose a shorter one",
        Printable(absolute), absolute.size(), kMaxSocketPath);
  }
  // gRPC reads a comma as the start of another address, even when escaped.
  if (absolute.find(',') != std::string::npos) {
    return BadInput("the socket path {} has a comma; choose one without",
                    Printable(absolute));
  }
  return Address{.socket = absolute};
}

// The XDG specification says to ignore a relative path.
std::filesystem::path FolderFromEnvironment(const char* name) {
  const std::filesystem::path folder = EnvironmentValue(name);
  return folder.is_absolute() ? folder : std::filesystem::path();
}

std::filesystem::path LocalServerFolder() {
  std::error_code ignored;
  const auto runtime = FolderFromEnvironment("XDG_RUNTIME_DIR");
  if (std::filesystem::is_directory(runtime, ignored) &&
      access(runtime.c_str(), W_OK) == 0) {
    return runtime / "retake";
  }
  const auto temporary = FolderFromEnvironment("TMPDIR");
  return (temporary.empty() ? "/tmp" : temporary) /
         fmt::format("retake-{}", geteuid());
}

absl::Status MakePrivateFolder(const std::filesystem::path& folder) {
  struct stat found = {};
  if ((mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) ||
      lstat(folder.c_str(), &found) != 0) {
    const int cause = errno;
    return Unavailable(
        "cannot create {}: {}; set XDG_RUNTIME_DIR to a folder of yours",
        Printable(folder.string()), std::strerror(cause));
  }
  if (!S_ISDIR(found.st_mode) || found.st_uid != geteuid() ||
      (found.st_mode & (S_IRWXG | S_IRWXO)) != 0) {
    return Refused(
        "{} is not a private folder of yours (mode 0700); remove it, or set "
        "XDG_RUNTIME_DIR to another folder",
        Printable(folder.string()));
  }
  return absl::OkStatus();
}

}  // namespace

bool Address::IsLocal() const {
  if (is_socket()) return true;
  in_addr ipv4 = {};
  if (inet_pton(AF_INET, host.c_str(), &ipv4) == 1) {
    return ntohl(ipv4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
  }
  in6_addr ipv6 = {};
  return inet_pton(AF_INET6, host.c_str(), &ipv6) == 1 &&
         IN6_IS_ADDR_LOOPBACK(&ipv6);
}

std::string Address::ToString() const {
  if (is_socket()) return fmt::format("{}{}", kSocketScheme, socket.string());
  if (host.find(':') != std::string::npos) {
    return fmt::format("[{}]:{}", host, port);
  }
  return fmt::format("{}:{}", host, port);
}

std::string Address::ToUri() const {
  if (!is_socket()) return ToString();
  std::string uri(kSocketScheme);
  for (const unsigned char byte : socket.string()) {
    // Two slashes at the start would introduce a host.
    const bool plain =
        absl::ascii_isalnum(byte) || (byte == '/' && uri.back() != '/');
    uri += plain ? std::string(1, byte) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

std::filesystem::path Address::LockFile() const {
  return socket.string() + ".lock";
}

bool IsIpAddress(const std::string& host) {
  in6_addr ignored = {};
  return inet_pton(AF_INET, host.c_str(), &ignored) == 1 ||
         inet_pton(AF_INET6, host.c_str(), &ignored) == 1;
}

absl::StatusOr<Address> ParseAddress(std::string_view text) {
  if (text.starts_with(kSocketScheme)) {
    text.remove_prefix(kSocketScheme.size());
    if (text.starts_with("///")) text.remove_prefix(2);
    return SocketAddress(text);
  }
  const size_t colon = text.rfind(':');
  const std::string_view digits = text.substr(colon + 1);
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  Address address{.host = absl::AsciiStrToLower(std::string(host))};
  const auto [end, error] =
      std::from_chars(digits.begin(), digits.end(), address.port);
  if (colon == std::string_view::npos || host.empty() || error != std::errc() ||
      end != digits.end() ||
      address.host.find_first_not_of(
          "abcdefghijklmnopqrstuvwxyz0123456789.:-_") != std::string::npos) {
    return BadInput(
        "{} is not an address; write HOST:PORT, with a port up to 65535, or "
        "unix:PATH",
        Quoted(text));
  }
  // With one address for the name, two servers cannot each take half of it.
  if (address.host == "localhost") address.host = "127.0.0.1";
  return address;
}

absl::StatusOr<Address> LocalServerAddress() {
  const std::filesystem::path folder = LocalServerFolder();
  RETURN_IF_ERROR(MakePrivateFolder(folder));
  return SocketAddress(folder / "server.sock");
}

absl::StatusOr<std::filesystem::path> LocalDataDirectory() {
  const auto data = FolderFromEnvironment("XDG_DATA_HOME");
  if (!data.empty()) return data / "retake";
  auto home = FolderFromEnvironment("HOME");
  if (home.empty()) {
    const passwd* account = getpwuid(geteuid());
    if (account == nullptr) {
      return BadInput(
          "there is no home folder to keep data in; set HOME or XDG_DATA_HOME");
    }
    home = account->pw_dir;
  }
  return home / ".local/share/retake";
}

FileDescriptor ConnectToSocket(const Address& address) {
  FileDescriptor connection(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_un target = {};
  target.sun_family = AF_UNIX;
  address.socket.native().copy(target.sun_path, kMaxSocketPath);
  if (connect(connection.get(), reinterpret_cast<const sockaddr*>(&target),
              sizeof(target)) != 0) {
    return FileDescriptor(-1);
  }
  return connection;
}

std::string EnvironmentValue(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace retake
