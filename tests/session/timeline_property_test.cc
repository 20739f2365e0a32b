// Random sequences of commands on the real game and store, checked against a
// replay from the start. RETAKE_SEQUENCES sets how many run, and
// RETAKE_FIRST_SEED where they start.
#include <cstdlib>

#include "common/json/writer.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/remote/remote_game.h"
#include "sim_server/game/validation.h"
#include "sim_server/session/authoring.h"
#include "sim_server/session/long_work.h"
#include "sim_server/session/orders.h"
#include "sim_server/session/recording.h"
#include "sim_server/session/repair.h"
#include "sim_server/session/replays/exporting.h"
#include "sim_server/session/session_core.h"
#include "sim_server/session/transport.h"
#include "sim_server/session/undo.h"
#include "sim_server/session/views.h"
#include "sim_server/timeline/check.h"
#include "sim_server/timeline/course.h"
#include "sim_server/timeline/pruning.h"
#include "tests/session/repertoire.h"
#include "tests/session/rig.h"
#include "tests/support/process.h"

namespace retake {
namespace {

absl::Status Unhurried(Tick /*done*/, Tick /*total*/) {
  return absl::OkStatus();
}

class Sequence {
 public:
  Sequence(uint32_t seed, const FaultyGame& game, const Repertoire& repertoire,
           DataDirectory& data)
      : dice_(seed), game_(game), repertoire_(repertoire), data_(data) {
    Restart();
    released_ = Must(Admit(repertoire.scenario, game));
    Must(core_->Reopen(Parsed<v1::OpenRequest>(R"({"force": true})"),
                       {released_, std::nullopt}));
    Mode(v1::MODE_PAUSED);
  }

  // Says what went wrong, or nothing.
  std::string Play(int commands) {
    using Command = void (Sequence::*)();
    const std::vector<Command> choices = {
        &Sequence::Record,      &Sequence::Record,      &Sequence::Record,
        &Sequence::Order,       &Sequence::SeekAround,  &Sequence::SeekAround,
        &Sequence::EditStatics, &Sequence::EditStatics, &Sequence::EditWorld,
        &Sequence::EditWorld,   &Sequence::UndoOrRedo,  &Sequence::UndoOrRedo,
        &Sequence::Accept,      &Sequence::Resimulate,  &Sequence::Repair,
        &Sequence::ChangeTake,  &Sequence::SpoilCache,  &Sequence::Reload,
        &Sequence::Check,       &Sequence::Check,       &Sequence::Revise,
        &Sequence::PruneStates, &Sequence::JoinReplay,  &Sequence::PlayAgain};
    for (int i = 0; i < commands && failure_.empty(); ++i) {
      (this->*choices[Below(choices.size())])();
      Do([this](Workspace& space) { return CompareWithTruth(space); });
    }
    return failure_;
  }

 private:
  uint32_t Below(size_t limit) { return dice_.Below(limit); }
  bool Patches() const { return game_.info().abilities().patches(); }
  void Expect(bool holds, std::string_view what) {
    if (!holds && failure_.empty()) failure_ = what;
  }

  // Refusals are part of a random sequence. Other errors are faults.
  bool Do(const SessionCore::Command& command) {
    const absl::Status status =
        core_->Execute({}, Durability::kLogged, command);
    Expect(status.ok() || absl::IsFailedPrecondition(status) ||
               absl::IsAborted(status) || absl::IsNotFound(status),
           status.ToString());
    return status.ok();
  }

  void Mode(v1::Mode mode) {
    Do([mode](Workspace& space) { return EnterMode(space, mode); });
  }

  void Restart() {
    core_ = std::make_unique<SessionCore>("property", Always(game_),
                                          *data_.work, *data_.checkpoints);
  }

  std::string Statuses() {
    std::string statuses;
    Do([&](Workspace& space) {
      const Survey survey = space.timeline.SurveyOf(space.take());
      for (Tick tick = 0; tick <= space.take().end(); ++tick) {
        statuses += static_cast<char>('0' + survey.At(tick).status);
      }
      return absl::OkStatus();
    });
    return statuses;
  }

  // The hashes on screen at some ticks, which depend only on `salt`.
  std::vector<uint64_t> Screens(uint32_t salt) {
    std::vector<uint64_t> hashes;
    Do([&](Workspace& space) -> absl::Status {
      for (uint32_t i = 1; i <= 4; ++i) {
        const Tick tick = (salt * i) % (space.take().end() + 1);
        ASSIGN_OR_RETURN(const Shown shown,
                         space.timeline.Show(space.take(), tick));
        hashes.push_back(shown.hash);
      }
      return absl::OkStatus();
    });
    return hashes;
  }

