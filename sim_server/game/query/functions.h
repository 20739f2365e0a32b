#ifndef SIM_SERVER_GAME_QUERY_FUNCTIONS_H_
#define SIM_SERVER_GAME_QUERY_FUNCTIONS_H_

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim_server/game/query/condition.h"
#include "sim_server/game/query/term.h"

// Gives the names and functions of a condition their meanings.
namespace retake::query {

struct Argument {
  // Empty unless it was written as key=value.
  Word key;
  Word value;
};

struct Call {
  const Word& name;
  std::span<const Argument> arguments;
  const Vocabulary& vocabulary;
};

absl::StatusOr<Term> BindWord(const Word& word, const Vocabulary& vocabulary);
absl::StatusOr<Term> BindCall(const Call& call);
absl::Status UnknownName(const Word& word);
// Those that triggers give, and those that scripts have given. Sorted.
std::vector<std::string> ObjectiveNames(const v1::Scenario& statics,
                                        std::span<const v1::Event> events);

// For the functions' own use.
absl::Status CheckKnown(std::string_view noun, const Word& word,
                        std::span<const std::string> known);
absl::StatusOr<uint32_t> PlayerOf(const Word& word,
                                  const Vocabulary& vocabulary);
template <typename Map>
std::vector<std::string> NamesIn(const Map& map) {
  std::vector<std::string> names;
  names.reserve(map.size());
  for (const auto& entry : map) names.emplace_back(entry.first);
  return names;
}

}  // namespace retake::query

#endif  // SIM_SERVER_GAME_QUERY_FUNCTIONS_H_
