#include "common/error_detail.h"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "absl/strings/cord.h"

namespace retake {
namespace {

constexpr absl::string_view kDetailType = "retake.v1.ErrorDetail";

}  // namespace

absl::Status WithDetail(absl::Status error, const v1::ErrorDetail& detail) {
  error.SetPayload(kDetailType, absl::Cord(detail.SerializeAsString()));
  return error;
}

v1::ErrorDetail DetailOf(const absl::Status& error) {
  v1::ErrorDetail detail;
  const auto bytes = error.GetPayload(kDetailType);
  if (bytes && !detail.ParseFromString(static_cast<std::string>(*bytes)))
    detail.Clear();
  return detail;
}

absl::Status OverLimit(std::string_view name, uint64_t value,
                       std::string_view problem) {
  v1::ErrorDetail detail;
  detail.mutable_limit()->set_name(std::string(name));
  detail.mutable_limit()->set_value(value);
  return WithDetail(absl::ResourceExhaustedError(fmt::format(
                        "{} (the server's --{} is {})", problem, name, value)),
                    detail);
}

absl::Status ShuttingDown() {
  v1::ErrorDetail detail;
  detail.set_shutting_down(true);
  return WithDetail(absl::UnavailableError("the server is shutting down"),
                    detail);
}

absl::Status UnsavedWork(absl::Status refusal) {
  v1::ErrorDetail detail;
  detail.set_unsaved_work(true);
  return WithDetail(std::move(refusal), detail);
}

}  // namespace retake
