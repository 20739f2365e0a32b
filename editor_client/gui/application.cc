#include "editor_client/gui/application.h"

#include <QSurfaceFormat>
#include <array>
#include <clocale>

#include "editor_client/gui/shell/theme.h"

namespace retake::gui {

std::unique_ptr<QApplication> StartApplication(bool debug_context) {
  QSurfaceFormat format;
  format.setVersion(3, 3);
  format.setProfile(QSurfaceFormat::CoreProfile);
  format.setDepthBufferSize(24);
  format.setStencilBufferSize(8);
  format.setOption(QSurfaceFormat::DebugContext, debug_context);
  QSurfaceFormat::setDefaultFormat(format);

  // Qt keeps references to both.
  static int count = 1;
  static std::array<char, 14> name = {"retake-editor"};
  static std::array<char*, 2> arguments = {name.data(), nullptr};
  auto application = std::make_unique<QApplication>(count, arguments.data());
  // Qt takes the user's locale, whose decimal comma has no place in a file.
  std::setlocale(LC_NUMERIC, "C");
  QApplication::setOrganizationName("retake");
  QApplication::setApplicationName("editor");
  QApplication::setDesktopFileName("retake-editor");
  QApplication::setWindowIcon(
      LineIcon("<path d='M4.5 9A8 8 0 1 1 4 13M4 4v5h5'/><path d='M10 "
               "9v6l5-3z' fill='currentColor'/>",
               ink::kAccent));
  ApplyTheme();
  return application;
}

}  // namespace retake::gui
