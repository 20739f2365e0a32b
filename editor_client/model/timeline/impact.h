#ifndef EDITOR_CLIENT_MODEL_TIMELINE_IMPACT_H_
#define EDITOR_CLIENT_MODEL_TIMELINE_IMPACT_H_

#include <optional>
#include <string>

#include "editor_client/model/timeline/refresher.h"

namespace retake::model {

// The report on show: the check's, which follows the session, or a comparison
// of two takes or two builds of the game, until it is closed or the check has
// news.
class Impact {
 public:
  static constexpr uint32_t kOldTrailColour = 0xffffffff;
  static constexpr uint32_t kNewTrailColour = 0xffff9a2e;

  struct Comparison {
    std::string before;
    std::string after;
    v1::ImpactReport report;
    // Set if it is one take, before and after the game was reloaded.
    std::optional<uint64_t> reload_epoch = {};
  };

  explicit Impact(Editor& editor);

  // Null if there is none that is up to date.
  const v1::ImpactReport* report() const;
  const std::optional<Comparison>& comparison() const { return comparison_; }

  void RunCheck();
  void Compare(const std::string& before, const std::string& after);
  // Restarts the game, and says what its new code changes in the takes.
  void ReloadGame();
  void CloseComparison();

  // Goes to a line's time and place, and draws its trails.
  void Visit(const v1::Consequence& line);
  void HideTrails();

  // The report is another, so trails are gone too.
  Signal<> changed;
  // There is a report that the designer should see.
  Signal<> arrived;

 private:
  void ShowReload(const v1::Progress& reply);
  void Fetch();
  void Keep(std::optional<v1::ImpactReport> report);
  void Announce();

  Editor& editor_;
  std::optional<v1::ImpactReport> checked_;
  std::optional<Comparison> comparison_;
  // The take and revision of the last report that arrived with changes.
  size_t announced_ = 0;
  Refresher refresher_;
  Subscriptions subscriptions_;
};

}  // namespace retake::model

#endif  // EDITOR_CLIENT_MODEL_TIMELINE_IMPACT_H_
