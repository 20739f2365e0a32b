#include <string>
#include <utility>

#include "common/status.h"
#include "editor_client/cli/commands/topics.h"
#include "editor_client/cli/output/notes_view.h"

namespace retake::cli {
namespace {

// Makes the change, if `changes`, and shows how the current take then stands.
Result ChangeAndShowNotes(v1::NotesRequest request, bool changes,
                          Context& context,
                          Output (*show)(const v1::TakeSummary&)) {
  ASSIGN_OR_RETURN(const auto server, context.Connect());
  ASSIGN_OR_RETURN(
      const v1::TakeList takes,
      changes ? server.SetNotes(std::move(request)) : server.ListTakes());
  const v1::TakeSummary* take = CurrentTake(takes);
  if (take == nullptr) {
    return Refused(
        "there is no take yet; start a test first (`retake mode paused`)");
  }
  return show(*take);
}

Result SetOrShowNote(const Arguments& arguments, Context& context) {
  if (arguments.Has("TEXT") && arguments.Has("--remove")) {
    return BadInput("give either a TEXT or --remove");
  }
  v1::NotesRequest request;
  request.set_note(arguments.Text("TEXT"));
  return ChangeAndShowNotes(std::move(request),
                            arguments.Has("TEXT") || arguments.Has("--remove"),
                            context, ShowNote);
}

Result ChangeOrListExpectations(const Arguments& arguments, Context& context) {
  v1::NotesRequest request;
  if (!arguments.Has("--remove")) {
    request.add_add_expectations(arguments.Text("TEXT"));
  } else if (arguments.Has("TEXT")) {
    request.add_remove_expectations(arguments.Text("TEXT"));
  } else {
    return BadInput(
        "--remove needs the TEXT of an expectation; `retake expect` lists "
        "them");
  }
  return ChangeAndShowNotes(std::move(request), arguments.Has("TEXT"), context,
                            ShowExpectations);
}

}  // namespace

Topic NoteCommands() {
  return {"Takes",
          {
              {"note",
               "Show or set the take's note, which its replay carries",
               {Optional(Positional("TEXT", "The new note")),
                Flag("--remove", "Remove the note")},
               SetOrShowNote},
              {"expect",
               "List or add what should hold in the take, for `retake-replay` "
               "to check",
               {Optional(Positional("TEXT", "An expectation")),
                Flag("--remove", "Remove that expectation")},
               ChangeOrListExpectations},
          }};
}

}  // namespace retake::cli
