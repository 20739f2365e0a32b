#include "sim_server/timeline/input_list.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "common/hash.h"
#include "common/json/writer.h"

namespace retake {
namespace {

std::pair<Tick, uint64_t> SortKey(const v1::Input& input) {
  return {input.tick(), input.id()};
}

uint64_t InputDigest(const v1::Input& input) {
  return HashBytes(
      input.has_order() ? ToJson(input.order()) : ToJson(input.intervention()),
      HashCombine(input.tick(), input.kind_case()));
}

}  // namespace

InputList::InputList(std::vector<v1::Input> inputs)
    : inputs_(std::move(inputs)) {
  digests_.reserve(inputs_.size());
  for (const v1::Input& input : inputs_) digests_.push_back(InputDigest(input));
}

const v1::Input* InputList::Find(uint64_t id) const {
  const auto found = std::ranges::find(inputs_, id, &v1::Input::id);
  return found != inputs_.end() ? &*found : nullptr;
}

void InputList::Insert(v1::Input input) {
  const size_t position = PositionOf(input.tick(), input.id());
  digests_.insert(digests_.begin() + position, InputDigest(input));
  inputs_.insert(inputs_.begin() + position, std::move(input));
}

bool InputList::Erase(const v1::Input& input) {
  const size_t position = PositionOf(input.tick(), input.id());
  if (position == inputs_.size() ||
      SortKey(inputs_[position]) != SortKey(input)) {
    return false;
  }
  digests_.erase(digests_.begin() + position);
  inputs_.erase(inputs_.begin() + position);
  return true;
}

uint64_t InputList::Digest(Tick from, Tick to) const {
  const size_t first = PositionOf(from, 0);
  return HashArray(std::span(digests_).subspan(
      first, PositionOf(std::max(from, to), 0) - first));
}

std::vector<InputList::Difference> InputList::Compare(const InputList& later,
                                                      Tick from,
                                                      Tick to) const {
  std::vector<Difference> differences;
  if (Digest(from, to) == later.Digest(from, to)) return differences;
  const std::vector<Mark> old_marks = Marks(from, to);
  const std::vector<Mark> new_marks = later.Marks(from, to);
  const auto slot = [](const Mark& mark) {
    return std::pair(mark.tick, mark.is_order);
  };
  auto old_mark = old_marks.begin();
  auto new_mark = new_marks.begin();
  while (old_mark != old_marks.end() || new_mark != new_marks.end()) {
    const bool both =
        old_mark != old_marks.end() && new_mark != new_marks.end();
    if (both && old_mark->digest == new_mark->digest) {
      ++old_mark;
      ++new_mark;
      continue;
    }
    // Within one slot the lower id is the one that the other list lacks.
    const bool removed =
        both ? std::pair(slot(*old_mark), inputs_[old_mark->index].id()) <=
                   std::pair(slot(*new_mark),
                             later.inputs_[new_mark->index].id())
             : old_mark != old_marks.end();
    differences.push_back(
        removed ? Difference{&inputs_[old_mark++->index], false}
                : Difference{&later.inputs_[new_mark++->index], true});
  }
  return differences;
}

size_t InputList::PositionOf(Tick tick, uint64_t id) const {
  return std::ranges::lower_bound(inputs_, std::pair(tick, id), {}, SortKey) -
         inputs_.begin();
}

std::vector<InputList::Mark> InputList::Marks(Tick from, Tick to) const {
  std::vector<Mark> marks;
  for (size_t i = PositionOf(from, 0);
       i < inputs_.size() && inputs_[i].tick() < to; ++i) {
    marks.push_back(
        {inputs_[i].tick(), inputs_[i].has_order(), digests_[i], i});
  }
  std::ranges::sort(marks, {}, [](const Mark& mark) {
    return std::tuple(mark.tick, mark.is_order, mark.index);
  });
  return marks;
}

}  // namespace retake
