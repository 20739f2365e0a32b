#ifndef SIM_SERVER_TIMELINE_INPUT_LIST_H_
#define SIM_SERVER_TIMELINE_INPUT_LIST_H_

#include <cstdint>
#include <span>
#include <vector>

#include "common/units.h"
#include "retake/v1/input.pb.h"

namespace retake {

// Inputs by tick and then by id. They compare by what they do, whoever gave
// them.
class InputList {
 public:
  // An input that only one of two lists holds.
  struct Difference {
    const v1::Input* input;
    bool added;
  };

  InputList() = default;
  explicit InputList(std::vector<v1::Input> inputs);

  std::span<const v1::Input> all() const { return inputs_; }

  bool Holds(const v1::Input& input) const;

  // Each costs one pass over the inputs that follow the first of them.
  void Insert(std::vector<v1::Input> added);
  // The list holds them all.
  void Erase(std::span<const v1::Input> gone);

  // Covers the inputs with ticks in [from, to).
  uint64_t Digest(Tick from, Tick to) const;

  // How `later` differs from this list for ticks in [from, to), by tick.
  std::vector<Difference> Compare(const InputList& later, Tick from,
                                  Tick to) const;

 private:
  // Orders and interventions apply separately, so only the order among those of
  // one kind matters.
  struct Mark {
    Tick tick;
    bool is_order;
    uint64_t digest;
    size_t index;
  };

  void Move(size_t from, size_t to);
  size_t PositionOf(Tick tick, uint64_t id) const;
  std::vector<Mark> Marks(Tick from, Tick to) const;

  std::vector<v1::Input> inputs_;
  std::vector<uint64_t> digests_;
};

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_INPUT_LIST_H_
