#ifndef SIM_SERVER_REPLAY_PAGE_COURSE_H_
#define SIM_SERVER_REPLAY_PAGE_COURSE_H_

#include <optional>
#include <string>

#include "sim_server/replay/page/page.h"

namespace retake {

// How much of a page one replay may take.
struct Allowance {
  size_t pictures = 0;
  int picture_size = 0;
  size_t happenings = 0;
};

struct CoursePlan {
  Allowance allowance;
  // Without it, only the note and markers are read.
  bool play = true;
  // The last tick that the game can reach, if that is not the end.
  std::optional<Tick> stop;
};

// Runs in a child. Plays the replay of a verdict, and gives a Course of
// web/data.d.ts, in JSON.
absl::StatusOr<std::string> RecordCourse(const v1::Verdict& verdict,
                                         const CoursePlan& plan,
                                         const PageSources& sources,
                                         const TickReporter& reporter);

}  // namespace retake

#endif  // SIM_SERVER_REPLAY_PAGE_COURSE_H_
