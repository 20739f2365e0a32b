#ifndef EDITOR_CLIENT_MODEL_TOOLS_CLIPBOARD_H_
#define EDITOR_CLIENT_MODEL_TOOLS_CLIPBOARD_H_

#include <optional>
#include <string>
#include <string_view>

#include "editor_client/model/tools/tool.h"

// Objects as text: a scenario file's "entities", but with every place and
// facing the map's, even under a parent.
namespace retake::tools {

// The selection, with its descendants.
std::string CopySelection(const Editor& editor);

// Adds copies round the pointer, or else round the middle of the view, and
// selects them.
void Paste(Editor& editor, std::string_view text,
           const std::optional<Pointer>& pointer);
// Adds copies beside the originals, and selects them.
void DuplicateSelection(Editor& editor);

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_CLIPBOARD_H_
