#include "sim_server/replay/files/content_diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "common/json/writer.h"

namespace retake {
namespace {

using SortedJson = nlohmann::json;

std::optional<std::string> JsonTextOf(const SortedJson* value) {
  if (value == nullptr) return std::nullopt;
  return value->dump();
}

const SortedJson* MemberOf(const SortedJson& object, const std::string& key) {
  const auto member = object.find(key);
  return member == object.end() ? nullptr : &*member;
}

// A brush changes hundreds of cells, which make one line.
FieldDifference GridDifference(const std::string& path, const SortedJson& left,
                               const SortedJson& right) {
  std::vector<size_t> cells;
  for (size_t i = 0; i < left.size(); ++i) {
    if (left[i] != right[i]) cells.push_back(i);
  }
  const size_t first = cells.front();
  const std::string more =
      cells.size() > 1 ? fmt::format(" and {} more", cells.size() - 1) : "";
  return {fmt::format("{}.{}{}", path, first, more), left[first].dump(),
          right[first].dump()};
}

void DiffJson(const std::string& path, const SortedJson* left,
              const SortedJson* right, std::vector<FieldDifference>& found) {
  const bool both = left != nullptr && right != nullptr;
  const auto within = [&path](const std::string& step) {
    return path.empty() ? step : path + "." + step;
  };
  if (both && *left == *right) return;
  if (both && left->is_object() && right->is_object()) {
    std::set<std::string> keys;
    for (const SortedJson* object : {left, right}) {
      for (const auto& member : object->items()) keys.insert(member.key());
    }
    for (const std::string& key : keys) {
      DiffJson(within(key), MemberOf(*left, key), MemberOf(*right, key), found);
    }
  } else if (!both || !left->is_array() || !right->is_array() ||
             left->size() != right->size()) {
    found.push_back(Abridged({path, JsonTextOf(left), JsonTextOf(right)}));
  } else if (left->front().is_primitive()) {
    found.push_back(GridDifference(path, *left, *right));
  } else {
    for (size_t i = 0; i < left->size(); ++i) {
      DiffJson(within(std::to_string(i)), &(*left)[i], &(*right)[i], found);
    }
  }
}

// What an input does, and when.
std::string EffectOf(v1::Input input) {
  input.clear_id();
  input.clear_author();
  return ToJson(input);
}

void DiffInputs(const Replay& left, const Replay& right, ContentDiff& diff) {
  std::map<std::string, std::deque<size_t>> places;
  for (size_t i = 0; i < right.inputs.size(); ++i) {
    places[EffectOf(right.inputs[i])].push_back(i);
  }
  size_t next = 0;
  const auto pass_to = [&](size_t end) {
    for (; next < end; ++next) {
      if (!right.inputs[next].has_view())
        diff.only_right.push_back(right.inputs[next]);
    }
  };
  for (const v1::Input& input : left.inputs) {
    if (input.has_view()) continue;
    std::deque<size_t>& equal = places[EffectOf(input)];
    while (!equal.empty() && equal.front() < next) equal.pop_front();
    if (equal.empty()) {
      diff.only_left.push_back(input);
      continue;
    }
    pass_to(equal.front());
    ++next;
  }
  pass_to(right.inputs.size());
}

}  // namespace

ContentDiff DiffContents(const Replay& left, const Replay& right) {
  ContentDiff diff;
  const auto sorted = [](v1::ReplayHeader header) {
    // Two takes of one play-test differ in name as a matter of course.
    header.clear_take();
    return SortedJson::parse(ToJson(header, {.defaults = true}));
  };
  const SortedJson left_header = sorted(left.header);
  const SortedJson right_header = sorted(right.header);
  DiffJson("", &left_header, &right_header, diff.header);
  DiffInputs(left, right, diff);
  const auto [left_hash, right_hash] =
      std::ranges::mismatch(left.hashes, right.hashes);
  if (left_hash != left.hashes.end() && right_hash != right.hashes.end()) {
    diff.first_difference = left_hash - left.hashes.begin();
  }
  diff.same_ending =
      left.end_tick() == right.end_tick() && left.cut_short == right.cut_short;
  return diff;
}

}  // namespace retake
