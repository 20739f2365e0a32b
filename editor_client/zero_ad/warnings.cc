#include "editor_client/zero_ad/warnings.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/text.h"

namespace retake::zero_ad {
namespace {

constexpr size_t kExampleBytes = 100;

size_t TotalBytes(const std::vector<std::string>& examples) {
  size_t bytes = 0;
  for (const std::string& example : examples) bytes += example.size() + 2;
  return bytes;
}

}  // namespace

Warnings::Group& Warnings::Count(std::string_view kind) {
  auto group = std::ranges::find(groups_, kind, &Group::kind);
  if (group == groups_.end()) {
    group = groups_.emplace(groups_.end());
    group->kind = kind;
  }
  ++group->count;
  return *group;
}

void Warnings::AddInFull(std::string_view kind, std::string_view name) {
  Count(kind).examples.emplace_back(name);
}

void Warnings::Add(std::string_view kind, std::string_view example) {
  Group& group = Count(kind);
  example = example.substr(0, kExampleBytes);
  if (std::ranges::count(group.examples, example) > 0) return;
  if (group.examples.empty() ||
      TotalBytes(group.examples) + example.size() <= kExampleBytes) {
    group.examples.emplace_back(example);
  } else {
    group.has_more_examples = true;
  }
}

std::vector<std::string> Warnings::Lines() const {
  std::vector<std::string> lines;
  lines.reserve(groups_.size());
  for (const Group& group : groups_) {
    lines.push_back(
        Printable(fmt::format("{}: {} ({}{})", group.kind, group.count,
                              fmt::join(group.examples, ", "),
                              group.has_more_examples ? ", ..." : "")));
  }
  return lines;
}

}  // namespace retake::zero_ad
