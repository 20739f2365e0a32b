#ifndef EDITOR_CLIENT_MODEL_TOOLS_SELECTING_H_
#define EDITOR_CLIENT_MODEL_TOOLS_SELECTING_H_

#include <optional>

#include "editor_client/model/tools/objects.h"

// The ways of selecting that editing and playing share.
namespace retake::tools {

// With Shift, adds to the selection.
void SelectObjects(Editor& editor, const Objects& objects,
                   const Pointer& pointer, bool ghosts = false);
// With Shift, adds or removes the object. A double click takes all in view of
// its template and owner.
void SelectByClick(Editor& editor, const std::optional<Object>& object,
                   const Pointer& pointer, bool ghost = false);
void SelectAll(Editor& editor);

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_SELECTING_H_
