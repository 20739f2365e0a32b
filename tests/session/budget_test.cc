#include <map>

#include "sim_server/session/housekeeping.h"
#include "tests/session/rig.h"

namespace retake {
namespace {

TEST(CheckpointBudget, SeeksGiveTheSameHashesUnderATinyBudget) {
  Rig rig;
  rig.Mode(v1::MODE_PAUSED);
  rig.Charge();
  rig.Run(1000);
  std::map<Tick, uint64_t> hashes;
  const std::vector<Tick> ticks = {999, 3, 640, 639, 0, 1000, 255, 801, 77};
  for (const Tick tick : ticks) hashes[tick] = rig.Seek(tick).hash();
  const uint64_t full = rig.checkpoints().StoredBytes();
  for (const uint64_t budget : {full / 3, full / 10, uint64_t{1}}) {
    rig.checkpoints().SetBudget(budget);
    for (const Tick tick : ticks) {
      EXPECT_LE(rig.checkpoints().StoredBytes(), budget);
      EXPECT_EQ(rig.Seek(tick).hash(), hashes[tick]);
    }
  }
  EXPECT_EQ(rig.Ranges(), "valid 0-1000");
}

TEST(CheckpointBudget, ThePlayheadAndMarkersKeepTheirCheckpoints) {
  Rig rig;
  rig.Mode(v1::MODE_PAUSED);
  rig.Charge();
  rig.Run(3000);
  Must(api::SetMarker(rig.session(), rig.Ask<v1::MarkerRequest>(
                                         R"({"name": "here", "tick": 777})")));
  rig.Seek(2222);
  uint64_t segment = 0;
  Must(rig.session().Do({}, [&segment](Workspace& space) {
    segment = space.take().record.chains(0).leaf();
    return KeepHouse(space);
  }));
  CheckpointCache& cache = rig.checkpoints();
  const auto serving = [&](Tick tick) {
    return cache.Find(segment, 0, tick).value().tick;
  };
  const uint64_t full = cache.StoredBytes();
  const std::pair before(serving(777), serving(2222));
  const size_t count = cache.List(segment).size();
  cache.SetBudget(full / 4);
  cache.StoredBytes();
  EXPECT_LT(cache.List(segment).size(), count / 2);
  EXPECT_EQ(std::pair(serving(777), serving(2222)), before);
}

}  // namespace
}  // namespace retake
