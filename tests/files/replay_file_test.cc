#include "common/replay_file.h"

#include <gmock/gmock.h>
#include <zstd.h>

#include "common/blank_scenario.h"
#include "common/byte_order.h"
#include "common/hash.h"
#include "common/limits.h"
#include "common/replay_chunks.h"
#include "common/replay_writer.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

auto IsDamaged(const std::string& text) {
  return FailsWith(absl::StatusCode::kDataLoss, text);
}

v1::Input StopOrder(uint64_t id, Tick tick) {
  v1::Input input;
  input.set_id(id);
  input.set_tick(tick);
  input.mutable_order()->mutable_stop();
  return input;
}

// Three chunks of ticks, with inputs on both sides of their borders.
Replay SampleReplay() {
  Replay replay;
  replay.header.mutable_rules()->set_tick_ms(100);
  replay.header.set_take("take 1");
  for (Tick tick = 0; tick <= 1200; ++tick) replay.hashes.push_back(tick % 7);
  replay.inputs = {StopOrder(5, 0), StopOrder(2, 599), StopOrder(1, 600),
                   StopOrder(3, 600), StopOrder(4, 1200)};
  return replay;
}

std::string FileStart() {
  v1::ReplayChunk chunk;
  *chunk.mutable_header() = SampleReplay().header;
  return ReplayPreamble() + Must(EncodeReplayChunk(chunk));
}

std::string TicksChunk(Tick first, int count,
                       const std::vector<v1::Input>& inputs = {}) {
  v1::ReplayChunk chunk;
  chunk.mutable_ticks()->set_first_tick(first);
  chunk.mutable_ticks()->mutable_hashes()->Resize(count, 0);
  chunk.mutable_ticks()->mutable_inputs()->Add(inputs.begin(), inputs.end());
  return Must(EncodeReplayChunk(chunk));
}

std::string EndChunk(Tick end) {
  v1::ReplayChunk chunk;
  chunk.mutable_end()->set_end_tick(end);
  return Must(EncodeReplayChunk(chunk));
}

// Follows the grammar in docs/replays.md, with any content and stated size.
std::string ForgedChunk(const std::string& raw, size_t stated_size) {
  std::string frame(ZSTD_compressBound(raw.size()), '\0');
  frame.resize(
      ZSTD_compress(frame.data(), frame.size(), raw.data(), raw.size(), 1));
  std::string head;
  AppendBigEndian<uint32_t>(frame.size(), head);
  AppendBigEndian<uint32_t>(stated_size, head);
  AppendBigEndian(HashBytes(frame), head);
  AppendBigEndian<uint32_t>(HashBytes(head), head);
  return head + frame;
}

TEST(ReplayFileTest, ReadsBackWhatWasWritten) {
  Replay replay = SampleReplay();
  *replay.header.mutable_scenario() = Must(BlankScenario(4, 2));
  const std::string file = Must(SerializeReplay(replay));
  EXPECT_TRUE(file.starts_with(std::string("\x89RETAKE\n\0\0\0\1", 12)));
  const Replay read = Must(ParseReplay(file));
  EXPECT_FALSE(read.cut_short);
  EXPECT_EQ(read.hashes, replay.hashes);
  EXPECT_EQ(read.header.scenario().uuid(), replay.header.scenario().uuid());
  ASSERT_EQ(read.inputs.size(), replay.inputs.size());
  for (size_t i = 0; i < read.inputs.size(); ++i) {
    EXPECT_EQ(read.inputs[i].DebugString(), replay.inputs[i].DebugString());
  }
}

TEST(ReplayFileTest, EqualReplaysGiveEqualBytes) {
  Replay up = SampleReplay();
  Replay down = SampleReplay();
  for (int i = 0; i <= 100; ++i) {
    (*up.header.mutable_scenario()->mutable_entities())[std::to_string(i)];
    (*down.header.mutable_scenario()
          ->mutable_entities())[std::to_string(100 - i)];
  }
  EXPECT_TRUE(Must(SerializeReplay(up)) == Must(SerializeReplay(down)));
}

TEST(ReplayFileTest, ACutAnywhereOpensToTheLastWholeChunk) {
  const std::string file = Must(SerializeReplay(SampleReplay()));
  std::map<Tick, size_t> inputs_by_end;
  for (size_t size = 1; size < file.size(); ++size) {
    const absl::StatusOr<Replay> cut = ParseReplay(file.substr(0, size));
    if (inputs_by_end.empty() && !cut.ok()) {
      EXPECT_THAT(cut, IsDamaged(fmt::format("cut short at byte {},", size)));
      continue;
    }
    EXPECT_TRUE(Must(cut).cut_short);
    inputs_by_end[cut->end_tick()] = cut->inputs.size();
  }
  std::map<Tick, size_t> expected = {{1200, 5}};
  for (Tick end = 99; end < 1200; end += 100) {
    expected[end] = end < 599 ? 1 : end == 599 ? 2 : 4;
  }
  EXPECT_EQ(inputs_by_end, expected);
}

TEST(ReplayFileTest, ACutFileStaysCutWhenZeroFilledOrWrittenAgain) {
  const Replay cut = Must(
      ParseReplay(FileStart() + TicksChunk(0, 5) + std::string(4096, '\0')));
  EXPECT_EQ(cut.end_tick(), 4);
  EXPECT_TRUE(Must(ParseReplay(Must(SerializeReplay(cut)))).cut_short);
}

