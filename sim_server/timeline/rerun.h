#ifndef SIM_SERVER_TIMELINE_RERUN_H_
#define SIM_SERVER_TIMELINE_RERUN_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "sim_server/timeline/course.h"

namespace retake {

// Plays a take again from the start, apart from its session, and compares that
// with an earlier course of it.
class Rerun {
 public:
  struct Source {
    GamePtr game;
    const Take& take;
    const Timeline& timeline;
    const Document& document;
    const Journal& journal;
    CheckpointCache& checkpoints;
  };

  // Under another build of the game, against the take's true course.
  static std::unique_ptr<Rerun> Under(GamePtr build, const Source& source);
  // For a game without Patch: against the take's course before the last edit.
  static std::unique_ptr<Rerun> SinceEdit(const Source& source);

  Rerun(GamePtr game, const Source& source);

  // On any thread.
  absl::StatusOr<v1::ImpactReport> Run(const Pulse& pulse);
  // What ended the new course early.
  const absl::Status& failure() const { return now_.failure(); }

  // Gives the take the new states, unless it has changed or needs none.
  void HandOver(Timeline& timeline, const Document& document, Journal& journal);
  // Once that is stored.
  void KeepCheckpoints();

 private:
  void CopyCourse(const v1::Chain& chain, const Source& source);

  uint64_t take_;
  std::string name_;
  InputList inputs_;
  Tick end_;
  RevisionPtr scenario_;
  // Either may be null. The second is played if the first ends too early.
  std::unique_ptr<Course> then_;
  std::unique_ptr<Course> then_afresh_;
  Course now_;
  bool handed_over_ = false;
};

// The newest chain that reaches the take's end and is not valid there.
std::optional<int> ChainBeforeEdit(const Take& take, const Timeline& timeline);

}  // namespace retake

#endif  // SIM_SERVER_TIMELINE_RERUN_H_