  // Showing a tick may simulate it, so the statuses come second.
  std::pair<std::vector<uint64_t>, std::string> Looks(uint32_t salt) {
    return {Screens(salt), Statuses()};
  }

  void Record() {
    Do([this](Workspace& space) -> absl::Status {
      if (Below(3) > 0) RETURN_IF_ERROR(Seek(space, space.take().end()));
      ASSIGN_OR_RETURN(const Tick to, BeginRun(space, 1 + Below(60)));
      ASSIGN_OR_RETURN(const Outcome outcome,
                       RecordTowards(space, to, Deadline::max()));
      Pause(space);
      return outcome.game;
    });
  }

  void Order() {
    Mode(v1::MODE_PAUSED);
    Do([this](Workspace& space) {
      const std::optional<v1::Order> order = repertoire_.order(space, dice_);
      if (!order) return absl::OkStatus();
      v1::OrderRequest request;
      *request.mutable_order() = *order;
      return GiveOrder(space, request);
    });
  }

  void SeekAround() {
    Do([this](Workspace& space) {
      return Seek(space, Below(space.take().end() + 1));
    });
  }

  void Transact(const v1::Transaction& transaction) {
    Mode(v1::MODE_EDIT);
    Undoable([&](Workspace& space) {
      return retake::Transact(space, transaction).status();
    });
  }

  // Sometimes also checks that undo restores every status without simulating,
  // even after pruning.
  void Undoable(const SessionCore::Command& edit) {
    const std::string before = Statuses();
    bool changed = false;
    const bool done = Do([&](Workspace& space) {
      absl::Status status = edit(space);
      changed = space.journal.pending();
      return status;
    });
    if (!done || !changed || Below(3) > 0) return;
    Prune();
    const uint64_t stepped = game_.ticks_stepped;
    Expect(Do([](Workspace& space) { return Undo(space).status(); }),
           "undo failed");
    // Without Patch, looking at a tick makes it valid.
    Expect(Statuses() == before || (!Patches() && Statuses() > before),
           "undo turned the statuses " + before + " into " + Statuses());
    Expect(game_.ticks_stepped == stepped, "undo simulated");
    Do([](Workspace& space) { return Redo(space).status(); });
  }

  void EditStatics() {
    const auto& [path, choices] = dice_.Pick(repertoire_.statics);
    v1::Transaction transaction;
    v1::Edit::Set& set = *transaction.add_edits()->mutable_set();
    set.set_path(path);
    set.set_json(choices[Below(choices.size())]);
    Transact(transaction);
  }

  void EditWorld() {
    v1::Transaction transaction;
    Do([&](Workspace& space) {
      *transaction.add_edits()->mutable_world() =
          repertoire_.edit(space, dice_);
      return absl::OkStatus();
    });
    transaction.set_scope(Below(3) == 0 ? v1::SCOPE_SCENARIO : v1::SCOPE_NOW);
    Transact(transaction);
  }

  void UndoOrRedo() {
    Mode(v1::MODE_EDIT);
    Do([this](Workspace& space) {
      return (Below(3) == 0 ? Redo(space) : Undo(space)).status();
    });
  }

  void Accept() {
    Do(AcceptAll);
    Expect(Statuses().find('1') == std::string::npos, "accept left red ticks");
  }

  void Resimulate() {
    Do([](Workspace& space) {
      return Resimulation::OfDoubtful(space)
          .Continue(space, Deadline::max())
          .status();
    });
    Expect(Statuses().find_first_not_of('3') == std::string::npos,
           "re-simulation left doubtful ticks");
  }

  // The other answers to invalid states, and a re-simulation that is cancelled.
  void Repair() {
    Do([this](Workspace& space) -> absl::Status {
      const Tick from = Below(space.take().end() + 1);
      const uint32_t choice = Below(4);
      if (choice == 0) return ResimulateByHand(space, from);
      if (choice == 1) return ResimulateByHand(space, std::nullopt);
      ASSIGN_OR_RETURN(Resimulation work,
                       choice == 2 ? Resimulation::From(space, from)
                                   : Resimulation::OfDoubtful(space));
      return work
          .Continue(space, choice == 2 ? Deadline::max() : Deadline::min())
          .status();
    });
  }

