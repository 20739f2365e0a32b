#ifndef COMMON_SPANS_H_
#define COMMON_SPANS_H_

#include <google/protobuf/repeated_field.h>

#include <span>

namespace retake {

template <typename T>
std::span<const T> SpanOf(const google::protobuf::RepeatedField<T>& values) {
  if (values.empty()) return {};
  return {values.data(), static_cast<size_t>(values.size())};
}

}  // namespace retake

#endif  // COMMON_SPANS_H_