TEST(ReplayFileTest, AFlippedByteAnywhereIsDamageAndNotACut) {
  const std::string file = Must(SerializeReplay(SampleReplay()));
  for (size_t at = 0; at < file.size(); ++at) {
    std::string flipped = file;
    flipped[at] ^= 0x40;
    EXPECT_TRUE(LooksLikeReplay(flipped));
    EXPECT_THAT(ParseReplay(flipped), IsDamaged("is damaged")) << at;
  }
  EXPECT_THAT(
      ParseReplay(FileStart() + std::string(40, 'x')),
      IsDamaged(fmt::format("chunk 2 at byte {}:", FileStart().size())));
}

TEST(ReplayFileTest, TellsEmptyForeignAndNewerFilesApart) {
  EXPECT_THAT(ParseReplay(""), IsBadInput("is empty"));
  EXPECT_THAT(ParseReplay("{\"retake_scenario\": 1}"),
              IsBadInput("not a Retake replay"));
  EXPECT_THAT(ParseReplay(ReplayPreamble(2)), IsBadInput("newer format 2"));
  EXPECT_FALSE(LooksLikeReplay(""));
  EXPECT_FALSE(LooksLikeReplay("\x89PNG\r\n\x1a\n"));
}

TEST(ReplayFileTest, RefusesBombs) {
  // Under the limit alone, and over it together with the header.
  EXPECT_THAT(ParseReplay(FileStart() + ForgedChunk("", kMaxFileBytes - 1)),
              IsBadInput("more than the limit of 512 MiB"));
  EXPECT_THAT(
      ParseReplay(FileStart() + ForgedChunk(std::string(1 << 20, 0), 9)),
      IsBadInput("does not unpack to the 9 bytes"));
  std::string empty_ends("\x1a\0", 2);
  while (empty_ends.size() / 2 < kMaxReplayParts) empty_ends += empty_ends;
  EXPECT_THAT(
      ParseReplay(FileStart() + ForgedChunk(empty_ends, empty_ends.size())),
      IsBadInput("8000000 records"));
}

TEST(ReplayFileTest, HoldsExactly24Hours) {
  const std::string day = FileStart() + TicksChunk(0, 864'001);
  EXPECT_EQ(Must(ParseReplay(day)).end_tick(), 864'000);
  EXPECT_THAT(ParseReplay(day + TicksChunk(864'001, 1)),
              IsBadInput("tick 864001 is past the limit of 24 hours"));
}

TEST(ReplayFileTest, NamesWhatIsOutOfPlace) {
  const std::string start = FileStart() + TicksChunk(0, 5);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {ReplayPreamble() + TicksChunk(0, 1), "must start with its header"},
      {start + FileStart().substr(16), "second header"},
      {start + TicksChunk(6, 1), "expected tick 5, found tick 6"},
      {start + TicksChunk(5, 0), "no hashes"},
      {start + TicksChunk(5, 2, {StopOrder(1, 6), StopOrder(2, 5)}),
       "input 2 at tick 5 follows input 1 at tick 6"},
      {start + TicksChunk(5, 2, {StopOrder(1, 5), StopOrder(1, 5)}),
       "inputs are out of order"},
      {start + TicksChunk(5, 2, {StopOrder(1, 3)}),
       "outside the chunk's ticks"},
      {start + EndChunk(5), "the end mark says tick 5"},
      {start + EndChunk(4) + "xy", "2 more bytes follow"},
      {start + ForgedChunk("\x0a\x7f", 2), "malformed"},
  };
  for (const auto& [file, message] : cases) {
    EXPECT_THAT(ParseReplay(file), IsBadInput(message));
  }
}

TEST(ReplayFileTest, AFileBeingWrittenOpensWithItsLateOrdersAndNewestNotes) {
  ReplayWriter writer = Must(ReplayWriter::Begin(SampleReplay().header));
  Must(writer.AddTicks(std::vector<uint64_t>{7, 8}, {}));
  Must(writer.AddTicks({}, std::vector{StopOrder(1, 1)}));
  for (const char* note : {"first", "second"}) {
    v1::ReplayNotes notes;
    notes.set_note(note);
    Must(writer.AddNotes(notes));
  }
  const std::string so_far = writer.TakeBytes();
  const Replay growing = Must(ParseReplay(so_far));
  EXPECT_TRUE(growing.cut_short);
  EXPECT_EQ(growing.end_tick(), 1);
  EXPECT_EQ(growing.inputs.size(), 1);
  EXPECT_EQ(growing.header.note(), "second");

  Must(writer.End());
  EXPECT_FALSE(Must(ParseReplay(so_far + writer.TakeBytes())).cut_short);
}

TEST(ReplayFileTest, AnInterventionCannotFollowTheHashThatItChanges) {
  v1::Input late = StopOrder(1, 4);
  late.mutable_intervention();
  EXPECT_THAT(
      ParseReplay(FileStart() + TicksChunk(0, 5) + TicksChunk(5, 1, {late})),
      IsBadInput("outside the chunk's ticks"));
}

TEST(ReplayFileTest, SkipsChunksOfAnUnknownKind) {
  const std::string file = FileStart() + TicksChunk(0, 5) +
                           ForgedChunk("\x7a\x01x", 3) + EndChunk(4);
  EXPECT_FALSE(Must(ParseReplay(file)).cut_short);
}

TEST(ReplayFileTest, RefusesToWriteWhatCouldNotBeRead) {
  Replay replay = SampleReplay();
  replay.inputs.push_back(StopOrder(9, 1201));
  EXPECT_THAT(SerializeReplay(replay), IsBadInput("input 9 at tick 1201"));
  replay.header.mutable_rules()->set_tick_ms(0);
  EXPECT_THAT(SerializeReplay(replay), IsBadInput("no tick length"));
}

}  // namespace
}  // namespace retake