  // Sometimes cancelled part of the way.
  void Check() {
    const uint32_t salt = Below(1000);
    const std::vector<uint64_t> before = Screens(salt);
    int pulses = Below(3) == 0 ? Below(4) : -1;
    Do([&](Workspace& space) -> absl::Status {
      ASSIGN_OR_RETURN(const auto take, Freeze(space, space.take()));
      const auto result = CheckTake(
          *take,
          [&](const Segment& segment, Tick last) {
            space.journal.Adopt(take->journal());
            space.timeline.Adopt(space.take(), segment, last);
            return absl::OkStatus();
          },
          [&](Tick /*done*/, Tick /*total*/) {
            return pulses-- == 0 ? Cancelled("overtaken") : absl::OkStatus();
          });
      if (absl::IsCancelled(result.status())) return absl::OkStatus();
      RETURN_IF_ERROR(result.status());
      const v1::ImpactReport& report = result->report;
      const auto valid = space.timeline.SurveyOf(space.take()).LastValid();
      Expect((valid ? *valid + 1 : 0) == (report.has_first_difference()
                                              ? report.first_difference()
                                              : take->end() + 1),
             "the check did not clear all that comes before the difference");
      return absl::OkStatus();
    });
    Expect(Screens(salt) == before, "the check changed the screen");
  }

  void Revise() {
    Mode(v1::MODE_EDIT);
    Undoable([this](Workspace& space) -> absl::Status {
      const auto inputs = space.take().inputs.all();
      if (inputs.empty()) return absl::OkStatus();
      const v1::Input& input = inputs[Below(inputs.size())];
      v1::ReviseRequest request;
      request.add_inputs(input.id());
      request.set_move_to(Below(space.take().end() + 1));
      if (Below(3) == 0) request.mutable_remove();
      const bool promotable =
          input.has_intervention() &&
          space.document.head()->parts().Find(
              EntityIdOf(input.intervention().add().uuid())) == nullptr;
      if (promotable && Below(2) == 0) request.mutable_promote();
      return ReviseInputs(space, request).status();
    });
  }

  void Prune() {
    Do([](Workspace& space) {
      retake::Prune(space.timeline, space.document, space.history);
      return absl::OkStatus();
    });
  }

  void PruneStates() {
    const uint32_t salt = Below(1000);
    const auto before = Looks(salt);
    Prune();
    Expect(Looks(salt) == before, "pruning changed the timeline");
  }

  void ChangeTake() {
    if (Below(4) == 0) {
      Mode(v1::MODE_DESIGN);
      return Mode(v1::MODE_PAUSED);
    }
    Do([this](Workspace& space) {
      const size_t takes = space.timeline.takes().all().size();
      return SwitchTake(space, fmt::format("take-{}", 1 + Below(takes)));
    });
  }

  // A player has made the current take's moves in an earlier scenario.
  void JoinReplay() {
    Do([this](Workspace& space) -> absl::Status {
      Replay replay;
      replay.inputs = RecordedBetween(space.take(), 0, space.take().end());
      replay.hashes.resize(space.take().end() + 1);
      Course run(space.shared_game, released_, space.journal,
                 space.checkpoints);
      RETURN_IF_ERROR(
          run.Lengthen(replay.end_tick(), replay.inputs, Unhurried));
      const Take& take = AddTakeOf(replay, "", space.timeline.takes());
      run.HandOver(take, kForeignRevision, space.timeline, space.journal);
      run.KeepCheckpoints();
      released_ = space.document.head();
      return ShowTake(space, take, 0);
    });
  }

  // As a reload does, here with the same build.
  void PlayAgain() {
    Do([this](Workspace& space) -> absl::Status {
      const auto rerun =
          Rerun::Under(space.shared_game, RerunSource(space, space.take()));
      ASSIGN_OR_RETURN(const v1::ImpactReport report, rerun->Run(Unhurried));
      Expect(!report.has_first_difference() && report.changes().empty(),
             "the same build played differently: " + report.ShortDebugString());
      rerun->HandOver(space.timeline, space.document, space.journal);
      rerun->KeepCheckpoints();
      return absl::OkStatus();
    });
  }

  // Deletes checkpoints, or swaps in a sound state from another segment.
  void SpoilCache() {
    const uint32_t salt = Below(1000);
    const std::vector<uint64_t> before = Screens(salt);
    const bool erase = Below(2) == 0;
    Do([&](Workspace& space) {
      std::optional<Checkpoint> stranger;
      for (const auto& [id, segment] : space.timeline.segments().all()) {
        if (erase) data_.checkpoints->EraseSegment(id);
        const auto own = data_.checkpoints->Find(id, 0, salt);
        if (stranger)
          data_.checkpoints->Put(id, stranger->tick, stranger->state);
        stranger = own;
      }
      space.timeline.Release();
      return absl::OkStatus();
    });
    Expect(Screens(salt) == before, "a seek depended on checkpoints");
  }

