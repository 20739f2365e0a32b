#include "sim_server/timeline/input_list.h"

#include <algorithm>
#include <set>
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

bool InputList::Holds(const v1::Input& input) const {
  return std::ranges::binary_search(inputs_, SortKey(input), {}, SortKey);
}

void InputList::Insert(std::vector<v1::Input> added) {
  std::ranges::sort(added, {}, SortKey);
  size_t old = inputs_.size();
  inputs_.resize(old + added.size());
  digests_.resize(inputs_.size());
  for (; !added.empty(); added.pop_back()) {
    for (; old > 0 && SortKey(inputs_[old - 1]) > SortKey(added.back());
         --old) {
      Move(old - 1, old - 1 + added.size());
    }
    digests_[old + added.size() - 1] = InputDigest(added.back());
    inputs_[old + added.size() - 1] = std::move(added.back());
  }
}

void InputList::Erase(std::span<const v1::Input> gone) {
  std::set<size_t> positions;
  for (const v1::Input& input : gone)
    positions.insert(PositionOf(input.tick(), input.id()));
  if (positions.empty()) return;
  size_t kept = *positions.begin();
  for (size_t old = kept; old < inputs_.size(); ++old) {
    if (!positions.contains(old)) Move(old, kept++);
  }
  inputs_.resize(kept);
  digests_.resize(kept);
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

void InputList::Move(size_t from, size_t to) {
  inputs_[to] = std::move(inputs_[from]);
  digests_[to] = digests_[from];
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
