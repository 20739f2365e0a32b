#include "sim_server/timeline/ranges.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "sim_server/game/describe.h"

namespace retake {
namespace {

constexpr int kMostReasons = 100;

v1::Reason MakeReason(std::string edit, std::string author = "") {
  v1::Reason reason;
  reason.set_edit(std::move(edit));
  reason.set_author(std::move(author));
  return reason;
}

// Gathers the edits behind the doubts of one range, each once.
class ReasonList {
 public:
  ReasonList(const Take& take, const Document& document)
      : take_(take), document_(document) {}

  void Add(const Stretch& stretch) {
    if (!stretch.chain) other_[0] = MakeReason("not simulated yet");
    for (const Doubt& doubt : stretch.doubts) {
      if (doubt.about_input()) {
        other_[doubt.input->id()] = ReasonForInput(doubt);
      } else if (explained_.emplace(doubt.revision, doubt.key).second) {
        AddRevisions(doubt);
      }
    }
  }

  void WriteTo(v1::Range& range) const {
    int omitted = 0;
    std::set<std::pair<std::string_view, std::string_view>> listed;
    for (const auto* reasons : {&foreign_, &revisions_, &other_}) {
      for (const auto& [order, reason] : *reasons) {
        // One edit can have changed several inputs.
        if (!listed.emplace(reason.edit(), reason.author()).second) continue;
        if (range.reasons_size() < kMostReasons) {
          *range.add_reasons() = reason;
        } else {
          ++omitted;
        }
      }
    }
    if (omitted > 0) {
      *range.add_reasons() = MakeReason(fmt::format("{} more edits", omitted));
    }
  }

 private:
  v1::Reason ReasonForInput(const Doubt& doubt) const {
    const v1::Input& input = *doubt.input;
    if (doubt.kind == Doubt::Kind::kInputAdded) {
      return MakeReason(Describe(input), input.author());
    }
    const auto known = take_.removals.find(input.id());
    return known != take_.removals.end()
               ? known->second
               : MakeReason("remove " + Describe(input));
  }

  void AddRevisions(const Doubt& doubt) {
    if (doubt.revision == kForeignRevision) {
      const std::string_view path = doubt.key.substr(
          0, std::min(doubt.key.find('!'), doubt.key.find(".*")));
      foreign_.emplace(foreign_.size(),
                       MakeReason(fmt::format(
                           "the replay's scenario differs in {}",
                           path == kAllStatics ? "its static data" : path)));
    }
    for (const auto* step : EditsBehind(doubt, document_)) {
      revisions_[step->number()] = step->reason();
    }
  }

  const Take& take_;
  const Document& document_;
  std::set<std::pair<uint64_t, std::string_view>> explained_;
  std::map<uint64_t, v1::Reason> foreign_;
  std::map<uint64_t, v1::Reason> revisions_;
  std::map<uint64_t, v1::Reason> other_;
};

}  // namespace

google::protobuf::RepeatedPtrField<v1::Range> RangesOf(
    const Survey& survey, const Take& take, const Document& document) {
  google::protobuf::RepeatedPtrField<v1::Range> ranges;
  const std::vector<Stretch>& stretches = survey.stretches();
  for (auto stretch = stretches.begin(); stretch != stretches.end();) {
    v1::Range& range = *ranges.Add();
    range.set_from(stretch->from);
    range.set_status(stretch->status);
    ReasonList reasons(take, document);
    for (; stretch != stretches.end() && stretch->status == range.status();
         ++stretch) {
      range.set_to(stretch->to);
      reasons.Add(*stretch);
    }
    reasons.WriteTo(range);
  }
  return ranges;
}

}  // namespace retake
