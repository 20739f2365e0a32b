#ifndef EDITOR_CLIENT_GUI_FORMS_FIELDS_NUMBER_FIELD_H_
#define EDITOR_CLIENT_GUI_FORMS_FIELDS_NUMBER_FIELD_H_

#include <QSlider>
#include <optional>

#include "editor_client/gui/forms/fields/text_fields.h"
#include "editor_client/model/forms/schema.h"

namespace retake::gui {

struct NumberStyle {
  model::Bounds bounds;
  // "ticks" are also shown, and can be typed, as a clock time.
  QString unit = {};
  // What no number means. Without this, one must be given.
  QString empty = {};
  bool zero_is_empty = false;
  // Where stepping and dragging start from, while it is empty.
  double when_empty = 0;
  // The range of a slider beside it.
  std::optional<model::Bounds> slider = {};
};

// A number to type, to step with Up and Down, or to drag by its label or unit.
class NumberField : public TextField {
 public:
  NumberField(Form& form, Binding binding, NumberStyle style);

  void SetLabel(QLabel& label) override;

 private:
  struct Drag {
    double from_x;
    double from_value;
    bool moved = false;
  };

  void Show(const QJsonValue& value) override;
  void Lock(bool locked) override;
  void Submit() override;
  void Abandon() override { drag_.reset(); }
  bool eventFilter(QObject* watched, QEvent* event) override;

  void DragBy(QWidget& grip);
  void Follow(const QWidget& grip, const QMouseEvent& mouse);
  std::optional<double> Parse(const QString& text) const;
  double Typed() const;
  double Step() const;
  double Within(double value) const;

  NumberStyle style_;
  QLabel* unit_;
  QSlider* slider_ = nullptr;
  std::optional<Drag> drag_;
};

}  // namespace retake::gui

#endif  // EDITOR_CLIENT_GUI_FORMS_FIELDS_NUMBER_FIELD_H_
