#ifndef TESTS_ACCESS_RAW_CALL_H_
#define TESTS_ACCESS_RAW_CALL_H_

#include <google/protobuf/message.h>

#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "common/json/reader.h"
#include "retake/v1/session.pb.h"
#include "tests/support/status_matchers.h"

namespace retake {

// How a client with none of our code reaches a server.
struct Route {
  std::string address;
  // The certificate to trust, as PEM. Empty: no TLS.
  std::string trusted = {};
  std::string token = {};
};

// One call of any method, on a connection of its own. It reads nothing unless
// told to, and is cancelled with the object.
class RawCall {
 public:
  // `method` is a whole path, or the name of a method of the session service.
  RawCall(const Route& route, const std::string& method);
  // Sends the only request.
  RawCall(const Route& route, const std::string& method,
          const std::string& request);
  ~RawCall();

  // Empty once the replies have ended.
  std::optional<std::string> Read();
  // Reads to the end, and gives the last reply or the error with its detail.
  absl::StatusOr<std::string> Finish();
  int replies() const { return replies_; }

 private:
  struct State;

  std::unique_ptr<State> state_;
  int replies_ = 0;
};

// `json` is a Request. Its caller is ann, in "main", unless it says otherwise.
template <typename Request = v1::PlainRequest>
Request RequestOf(const std::string& json = "{}") {
  Request request;
  Must(FromJson(json, request));
  v1::Caller& caller = *request.mutable_caller();
  if (caller.session().empty()) caller.set_session("main");
  if (caller.user().empty()) caller.set_user("ann");
  return request;
}

template <typename Reply = v1::SessionStatus>
absl::StatusOr<Reply> Invoke(
    const Route& route, const std::string& method,
    const google::protobuf::Message& request = RequestOf()) {
  ASSIGN_OR_RETURN(
      const std::string bytes,
      RawCall(route, method, request.SerializeAsString()).Finish());
  Reply reply;
  if (!reply.ParseFromString(bytes)) return Damaged("not the reply expected");
  return reply;
}

inline constexpr const char* kHealthCheck = "/grpc.health.v1.Health/Check";
inline constexpr const char* kReflection =
    "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo";
inline constexpr const char* kListServices = "\x3a\x01*";

// Opens river-crossing as `session`.
void OpenExample(const Route& route, const std::string& session = "main");
// Enters `mode`, such as "paused".
void EnterMode(const Route& route, const std::string& mode,
               const std::string& session = "main");
// Sets the scenario's name.
v1::Transaction Renaming(const std::string& name);

}  // namespace retake

#endif  // TESTS_ACCESS_RAW_CALL_H_
