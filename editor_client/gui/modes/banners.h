#ifndef EDITOR_CLIENT_GUI_MODES_BANNERS_H_
#define EDITOR_CLIENT_GUI_MODES_BANNERS_H_

#include <QFrame>
#include <QTimer>
#include <QWidget>

#include "editor_client/gui/shell/shell.h"

namespace retake::gui {

class Banner;

// Messages that float over the top of the window's middle, so that none shifts
// what the designer is pointing at.
class Banners : public QWidget {
 public:
  // It floats over `stage`, and is centred on `middle` while that shows.
  Banners(Shell& shell, QWidget& stage, QWidget& middle);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void ShowSession(const model::Moment& before);
  void Remark(const QString& text, QRgb colour);
  void Place();

  const model::Editor& editor_;
  QWidget& middle_;
  Banner* outage_;
  Banner* failure_;
  Banner* notice_;
  Banner* remark_;
  QTimer fading_;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_MODES_BANNERS_H_
