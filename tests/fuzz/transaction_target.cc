// Transactions, in Protobuf's text format, and the command line's edit files.

#include <fstream>

#include "absl/strings/str_join.h"
#include "common/text.h"
#include "editor_client/cli/edits/edit_file.h"
#include "google/protobuf/text_format.h"
#include "sim_server/document/lint.h"
#include "sim_server/document/proposal.h"
#include "sim_server/game/advance.h"
#include "sim_server/game/describe.h"
#include "sim_server/game/random_inputs.h"
#include "sim_server/game/validation.h"
#include "tests/fuzz/exercise.h"
#include "tests/fuzz/rules.h"
#include "tests/fuzz/target.h"
#include "tests/fuzz/village.h"
#include "tests/support/temp_dir.h"

namespace retake::fuzz {
namespace {

using google::protobuf::TextFormat;

constexpr Tick kEditedAt = 8;

// The village as it was played before the edits.
struct Played {
  ReadLog reads;
  std::unique_ptr<World> world = VillageAt(kEditedAt, {.reads = &reads});
  v1::Scene scene = Need(world->Render(), "the village renders");
};

const Played& PlayedVillage() {
  static const Played kPlayed;
  return kPlayed;
}

bool IsEditFile(std::string_view input) { return !input.starts_with("edits"); }

std::vector<std::string> TransactionSeeds() {
  return ContentsOf("seeds/transaction");
}

std::string TransactionSample() {
  return VillageSample() + absl::StrJoin(TransactionSeeds(), "");
}

void MutateTransaction(std::string& input, Mutator& mutator) {
  Dice& dice = mutator.dice();
  v1::Transaction transaction;
  if (IsEditFile(input) || !TextFormat::ParseFromString(input, &transaction)) {
    return mutator.Text(input);
  }
  Edits& edits = *transaction.mutable_edits();
  if (edits.size() > 1 && dice.OneIn(3)) {
    edits.DeleteSubrange(dice.Below(edits.size()), 1);
  }
  if (edits.empty() || dice.OneIn(3)) {
    *edits.Add()->mutable_set() = RandomSet(mutator);
  } else if (dice.OneIn(4)) {
    *edits.Add()->mutable_world() =
        RandomInputs(BoundedGame().info(), VillageRevision(), dice.Next())
            .Edit(PlayedVillage().scene);
  } else if (v1::Edit& edit = edits[dice.Below(edits.size())]; edit.has_set()) {
    v1::Edit::Set& set = *edit.mutable_set();
    mutator.Text(dice.OneIn(3) ? *set.mutable_path() : *set.mutable_json());
  } else {
    mutator.Fields(edit);
  }
  if (dice.OneIn(4)) edits.SwapElements(0, edits.size() - 1);
  TextFormat::PrintToString(transaction, &input);
}

std::optional<v1::Transaction> ReadTransaction(const std::string& input) {
  v1::Transaction transaction;
  if (!IsEditFile(input)) {
    // The wire refuses text that is not UTF-8.
    if (!TextFormat::ParseFromString(input, &transaction) ||
        !transaction.ParseFromString(transaction.SerializeAsString())) {
      return std::nullopt;
    }
    return transaction;
  }
  const TempDir folder;
  std::ofstream(folder.path() / "edits") << input;
  auto file = cli::EditFile::Read(folder.path() / "edits");
  if (!Accepted(file)) return std::nullopt;
  Need(transaction.ParseFromString(file->transaction().SerializeAsString()),
       "a server can read an edit file's transaction");
  return transaction;
}

void NeedChangesLead(const RevisionPtr& from, const Changes& changes,
                     const Revision& to, const std::string& step) {
  Draft draft(from);
  for (const v1::Change& change : changes) {
    Need(draft.Fits(change), step + " fits, at " + change.path());
    Need(draft.Apply(change), step + " applies");
  }
  const RevisionPtr reached = draft.Current();
  if (reached->digest() == to.digest()) return;
  NeedSame(ToJson(reached->ToScenario()), ToJson(to.ToScenario()),
           step + " is exact");
  Need(false, step + " restores the digest");
}

// The promise: if nothing that was read has changed, the take is still valid.
void CheckValidity(const RevisionPtr& next) {
  const Revision& base = *VillageRevision();
  if (next->dynamic_digest() != base.dynamic_digest()) return;
  for (const auto& [key, tick] : PlayedVillage().reads) {
    if (next->DigestOf(key) != base.DigestOf(key)) return;
  }
  const auto world = Need(BoundedGame().Init(next, {}), "a revision starts");
  Need(Advance(*world, kEditedAt, VillageInputs()), "a valid take plays");
  Need(world->Hash() == PlayedVillage().world->Hash(),
       "a take that counts as valid replays alike");
}

void InterveneWith(const Edits& edits) {
  const auto world = Need(PlayedVillage().world->Clone(), "a world clones");
  bool intervened = false;
  for (const v1::Edit& edit : edits) {
    if (!edit.has_world() ||
        !Accepted(ValidateWorldEdit(edit.world(), *VillageRevision()))) {
      continue;
    }
    Need(world->Intervene(edit.world(), {}), "a valid intervention applies");
    intervened = true;
  }
  if (intervened) ExerciseWorld(*world, VillageRevision(), 2);
}

bool RunTransaction(const std::string& input) {
  const std::optional<v1::Transaction> transaction = ReadTransaction(input);
  if (!transaction) return false;
  for (const v1::Edit& edit : transaction->edits()) {
    Need(IsUtf8(Describe(edit)), "an edit's description is in UTF-8");
  }
  const uint64_t turn = HashBytes(input) % 4;
  if (turn == 0) InterveneWith(transaction->edits());
  const RevisionPtr& base = VillageRevision();
  const auto proposal = Propose(base, transaction->edits(), BoundedGame());
  if (!Accepted(proposal)) return false;

  const RevisionPtr& next = proposal->revision;
  NeedChangesLead(next, Inverse(proposal->changes), *base, "undoing");
  NeedChangesLead(base, proposal->changes, *next, "redoing");
  if (turn == 1) ExerciseFile(*next);
  if (turn == 2) NewlyDangling(*base, *next);
  CheckValidity(next);
  const auto world = Need(PlayedVillage().world->Clone(), "a world clones");
  Need(world->Patch(next), "a world takes a patch");
  ExerciseWorld(*world, next, 4);
  return true;
}

}  // namespace

Target TransactionTarget() {
  return {"transaction", TransactionSeeds, TransactionSample, MutateTransaction,
          RunTransaction};
}

}  // namespace retake::fuzz
