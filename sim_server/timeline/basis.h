#ifndef SIM_SERVER_TIMELINE_BASIS_H_
#define SIM_SERVER_TIMELINE_BASIS_H_

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "retake/v1/storage.pb.h"
#include "sim_server/document/document.h"
#include "sim_server/game/revision.h"
#include "sim_server/timeline/input_list.h"

namespace retake {

// Stands in place of a number for a replay's scenario that the document has
// never been.
inline constexpr uint64_t kForeignRevision = 0;

// What some states rest on: the values that a segment ran with, or that a
// designer saw when accepting them.
struct Basis {
  uint64_t revision = 0;
  uint64_t dynamic_digest = 0;
  std::map<std::string, v1::StoredRead, std::less<>> reads;
  InputList inputs;
  // Only for kForeignRevision: that scenario.
  RevisionPtr foreign = nullptr;
};

// The scenario that the states were simulated under.
absl::StatusOr<RevisionPtr> RevisionOf(const Basis& basis, Document& document);

// One way in which a basis differs from today's scenario and recording.
struct Doubt {
  enum class Kind { kDynamicData, kRead, kInputAdded, kInputRemoved };

  bool about_input() const { return input != nullptr; }

  Kind kind;
  // The first tick that it affects.
  Tick from;
  // The basis's revision.
  uint64_t revision;
  // The read key or, for a foreign revision's dynamic data, the part's name.
  std::string_view key;
  const v1::Input* input = nullptr;
};

struct Today {
  const Revision& revision;
  const InputList& inputs;
};

// Compares by value, for the steps from tick `start` up to tick `end`. The
// result points into `basis` and `today`, and is sorted by tick.
std::vector<Doubt> DoubtsAbout(const Basis& basis, Tick start, Tick end,
                               const Today& today);

// The edits of the scenario that caused a doubt which is not about an input.
// None leads from a foreign revision.
std::vector<const v1::StoredRevision*> EditsBehind(const Doubt& doubt,
                                                   const Document& document);

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_BASIS_H_
