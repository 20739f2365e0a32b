#ifndef EDITOR_CLIENT_CLI_EDITS_EDIT_READER_H_
#define EDITOR_CLIENT_CLI_EDITS_EDIT_READER_H_

#include <nlohmann/json.hpp>
#include <string>

#include "absl/status/statusor.h"
#include "retake/v1/input.pb.h"

namespace retake::cli {

// An edit, and what its author calls the objects whose ids it still lacks.
struct WrittenEdit {
  v1::Edit edit;
  // The object that it changes or removes.
  std::string subject = {};
  // That object's new parent.
  std::string parent = {};
};

// Reads one element of an edit file's list.
absl::StatusOr<WrittenEdit> ReadEdit(const nlohmann::json& written);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_EDITS_EDIT_READER_H_
