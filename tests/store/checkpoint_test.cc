#include <gmock/gmock.h>

#include <fstream>
#include <random>
#include <thread>

#include "sim_server/store/checkpoint_cache.h"
#include "sim_server/store/checkpoint_entry.h"
#include "tests/store/faulty_disk.h"
#include "tests/support/status_matchers.h"
#include "tests/support/temp_dir.h"

namespace retake {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr uint64_t kSegment = 7;

// Bytes that zstd cannot shrink without a keyframe.
std::string RandomState(size_t size, uint64_t seed) {
  std::mt19937_64 random(seed);
  std::string state(size, '\0');
  for (char& byte : state) byte = static_cast<char>(random());
  return state;
}

std::string StateAt(Tick tick) {
  return RandomState(4000, 1).insert(2000, std::to_string(tick));
}

class CheckpointCacheTest : public testing::Test {
 protected:
  void SetUp() override { Reopen(); }
  void Reopen() {
    cache.reset();
    cache = Must(CheckpointCache::Open(path, disk.env()));
  }

  void PutStates(std::initializer_list<Tick> ticks) {
    for (const Tick tick : ticks) cache->Put(kSegment, tick, StateAt(tick));
  }

  // The tick found, whose state must be right; -1 for a miss.
  int FoundTick(Tick from, Tick to) {
    const std::optional<Checkpoint> found = cache->Find(kSegment, from, to);
    if (!found) return -1;
    EXPECT_TRUE(found->state == StateAt(found->tick));
    return static_cast<int>(found->tick);
  }

  std::vector<Tick> ListedTicks(uint64_t segment = kSegment) {
    std::vector<Tick> ticks;
    for (const auto& info : cache->List(segment)) ticks.push_back(info.tick);
    return ticks;
  }

  // Changes one byte of a row beneath the cache, where RocksDB sees no harm.
  void DamageRow(const std::string& key) {
    cache.reset();
    {
      const auto rows = Must(WorkStore::Open(path));
      std::string value = Must(rows->Get(key)).value();
      value[value.size() / 2] ^= 1;
      WriteBatch batch;
      batch.Put(key, value);
      Must(rows->Write(batch, Durability::kLogged));
    }
    Reopen();
  }

