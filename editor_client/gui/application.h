#ifndef EDITOR_CLIENT_GUI_APPLICATION_H_
#define EDITOR_CLIENT_GUI_APPLICATION_H_

#include <QApplication>
#include <memory>

namespace retake::gui {

// Sets up Qt for the editor: its names, theme and OpenGL format. A debug
// context reports OpenGL's errors.
std::unique_ptr<QApplication> StartApplication(bool debug_context = false);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_APPLICATION_H_
