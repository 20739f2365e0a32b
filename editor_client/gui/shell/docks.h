#ifndef EDITOR_CLIENT_GUI_SHELL_DOCKS_H_
#define EDITOR_CLIENT_GUI_SHELL_DOCKS_H_

#include <QDockWidget>
#include <QMainWindow>
#include <map>
#include <vector>

namespace retake::gui {

// Where a panel starts out. Panels of one place share it as tabs.
enum class DockPlace {
  kLeftTop,
  kLeftBottom,
  kRightTop,
  kRightBottom,
  kBottom
};

// The panels round the viewport.
class Docks {
 public:
  explicit Docks(QMainWindow& bench) : bench_(bench) {}

  // `id` names it in the saved layout, and is the panel's object name.
  void Add(const QString& id, const QString& title, DockPlace place,
           QWidget* panel);
  // Opens it if need be, and brings it to the front of its tabs.
  void Raise(const QString& id) const;
  std::vector<QDockWidget*> all() const;

  // Puts every panel in its first place.
  void Arrange() const;

 private:
  QMainWindow& bench_;
  std::multimap<DockPlace, QDockWidget*> docks_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_SHELL_DOCKS_H_