  TempDir folder;
  std::filesystem::path path = folder.path() / "checkpoints";
  FaultyDisk disk;
  std::unique_ptr<CheckpointCache> cache;
};

TEST_F(CheckpointCacheTest, FindsTheLatestInRangeAtOnceAndAfterARestart) {
  PutStates({10, 300, 20});
  cache->Put(kSegment + 1, 15, "another segment");
  for (int round = 0; round < 2; ++round) {
    EXPECT_EQ(FoundTick(0, 9), -1);
    EXPECT_EQ(FoundTick(10, 19), 10);
    EXPECT_EQ(FoundTick(0, 20), 20);
    EXPECT_EQ(FoundTick(21, 299), -1);
    EXPECT_EQ(FoundTick(0, UINT32_MAX), 300);
    EXPECT_EQ(FoundTick(20, 10), -1);
    Reopen();
  }
  EXPECT_THAT(ListedTicks(), ElementsAre(10, 20, 300));
}

TEST_F(CheckpointCacheTest, DeltasOfLargeStatesStaySmall) {
  std::string state = RandomState(12 << 20, 2);
  cache->Put(kSegment, 0, state);
  for (size_t at = 0; at < state.size(); at += 100'000) state.insert(at, "new");
  cache->Put(kSegment, 1, state);
  Reopen();
  const std::vector<CheckpointInfo> list = cache->List(kSegment);
  ASSERT_EQ(list.size(), 2);
  EXPECT_EQ(list[1].raw_bytes, state.size());
  EXPECT_LT(list[1].stored_bytes, state.size() / 100);
  EXPECT_TRUE(cache->Find(kSegment, 1, 1).value().state == state);
}

TEST_F(CheckpointCacheTest, StartsNewKeyframesAsTheStateDrifts) {
  // Deltas grow by 2% a step, for which groups of about ten are best.
  std::string state = RandomState(50'000, 3);
  for (Tick tick = 0; tick < 50; ++tick) {
    cache->Put(kSegment, tick,
               state.replace(tick * 1000, 1000, RandomState(1000, 100 + tick)));
  }
  uint64_t bytes = 0;
  int keyframes = 0;
  for (const CheckpointInfo& info : cache->List(kSegment)) {
    bytes += info.stored_bytes;
    keyframes += info.keyframe == info.tick ? 1 : 0;
  }
  EXPECT_NEAR(keyframes, 5, 1);
  EXPECT_LT(bytes, 50 * state.size() / 4);
}

TEST_F(CheckpointCacheTest,
       ReplacingAKeyframeLosesItsDependantsOnlyIfItDiffers) {
  // 10 is the keyframe of 20 and 30, and could now be a delta of 0.
  PutStates({10, 20, 30, 0, 10});
  EXPECT_THAT(ListedTicks(), ElementsAre(0, 10, 20, 30));
  cache->Put(kSegment, 10, "replaced");
  Reopen();
  EXPECT_EQ(cache->Find(kSegment, 0, 30).value().state, "replaced");
  EXPECT_THAT(ListedTicks(), ElementsAre(0, 10));
}

TEST_F(CheckpointCacheTest, ErasesOneCheckpointOrOneSegment) {
  PutStates({0, 10, 20});
  cache->Put(kSegment + 1, 5, "kept");
  cache->Put(kSegment - 1, 6, "erased");
  cache->EraseSegment(kSegment - 1);
  cache->Erase(kSegment, 10);
  EXPECT_EQ(FoundTick(0, 19), 0);
  EXPECT_EQ(FoundTick(0, 20), 20);
  cache->Erase(kSegment, 0);
  EXPECT_THAT(ListedTicks(), IsEmpty());
  EXPECT_THAT(ListedTicks(kSegment - 1), IsEmpty());
  EXPECT_THAT(ListedTicks(kSegment + 1), ElementsAre(5));
}

TEST_F(CheckpointCacheTest, FallsBackPastDamagedRows) {
  PutStates({10, 20, 30, 0});
  DamageRow(CheckpointFrameKey(kSegment, 30));
  EXPECT_EQ(FoundTick(0, 30), 20);
  DamageRow(CheckpointEntryKey(kSegment, 20));
  EXPECT_EQ(FoundTick(0, 30), 10);
  PutStates({20});
  DamageRow(CheckpointFrameKey(kSegment, 10));
  EXPECT_EQ(FoundTick(0, 30), 0);
}

TEST_F(CheckpointCacheTest, StartsAfreshWhenATableProvesDamagedLater) {
  for (Tick tick = 0; tick < 10; ++tick) {
    cache->Put(kSegment, tick, RandomState(20'000, tick));
  }
  Reopen();
  for (const auto& file : std::filesystem::directory_iterator(path)) {
    if (file.path().extension() != ".sst") continue;
    // In the second frame, since opening has already read the first.
    std::fstream(file.path()).seekp(30'000).write("rubbish", 7);
  }
  EXPECT_EQ(FoundTick(0, 1), -1);
  PutStates({40});
  EXPECT_THAT(ListedTicks(), ElementsAre(40));
}

TEST_F(CheckpointCacheTest, NeverServesAStateThatAFailedWriteWasToReplace) {
  cache->Put(kSegment, 10, "stale");
  EXPECT_THAT(ListedTicks(), ElementsAre(10));
  disk.full = true;
  PutStates({10});
  EXPECT_THAT(ListedTicks(), IsEmpty());
  EXPECT_EQ(FoundTick(0, 10), -1);
  disk.full = false;
  PutStates({20});
  EXPECT_THAT(ListedTicks(), ElementsAre(20));
}

TEST_F(CheckpointCacheTest, DoesNotDestroyACacheThatIsOpenElsewhere) {
  PutStates({10});
  EXPECT_THAT(CheckpointCache::Open(path),
              FailsWith(absl::StatusCode::kFailedPrecondition, "in use"));
  Reopen();
  EXPECT_EQ(FoundTick(0, 10), 10);
}

TEST_F(CheckpointCacheTest, EveryThreadFindsWhatItJustPut) {
  std::vector<std::jthread> threads(4);
  for (Tick first = 0; first < threads.size(); ++first) {
    threads[first] = std::jthread([this, first] {
      for (Tick tick = first; tick < 600; tick += 4) {
        PutStates({tick});
        EXPECT_EQ(FoundTick(0, tick), tick);
      }
    });
  }
  threads.clear();
  EXPECT_EQ(ListedTicks().size(), 600);
}

class CheckpointBudgetTest : public CheckpointCacheTest {
 protected:
  // Every ten ticks. Each hundred ticks are a keyframe and its deltas.
  static std::string Drifting(Tick tick) {
    return RandomState(2000, tick / 100) + RandomState(1000, 1000 + tick);
  }
  void Record(Tick from, Tick to, uint64_t segment = kSegment) {
    for (Tick tick = from; tick <= to; tick += 10) {
      cache->Put(segment, tick, Drifting(tick));
    }
  }

  uint64_t ListedBytes(uint64_t segment = kSegment) {
    uint64_t bytes = 0;
    for (const auto& info : cache->List(segment)) bytes += info.stored_bytes;
    return bytes;
  }

  // Also checks that every checkpoint can be read.
  Tick WidestGap(Tick from, Tick to, uint64_t segment = kSegment) {
    Tick widest = 0;
    for (Tick tick = from; tick <= to; tick += 10) {
      const Checkpoint found = cache->Find(segment, 0, tick).value();
      EXPECT_TRUE(found.state == Drifting(found.tick));
      widest = std::max(widest, tick + 10 - found.tick);
    }
    return widest;
  }

  uint64_t BytesOnDisk() {
    uint64_t bytes = 0;
    for (const auto& file : std::filesystem::directory_iterator(path)) {
      std::error_code gone;
      const uint64_t size = file.file_size(gone);
      if (!gone) bytes += size;
    }
    return bytes;
  }
};

TEST_F(CheckpointBudgetTest, ThinsNothingUntilFullAndThenATenth) {
  Record(0, 2990);
  const uint64_t full = cache->StoredBytes();
  cache->SetBudget(full);
  EXPECT_EQ(cache->StoredBytes(), full);
  EXPECT_EQ(ListedTicks().size(), 300);
  Record(3000, 3000);
  const uint64_t thinned = cache->StoredBytes();
  EXPECT_LE(thinned, full - full / 10);
  EXPECT_GT(thinned, full * 88 / 100);
  EXPECT_EQ(ListedBytes(), thinned);
}

TEST_F(CheckpointBudgetTest, HoldsAndStaysEvenOverAllSegmentsAsTheyGrow) {
  constexpr uint64_t kBudget = 400'000;
  cache->SetBudget(kBudget);
  for (const uint64_t segment : {1, 2}) {
    for (Tick tick = 0; tick < 4000; tick += 200) {
      Record(tick, tick + 190, segment);
      ASSERT_LE(cache->StoredBytes(), kBudget);
    }
  }
  EXPECT_EQ(ListedBytes(1) + ListedBytes(2), cache->StoredBytes());
  EXPECT_LE(WidestGap(0, 3990, 1), 80);
  EXPECT_LE(WidestGap(0, 3990, 2), 80);
}

TEST_F(CheckpointBudgetTest, PinsSurviveLongest) {
  Record(0, 5990);
  const uint64_t full = cache->StoredBytes();
  cache->SetPins(1, {{kSegment, 3000}});
  cache->SetPins(1, {{kSegment, 1234}});
  cache->SetPins(2, {{kSegment, 4570}});
  cache->SetBudget(full / 2);
  cache->StoredBytes();
  EXPECT_EQ(WidestGap(1180, 1280), 10);
  EXPECT_GT(WidestGap(2950, 3050), 10);
  cache->SetBudget(10'000);
  cache->StoredBytes();
  EXPECT_THAT(ListedTicks(), ElementsAre(1200, 1230, 4500, 4570));
  cache->SetBudget(100);
  EXPECT_EQ(cache->StoredBytes(), 0);
}

TEST_F(CheckpointBudgetTest, RefillsThinnedGapsOnlyNearPinsOrWithRoom) {
  Record(0, 5990);
  cache->SetBudget(cache->StoredBytes() / 3);
  const uint64_t thinned = cache->StoredBytes();
  const std::vector<Tick> kept = ListedTicks();
  Record(0, 5000);
  EXPECT_EQ(cache->StoredBytes(), thinned);
  EXPECT_EQ(ListedTicks(), kept);
  cache->SetPins(1, {{kSegment, 2050}});
  Record(2010, 2090);
  EXPECT_EQ(ListedBytes(), cache->StoredBytes());
  EXPECT_EQ(WidestGap(2010, 2090), 10);
  cache->SetBudget(thinned * 10);
  Record(0, 5990);
  EXPECT_EQ(ListedTicks().size(), 600);
}

TEST_F(CheckpointBudgetTest, CountsThroughRestartsErasuresAndDamage) {
  Record(0, 490);
  Record(0, 90, 1);
  Record(0, 90, 99);
  const uint64_t bytes = cache->StoredBytes();
  Reopen();
  EXPECT_EQ(cache->StoredBytes(), bytes);
  cache->EraseSegment(99);
  cache->Erase(kSegment, 100);
  cache->Put(kSegment, 250, "replaced");
  DamageRow(CheckpointEntryKey(kSegment, 310));
  EXPECT_EQ(cache->Find(kSegment, 0, 310).value().tick, 300);
  const uint64_t listed = ListedBytes() + ListedBytes(1);
  EXPECT_EQ(cache->StoredBytes(), listed);
  Reopen();
  EXPECT_EQ(cache->StoredBytes(), listed);
}

TEST_F(CheckpointBudgetTest, GivesTheSpaceBack) {
  constexpr uint64_t kBudget = 2'000'000;
  for (Tick tick = 0; tick < 100; ++tick) {
    cache->Put(kSegment, tick, RandomState(100'000, tick));
  }
  Reopen();
  EXPECT_GT(BytesOnDisk(), 10'000'000);
  cache->SetBudget(kBudget);
  EXPECT_GT(cache->StoredBytes(), kBudget * 8 / 10);
  cache.reset();
  EXPECT_LT(BytesOnDisk(), kBudget);
}

}  // namespace
}  // namespace retake
