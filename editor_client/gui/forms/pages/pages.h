#ifndef EDITOR_CLIENT_GUI_FORMS_PAGES_PAGES_H_
#define EDITOR_CLIENT_GUI_FORMS_PAGES_PAGES_H_

#include "editor_client/gui/forms/parts.h"

// The pages of the scenario's panel.
namespace retake::gui {

void AddInfoPage(Form& form, Rows& rows);
void AddPlayersPage(Form& form, Rows& rows);
void AddDiplomacyPage(Form& form, Rows& rows);
void AddTechPage(Form& form, Rows& rows);
void AddTemplatesPage(Form& form, Rows& rows);
void AddRegionsPage(Form& form, Rows& rows);
void AddTriggersPage(Form& form, Rows& rows);
void AddLightPage(Form& form, Rows& rows);
void AddMusicPage(Form& form, Rows& rows);
void AddCinematicsPage(Form& form, Rows& rows);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_PAGES_PAGES_H_
