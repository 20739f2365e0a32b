#ifndef EDITOR_CLIENT_CLI_OUTPUT_NOTES_VIEW_H_
#define EDITOR_CLIENT_CLI_OUTPUT_NOTES_VIEW_H_

#include <string>

#include "editor_client/cli/output/output.h"
#include "retake/v1/session.pb.h"

namespace retake::cli {

// Null if there is none.
const v1::TakeSummary* CurrentTake(const v1::TakeList& list);

Output ShowNote(const v1::TakeSummary& take);
Output ShowExpectations(const v1::TakeSummary& take);
// Puts whichever of the two the take has after `output`.
void AppendNotes(const v1::TakeSummary& take, Output& output);

// The start of the note, for a table.
std::string NoteSummary(const v1::TakeSummary& take);

}  // namespace retake::cli

#endif  // EDITOR_CLIENT_CLI_OUTPUT_NOTES_VIEW_H_
