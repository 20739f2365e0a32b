#ifndef EDITOR_CLIENT_GUI_FORMS_CARD_LIST_H_
#define EDITOR_CLIENT_GUI_FORMS_CARD_LIST_H_

#include <string>

#include "editor_client/gui/forms/parts.h"
#include "editor_client/model/forms/schema.h"

namespace retake::gui {

// The message at `path` in a sentence, which opens into its form.
Fold* MakeCard(Form& form, const std::string& path,
               const model::SchemaType& type, const std::string& prefix = {});

// Gives a card its own buttons, in place of those that move it.
using CardButtons = std::function<void(Fold&, const std::string& path)>;

// A card for each element of the list at `path`. Without `buttons`, they can be
// added and reordered.
void AddCardList(Form& form, Rows& rows, const std::string& path,
                 const model::SchemaField& field,
                 const CardButtons& buttons = {});

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_CARD_LIST_H_