  void Reload() {
    const uint32_t salt = Below(1000);
    const auto before = Looks(salt);
    Restart();
    Expect(Looks(salt) == before, "a restart changed the timeline");
  }

  absl::Status CompareWithTruth(Workspace& space) {
    const Take& take = space.take();
    if (!Patches()) {
      Expect(StatusOf(space).tick_status() == v1::TICK_STATUS_VALID,
             "a game without Patch showed a doubtful state");
    }
    const std::optional<Tick> last = space.timeline.SurveyOf(take).LastValid();
    if (!last) return absl::OkStatus();
    const RevisionPtr today =
        Revision::From(space.document.head()->ToScenario());
    ASSIGN_OR_RETURN(const auto world, game_.Init(today, {}));
    const Tick sampled = Below(*last + 1);
    for (const Tick tick : {sampled, *last}) {
      RETURN_IF_ERROR(Advance(*world, tick, take.inputs.all()));
      ASSIGN_OR_RETURN(const auto truth, world->Clone());
      RETURN_IF_ERROR(ApplyInterventions(*truth, take.inputs.all()));
      ASSIGN_OR_RETURN(const Shown shown, space.timeline.Show(take, tick));
      Expect(shown.hash == Must(truth->Hash()),
             "a valid tick is not the true one");
    }
    return absl::OkStatus();
  }

  Dice dice_;
  const FaultyGame& game_;
  const Repertoire& repertoire_;
  DataDirectory& data_;
  std::unique_ptr<SessionCore> core_;
  // The scenario that players have.
  RevisionPtr released_;
  std::string failure_;
};

uint32_t Setting(const char* name, uint32_t otherwise) {
  const char* given = std::getenv(name);
  return given != nullptr ? std::stoi(given) : otherwise;
}

std::string FirstFailure(const FaultyGame& game, const Repertoire& repertoire,
                         uint32_t usual_count) {
  const uint32_t first = Setting("RETAKE_FIRST_SEED", 0);
  const uint32_t count = Setting("RETAKE_SEQUENCES", usual_count);
  constexpr uint32_t kSequencesPerStore = 50;
  constexpr int kCommands = 60;
  for (uint32_t seed = first; seed < first + count;) {
    const TempDir folder;
    DataDirectory data = Must(DataDirectory::Open(folder.path()));
    do {
      const std::string failure =
          Sequence(seed, game, repertoire, data).Play(kCommands);
      if (!failure.empty()) return fmt::format("seed {}: {}", seed, failure);
    } while (++seed < first + count && seed % kSequencesPerStore != 0);
  }
  return "";
}

FaultyGame InAnotherProcess(const std::string& command) {
  return FaultyGame(Must(StartGame({.text = command})));
}

TEST(TimelineProperty, HoldsForRandomSequences) {
  EXPECT_EQ(FirstFailure(FaultyGame(), Repertoire::OfSkirmish(), 100), "");
}

TEST(TimelineProperty, HoldsWithoutPatch) {
  FaultyGame game;
  game.described.mutable_abilities()->set_patches(false);
  EXPECT_EQ(FirstFailure(game, Repertoire::OfSkirmish(), 30), "");
}

TEST(TimelineInAnotherProcess, HoldsForTheBuiltInGame) {
  EXPECT_EQ(FirstFailure(InAnotherProcess(BuiltProgram("retake-game")),
                         Repertoire::OfSkirmish(), 8),
            "");
}

TEST(TimelineInAnotherProcess, HoldsForThePythonGame) {
  const FaultyGame game =
      InAnotherProcess(RETAKE_SOURCE_DIR "/docs/examples/tower_defence/run");
  EXPECT_EQ(FirstFailure(game, Repertoire::OfTowerDefence(game), 2), "");
}

TEST(TimelineInAnotherProcess, HoldsForAGameWithNoAbilities) {
  EXPECT_EQ(FirstFailure(InAnotherProcess(RETAKE_SOURCE_DIR
                                          "/docs/examples/minimal/run"),
                         Repertoire::OfWalkers(), 1),
            "");
}

TEST(TimelineProperty, CatchesAnUnloggedRead) {
  FaultyGame game;
  game.unlogged = "templates.spearman";
  EXPECT_THAT(FirstFailure(game, Repertoire::OfSkirmish(), 100),
              ::testing::HasSubstr("a valid tick is not the true one"));
}

}  // namespace
}  // namespace retake
