#ifndef EDITOR_CLIENT_ZERO_AD_TECHNOLOGIES_H_
#define EDITOR_CLIENT_ZERO_AD_TECHNOLOGIES_H_

#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "editor_client/zero_ad/game_data.h"
#include "editor_client/zero_ad/modifiers.h"
#include "editor_client/zero_ad/warnings.h"
#include "retake/v1/rules.pb.h"

namespace retake::zero_ad {

struct TechTree {
  v1::Civilisation civilisation;
  // The technologies that its players start with.
  std::vector<std::string> starting;
};

// All the technologies of the game data.
class Technologies {
 public:
  static absl::StatusOr<Technologies> Read(const GameData& game_data);

  // The scenario's names for an entry in a template's list: two for a pair,
  // none if it is unknown. A variant such as "phase_town_{civ}" has the name of
  // what it replaces, so the list suits every civilisation.
  std::vector<std::string> NamesOf(const std::string& entry) const;

  // Warns of each loss once, however many civilisations share it.
  TechTree TreeOf(const std::string& code, const ModifierMapper& mapper,
                  Warnings& warnings);

 private:
  struct File {
    std::shared_ptr<const nlohmann::json> json;
    // The scenario's name for it.
    std::string name;
    // Its look, cost and time.
    v1::Technology basics;
    std::vector<Modification> modifications;
  };

  // The path of the file that gives each technology, by its scenario name.
  std::map<std::string, std::string> VariantsFor(const std::string& code) const;
  void WarnOfLosses(const std::string& path, bool counts_entities,
                    const ModifierMapper& mapper, Warnings& warnings);

  // By path below the technologies' folder, without ".json".
  std::map<std::string, File> files_;
  std::set<std::pair<std::string, std::string>> warned_;
};

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_TECHNOLOGIES_H_
