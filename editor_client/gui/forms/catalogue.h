#ifndef EDITOR_CLIENT_GUI_FORMS_CATALOGUE_H_
#define EDITOR_CLIENT_GUI_FORMS_CATALOGUE_H_

#include <functional>
#include <string>
#include <vector>

#include "editor_client/gui/forms/parts.h"
#include "editor_client/model/forms/schema.h"

namespace retake::gui {

// One of the scenario's maps.
struct Catalogue {
  std::string path;
  // What names its entries. Players have numbers, and the rest names.
  v1::Referent referent;
  // Shown while there are none.
  QString when_empty;
  // JSON for a new entry of that key.
  std::function<std::string(const std::string& key)> fresh;
  // The form of the entry at that path.
  std::function<void(Rows&, const std::string& path)> build;
  // Goes between the buttons and the form, in place of a list.
  QWidget* chooser = nullptr;
};

// A list to search, with buttons to add, duplicate and remove, over the form of
// the entry that is chosen.
void AddCatalogue(Form& form, Rows& rows, const Catalogue& catalogue);

// The key of the entry on show. Empty if there is none.
std::string ChosenIn(Form& form, const std::string& map_path);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_CATALOGUE_H_
