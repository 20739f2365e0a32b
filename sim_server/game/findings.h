#ifndef SIM_SERVER_GAME_FINDINGS_H_
#define SIM_SERVER_GAME_FINDINGS_H_

#include <string>
#include <utility>

#include "retake/v1/game_info.pb.h"

namespace retake {

inline v1::Finding& AddFinding(v1::Findings& findings, std::string rule,
                               std::string path, std::string text) {
  v1::Finding& finding = *findings.add_findings();
  finding.set_rule(std::move(rule));
  finding.set_path(std::move(path));
  finding.set_text(std::move(text));
  return finding;
}

}  // namespace retake

#endif  // SIM_SERVER_GAME_FINDINGS_H_
