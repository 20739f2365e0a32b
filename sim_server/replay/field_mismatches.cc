#include "sim_server/replay/field_mismatches.h"

#include <algorithm>
#include <map>
#include <string>

#include "common/text.h"

namespace retake {
namespace {

constexpr size_t kMostMismatchesNamed = 20;

// Takes from each of the state's tables in turn, changed values first, lest the
// first table by name crowd out the others.
std::vector<FieldDifference> TellingDifferences(
    std::vector<FieldDifference> all) {
  std::stable_partition(all.begin(), all.end(),
                        [](const FieldDifference& difference) {
                          return difference.left && difference.right;
                        });
  std::map<std::string, size_t> turns;
  std::multimap<size_t, const FieldDifference*> by_turn;
  for (const FieldDifference& difference : all) {
    const std::string& name = difference.name;
    by_turn.emplace(turns[name.substr(0, name.find('.'))]++, &difference);
  }
  std::vector<FieldDifference> chosen;
  for (const auto& [turn, difference] : by_turn) {
    if (chosen.size() == kMostMismatchesNamed) break;
    chosen.push_back(Abridged(*difference));
  }
  std::ranges::sort(chosen, {}, &FieldDifference::name);
  return chosen;
}

}  // namespace

void AddMismatches(const std::vector<FieldDifference>& differences,
                   v1::Verdict& verdict) {
  verdict.set_fields_total(differences.size());
  for (const FieldDifference& difference : TellingDifferences(differences)) {
    v1::FieldMismatch& field = *verdict.add_fields();
    field.set_name(Printable(difference.name));
    if (difference.left) field.set_recorded(Printable(*difference.left));
    if (difference.right) field.set_played(Printable(*difference.right));
  }
}

}  // namespace retake
