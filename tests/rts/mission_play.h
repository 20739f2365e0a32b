#ifndef TESTS_RTS_MISSION_PLAY_H_
#define TESTS_RTS_MISSION_PLAY_H_

#include <string>
#include <string_view>
#include <vector>

#include "common/json/reader.h"
#include "tests/rts/play.h"

// Authors missions in JSON, and reads what they report.
namespace retake::rts {

// `members` is what stands between the braces of a scenario file.
inline v1::Scenario With(v1::Scenario scenario, const std::string& members) {
  v1::Scenario added;
  Must(FromJson("{" + members + "}", added));
  scenario.MergeFrom(added);
  return scenario;
}
inline v1::Scenario WithTriggers(const v1::Scenario& scenario,
                                 const std::string& triggers) {
  return With(scenario, R"("triggers": {)" + triggers + "}");
}
// Adds a trigger named "t", which fires in the first step.
inline v1::Scenario WithEffects(const v1::Scenario& scenario,
                                const std::string& effects) {
  return WithTriggers(scenario, R"("t": {"effects": [)" + effects + "]}");
}

inline std::vector<Tick> Firings(const Play& play, std::string_view trigger) {
  std::vector<Tick> ticks;
  for (const v1::Event& event : play.events) {
    if (event.type() == v1::Event::TYPE_TRIGGER && event.subject() == trigger) {
      ticks.push_back(event.tick());
    }
  }
  return ticks;
}

inline std::vector<std::string> TextsOf(const Play& play,
                                        v1::Event::Type type) {
  std::vector<std::string> texts;
  for (const v1::Event& event : play.events) {
    if (event.type() == type) texts.push_back(event.text());
  }
  return texts;
}

inline v1::Overlay OverlayOf(const Play& play) {
  return Must(play.world->Render()).overlay();
}

}  // namespace retake::rts

#endif  // TESTS_RTS_MISSION_PLAY_H_
