#ifndef EDITOR_CLIENT_CLI_EDITS_EDIT_FILE_H_
#define EDITOR_CLIENT_CLI_EDITS_EDIT_FILE_H_

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "editor_client/client/client.h"

namespace retake::cli {

// A transaction as a person or a script writes it. Errors name the file, and
// the line and number of the edit.
class EditFile {
 public:
  // "-" is standard input.
  static absl::StatusOr<EditFile> Read(const std::string& path);

  // Turns what the file calls objects into ids. An edit can name an object that
  // an earlier one adds.
  absl::Status Resolve(const client::Client& server);

  v1::Transaction& transaction() { return transaction_; }

  // Says where in the file the edit is that the server refused, given that the
  // server counts `earlier` edits before the file's first.
  absl::Status Locate(const absl::Status& refusal, size_t earlier = 0) const;

 private:
  struct Origin {
    size_t line;
    std::string subject;
    std::string parent;
  };

  absl::Status Parse(const std::string& bytes);
  std::string PlaceOf(size_t edit) const;

  std::string name_;
  v1::Transaction transaction_;
  // One for each edit.
  std::vector<Origin> origins_;
};

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_EDITS_EDIT_FILE_H_
