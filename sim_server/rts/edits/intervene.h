#ifndef SIM_SERVER_RTS_EDITS_INTERVENE_H_
#define SIM_SERVER_RTS_EDITS_INTERVENE_H_

#include <string_view>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "retake/v1/input.pb.h"
#include "sim_server/rts/edits/authored.h"
#include "sim_server/rts/state/state.h"
#include "sim_server/rts/statics.h"

namespace retake::rts {

// Applies a run of interventions to a state. Adding or removing a row shifts a
// table, so those wait until the end and share one pass.
class Interventions {
 public:
  explicit Interventions(State& state) : state_(state) {}

  // Returns why the edit changed nothing, or nothing if it was made.
  std::string_view Apply(const v1::WorldEdit& edit, Statics& statics);
  // The state is whole only after this.
  void Finish();

 private:
  bool Exists(EntityId id);
  std::string_view Add(const v1::WorldEdit::Add& add, Statics& statics);
  std::string_view Remove(EntityId id);

  State& state_;
  Arrivals arriving_;
  std::vector<EntityId> leaving_;
  // The ids of both.
  absl::flat_hash_set<EntityId> waiting_;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_EDITS_INTERVENE_H_
