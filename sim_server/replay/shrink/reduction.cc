#include "sim_server/replay/shrink/reduction.h"

#include <algorithm>
#include <bit>
#include <span>

#include "common/status.h"

namespace retake {
namespace {

// A list within a recording, from which runs of items can be taken.
struct ShrinkableList {
  std::function<size_t(const TrialInputs&)> size;
  std::function<void(TrialInputs&, int from, int to)> erase;
  bool may_be_empty = false;
};

class Reduction {
 public:
  explicit Reduction(Trials& trials) : trials_(trials) {}

  absl::Status Run() {
    do {
      progressed_ = false;
      RETURN_IF_ERROR(DropInputs());
      // Whole inputs go first: the other steps cost trials for each one left.
      for (size_t i = 0; i < inputs().size(); ++i) {
        RETURN_IF_ERROR(DropEntities(i));
      }
      for (size_t i = 0; i < inputs().size(); ++i) {
        RETURN_IF_ERROR(ShortenWaitBefore(i));
      }
    } while (progressed_ && !trials_.out_of_time());
    return absl::OkStatus();
  }

 private:
  const TrialInputs& inputs() const { return trials_.best().inputs; }

  absl::StatusOr<std::optional<size_t>> Adopt(const Trials::Batch& batch) {
    ASSIGN_OR_RETURN(const auto winner, trials_.Adopt(batch));
    progressed_ |= winner.has_value();
    return winner;
  }

  absl::Status DropInputs() {
    return Sift({.size = [](const TrialInputs& all) { return all.size(); },
                 .erase =
                     [](TrialInputs& all, int from, int to) {
                       all.erase(all.begin() + from, all.begin() + to);
                     },
                 .may_be_empty = true});
  }

  absl::Status DropEntities(size_t order) {
    return Sift(
        {.size = [order](const TrialInputs& all) -> size_t {
           return order < all.size() ? all[order].order().entities_size() : 0;
         },
         .erase =
             [order](TrialInputs& all, int from, int to) {
               auto& ids = *all[order].mutable_order()->mutable_entities();
               ids.erase(ids.begin() + from, ids.begin() + to);
             }});
  }

  // Delta debugging: tries without the whole, each half, each quarter...
  absl::Status Sift(const ShrinkableList& list) {
    for (size_t width = list.size(inputs()); width > 0;) {
      RETURN_IF_ERROR(DropRuns(list, width));
      if (width == 1) break;
      width = (std::min(width, list.size(inputs())) + 1) / 2;
    }
    return absl::OkStatus();
  }

  absl::Status DropRuns(const ShrinkableList& list, size_t width) {
    for (size_t from = 0;;) {
      const size_t size = list.size(inputs());
      if (from >= size || (width >= size && !list.may_be_empty)) break;
      const auto without = [&](size_t number) {
        const size_t start = from + number * width;
        TrialInputs rest = inputs();
        list.erase(rest, static_cast<int>(start),
                   static_cast<int>(std::min(start + width, size)));
        return rest;
      };
      ASSIGN_OR_RETURN(
          const auto winner,
          Adopt({.count = (size - from + width - 1) / width, .make = without}));
      if (!winner) break;
      from += *winner * width;
    }
    return absl::OkStatus();
  }

  // Inputs of different ticks stay so, which keeps them in order.
  Tick WaitBefore(size_t input) const {
    if (input >= inputs().size()) return 0;
    const Tick earliest = input == 0 ? 0 : inputs()[input - 1].tick() + 1;
    return inputs()[input].tick() - std::min(earliest, inputs()[input].tick());
  }

  // Brings an input forward, with all that follow: by the whole wait, or else
  // by falling powers of two.
  absl::Status ShortenWaitBefore(size_t input) {
    for (Tick most = WaitBefore(input); most > 0;) {
      std::vector<Tick> cuts = {most};
      for (Tick cut = std::bit_floor(most - 1); cut > 0; cut /= 2) {
        cuts.push_back(cut);
      }
      const auto hastened = [&](size_t number) {
        TrialInputs all = inputs();
        for (v1::Input& later : std::span(all).subspan(input)) {
          later.set_tick(later.tick() - cuts[number]);
        }
        return all;
      };
      ASSIGN_OR_RETURN(
          const auto winner,
          Adopt({.count = cuts.size(), .make = hastened, .sooner = true}));
      if (!winner) break;
      most = std::min(cuts[*winner] / 2, WaitBefore(input));
    }
    return absl::OkStatus();
  }

  Trials& trials_;
  bool progressed_ = false;
};

}  // namespace

absl::Status Reduce(Trials& trials) { return Reduction(trials).Run(); }

}  // namespace retake
