#ifndef SIM_SERVER_GAME_STATIC_PART_H_
#define SIM_SERVER_GAME_STATIC_PART_H_

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

#include "retake/v1/scenario.pb.h"

namespace retake {

class MapIndex;

// What one read key stands for: a scenario that holds nothing else.
//
//   players.1.resources    the value at that path, or its absence
//   players.*              the keys of a map, with empty values
//   templates.house!look   the value without the named fields
//   *                      all static data
struct StaticSlice {
  std::string key;
  v1::Scenario scenario;
  uint64_t digest = 0;
};

inline constexpr std::string_view kAllStatics = "*";

// The static data of a revision. Safe to use from any thread.
class StaticPart {
 public:
  explicit StaticPart(v1::Scenario scenario);
  ~StaticPart();

  const v1::Scenario& scenario() const { return scenario_; }
  uint64_t digest() const { return digest_; }

  // The result lives as long as this object.
  const StaticSlice& Slice(std::string_view key) const;

 private:
  v1::Scenario scenario_;
  uint64_t digest_;
  mutable std::mutex mutex_;
  std::unique_ptr<MapIndex> index_;                                 // mutex_
  mutable std::map<std::string, StaticSlice, std::less<>> slices_;  // mutex_
};

// Whether `key` names a part of the schema. Any other stands for nothing.
bool IsReadKey(std::string_view key);

// Whether a change at the dotted `path` can alter what `key` stands for.
bool KeyCoversPath(std::string_view key, std::string_view path);

}  // namespace retake

#endif  // SIM_SERVER_GAME_STATIC_PART_H_
