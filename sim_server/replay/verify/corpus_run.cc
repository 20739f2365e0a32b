#include "sim_server/replay/verify/corpus_run.h"

#include <map>
#include <memory>
#include <utility>

#include "common/exit_code.h"
#include "common/files.h"
#include "common/status.h"
#include "common/text.h"
#include "sim_server/replay/reports/outcomes.h"

namespace retake {
namespace {

class CorpusRunner {
 public:
  CorpusRunner(std::span<const std::filesystem::path> files,
               const CorpusRun& run)
      : files_(files), run_(run), pool_(run.children) {}

  absl::StatusOr<v1::Verdicts> Run() {
    OpenMore();
    RETURN_IF_ERROR(pool_.Drain([this] { run_.progressed(Progress()); }));
    report_.set_ok(ExitCodeOfReport(report_) == kExitDone);
    return std::move(report_);
  }

 private:
  // An open replay always has a job, so this many keep every core busy.
  void OpenMore() {
    while (next_ < files_.size() && open_.size() < pool_.jobs()) Open(next_++);
  }

  void Open(size_t index) {
    absl::StatusOr<std::string> bytes = ReadFile(files_[index]);
    if (!bytes.ok()) {
      v1::Verdict verdict;
      SetOutcome(verdict, v1::OUTCOME_UNREADABLE, MessageOf(bytes.status()));
      return Record(index, std::move(verdict));
    }
    open_[index] =
        std::make_unique<ReplayJobs>(*std::move(bytes), run_.make_game, pool_);
    ReplayJobs& jobs = *open_[index];
    const ReplayJobs::Done close = [this, index](v1::Verdict verdict) {
      Close(index, std::move(verdict));
    };
    jobs.ReadLayout([this, &jobs, close] { run_.check(jobs, close); }, close);
  }

  void Close(size_t index, v1::Verdict verdict) {
    closing_ = std::move(open_.extract(index).mapped());
    closing_->Complete(verdict);
    Record(index, std::move(verdict));
    OpenMore();
  }

  void Record(size_t index, v1::Verdict verdict) {
    const std::string& name = files_[index].native();
    verdict.set_file(IsUtf8(name) ? name : Printable(name));
    early_[index] = std::move(verdict);
    while (auto due = early_.extract(report_.replays_size())) {
      run_.decided(due.mapped());
      *report_.add_replays() = std::move(due.mapped());
    }
  }

  double Progress() const {
    auto done = static_cast<double>(next_ - open_.size());
    for (const auto& [index, jobs] : open_) done += jobs->Progress();
    return done / static_cast<double>(files_.size());
  }

  std::span<const std::filesystem::path> files_;
  const CorpusRun& run_;
  ChildPool pool_;
  size_t next_ = 0;
  std::map<size_t, std::unique_ptr<ReplayJobs>> open_;
  // The last to be decided, which outlives the call that it decided in.
  std::unique_ptr<ReplayJobs> closing_;
  // Verdicts that wait for those of earlier files.
  std::map<size_t, v1::Verdict> early_;
  v1::Verdicts report_;
};

}  // namespace

absl::StatusOr<v1::Verdicts> CheckCorpus(
    std::span<const std::filesystem::path> files, const CorpusRun& run) {
  return CorpusRunner(files, run).Run();
}

}  // namespace retake
