#ifndef SIM_SERVER_GAME_CHECKER_H_
#define SIM_SERVER_GAME_CHECKER_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "common/status.h"

namespace retake {

// Runs checks on the fields under one path, and keeps the first failure in a
// status that the caller owns.
class Checker {
 public:
  explicit Checker(absl::Status& status) : status_(status) {}

  Checker Within(std::string_view step) const;
  Checker Within(uint32_t step) const { return Within(std::to_string(step)); }

  bool ok() const { return status_.ok(); }

  // An empty `field` means the checker's own path.
  void Fail(std::string_view field, const absl::Status& failure) const;
  void Require(bool holds, std::string_view field,
               std::string_view problem) const;

  // Refuses NaN too.
  void Range(std::string_view field, double value, double least,
             double most) const;
  // For the key of a map, which must fit into a dotted path and a read key.
  void Name(std::string_view name) const;

 private:
  absl::Status& status_;
  std::string path_;
};

}  // namespace retake

#endif  // SIM_SERVER_GAME_CHECKER_H_
