#include "tests/access/host.h"

#include <csignal>

#include "common/files.h"
#include "sim_server/store/work_store.h"

namespace retake {

Host::Host() {
  EXPECT_EQ(Access({"certificate", "studio.example"}).exit_code, 0);
}

Finished Host::Access(std::vector<std::string> words) const {
  words.insert(words.begin(), {BuiltProgram("retake-server"), "access"});
  words.insert(words.end(), {"--data", Data()});
  return Process(words).Wait();
}

Route Host::Issue(const std::string& user, const std::string& role) const {
  const Finished issued = Access({"issue", user, "--role", role});
  EXPECT_EQ(issued.exit_code, 0) << issued;
  Route route = Stranger();
  route.token = issued.out.substr(0, issued.out.find('\n'));
  return route;
}

Route Host::Stranger() const {
  return {server_ ? server_->address() : "",
          Must(ReadFile(Data() / "access/certificate.pem"))};
}

void Host::Start(std::vector<std::string> options,
                 const Environment& environment) {
  options.insert(options.end(), {"--data", Data(), "--listen", "127.0.0.1:0",
                                 "--secure", "--no-auto-check"});
  server_.emplace(options, environment);
}

Finished Host::Stop() {
  if (!server_) throw std::logic_error("no server was started");
  server_->Signal(SIGTERM);
  return server_->Wait();
}

std::map<std::string, std::string> Host::StoredWork() const {
  std::map<std::string, std::string> records;
  Must(Must(WorkStore::Open(Data() / "work"))
           ->Scan("", [&](std::string_view key, std::string_view value) {
             records.emplace(key, value);
             return absl::OkStatus();
           }));
  return records;
}

}  // namespace retake
