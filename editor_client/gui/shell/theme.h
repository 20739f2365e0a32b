#ifndef EDITOR_CLIENT_GUI_SHELL_THEME_H_
#define EDITOR_CLIENT_GUI_SHELL_THEME_H_

#include <QColor>
#include <QIcon>
#include <string_view>

namespace retake::gui {

// Colours, as 0xAARRGGBB.
namespace ink {
inline constexpr QRgb kWindow = 0xff23262b;
inline constexpr QRgb kWell = 0xff191b1f;
inline constexpr QRgb kRaised = 0xff31353c;
inline constexpr QRgb kLine = 0xff3d424b;
inline constexpr QRgb kText = 0xffe2e5ea;
inline constexpr QRgb kQuiet = 0xff9aa1ac;
inline constexpr QRgb kDisabled = 0xff60666f;
inline constexpr QRgb kAccent = 0xff4c9aff;
inline constexpr QRgb kValid = 0xff3fae6a;
inline constexpr QRgb kAcceptable = 0xffe0a63a;
inline constexpr QRgb kInvalid = 0xffe0564f;
}  // namespace ink

// Makes the application dark. A push button with the property "primary" stands
// out, and a label with the property "heading" is a section's title.
void ApplyTheme();

// An icon, sharp at any scale, from SVG elements on a grid of 24 by 24. They
// are stroked in `colour`, which fill="currentColor" also names.
QIcon LineIcon(std::string_view shapes, QRgb colour = ink::kText);

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_SHELL_THEME_H_
