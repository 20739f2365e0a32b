#ifndef TESTS_FAULTS_AUTHOR_H_
#define TESTS_FAULTS_AUTHOR_H_

#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim_server/game/dice.h"
#include "tests/faults/ledger.h"

namespace retake {

// One user at work in one session, who enters every call in a ledger. Each kind
// of work first enters the mode that it needs, and ends at its first error.
class Author {
 public:
  using Work = absl::Status (Author::*)();
  // What an error says about the call's effect.
  using Judge = std::function<Answer(const absl::Status&)>;

  // `number`, from 0 to 3, keeps the authors' names and places apart.
  Author(std::filesystem::path folder, std::string session, int number,
         Ledger& ledger, Judge judge);

  // Every kind but Begin, in an order in which none is refused.
  static const std::vector<Work>& Repertoire();

  // Has to follow a restart of the server.
  void Reconnect();
  const client::Client& client() const { return client_; }

  // Starts the session on a small map, unless it is there.
  absl::Status Begin();
  absl::Status EditScenario();
  absl::Status Intervene();
  absl::Status EditAndUndo();
  absl::Status Order();
  absl::Status OrderInPlay();
  absl::Status Run();
  absl::Status SeekBack();
  absl::Status Fork();
  absl::Status Accept();
  absl::Status Resimulate();
  absl::Status CheckImpact();
  absl::Status Mark();
  absl::Status Stop();
  // Makes a session, new or as a copy, or deletes the one that it made.
  absl::Status KeepGuest();

 private:
  std::string NewName() { return fmt::format("{}-{}", user_, ++names_); }
  absl::Status Enter(Deed deed, const absl::Status& status);
  absl::Status Enter(Deed deed, const client::Client::StatusResult& reply);
  absl::Status Mode(v1::Mode mode);
  Deed Additions(v1::Scope scope);
  absl::Status Transact(const Deed& deed);
  absl::Status GiveOrder();

  std::filesystem::path folder_;
  std::string session_;
  int number_;
  std::string user_;
  Ledger& ledger_;
  Judge judge_;
  client::Client client_;
  Dice dice_;
  int names_ = 0;
  int orders_ = 0;
  std::string guest_;
};

}  // namespace retake

#endif  // TESTS_FAULTS_AUTHOR_H_
