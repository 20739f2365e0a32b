#include "editor_client/gui/viewport/tools_panel.h"

#include <QCheckBox>
#include <QDoubleSpinBox>
#include <QGridLayout>
#include <QPushButton>
#include <QSlider>
#include <algorithm>
#include <array>

#include "common/json/writer.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/viewport/side_chooser.h"
#include "editor_client/gui/viewport/template_palette.h"
#include "editor_client/model/editing.h"

namespace retake::gui {
namespace {

constexpr std::array<QRgb, v1::Ground_ARRAYSIZE> kGroundSwatches = {
    0x729a4d, 0x99805a, 0xd6bf8a, 0x86817a, 0xdde2e6,
    0x466b35, 0xb5a67e, 0x6e6144, 0xe0521c};

QWidget* SideBySide(std::initializer_list<QWidget*> parts) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  for (QWidget* part : parts) layout->addWidget(part);
  return row;
}

QLabel* OptionTitle(const QString& text) {
  QLabel* label = HintLabel(text);
  label->setWordWrap(false);
  label->setFixedWidth(label->fontMetrics().horizontalAdvance("Strength "));
  return label;
}

QWidget* WaterButton(model::Editor& editor) {
  auto* button = new QPushButton("Water level…");
  button->setAccessibleName("water-level");
  button->setToolTip("Show the water level in the Scenario panel");
  button->setFocusPolicy(Qt::TabFocus);
  button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  QObject::connect(button, &QPushButton::clicked, button, [&editor] {
    editor.reveal_asked.Emit("terrain.water_level");
  });
  return button;
}

}  // namespace

ToolsPanel::ToolsPanel(Shell& shell, tools::ToolOptions& options)
    : shell_(shell),
      options_(options),
      column_(new QVBoxLayout(this)),
      scope_(ScopeSwitch()) {
  using enum tools::ToolKind;
  column_->setContentsMargins(5, 5, 5, 5);
  column_->setSpacing(5);
  column_->addWidget(ToolButtons());
  column_->addWidget(scope_);
  AddOption(GridRow(), {kSelect, kPlace, kRegion});
  AddOption(SliderRow("Radius", options.radius, tools::kLeastRadius,
                      tools::kMostRadius, " m"),
            {kScatter, kRaise, kLower, kFlatten, kSmooth, kPaint});
  AddOption(SliderRow("Strength", options.strength, 1, 100, " %"),
            {kRaise, kLower});
  QWidget* density = SliderRow("Density", options.density, 1, 60, "");
  density->setToolTip("Objects to a square of 20 by 20 m");
  AddOption(density, {kScatter});
  AddOption(Switch("Random facing", options.random_facing), {kScatter});
  AddOption(Switch("Round, not rectangular", options.round_region), {kRegion});
  AddOption(Swatches(), {kPaint});
  AddOption(WaterButton(shell.editor),
            {kRaise, kLower, kFlatten, kSmooth, kPaint});
  auto* owner =
      new SideChooser(shell.editor, options.owner, /*with_nature=*/true);
  owner->setObjectName("owner");
  AddOption(SideBySide({OptionTitle("Owner"), owner}),
            {kSelect, kPlace, kScatter});
  auto* templates = new TemplatePalette(shell.editor, options);
  // It takes whatever room the tool's options leave.
  templates->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
  column_->addWidget(templates, 1);

  options.tool.changed.Subscribe(subscriptions_, [this] { ShowOptions(); });
  shell.editor.session.changed.Subscribe(
      subscriptions_, [this](const model::Moment& /*before*/) {
        const model::SessionView& session = shell_.editor.session;
        setEnabled(session.Allows(v1::ACTION_EDIT));
        scope_->setVisible(session.status().mode() == v1::MODE_EDIT);
      });
  ShowOptions();
}

QWidget* ToolsPanel::ScopeSwitch() {
  const auto button = [this](std::string_view id) {
    QToolButton* half = shell_.actions.Button(id, Qt::ToolButtonTextOnly);
    half->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    return half;
  };
  return SideBySide({button("scope.scenario"), button("scope.now")});
}

QWidget* ToolsPanel::ToolButtons() {
  QWidget* row = SideBySide({});
  row->layout()->setSpacing(0);
  for (const Actions::Entry& entry : shell_.actions.all()) {
    if (!entry.command.id.starts_with("tool.")) continue;
    QToolButton* button = shell_.actions.Button(entry.command.id);
    button->setFixedSize(28, 28);
    row->layout()->addWidget(button);
  }
  return row;
}

QWidget* ToolsPanel::GridRow() {
  model::Editor& editor = shell_.editor;
  auto* spacing = new QDoubleSpinBox;
  spacing->setObjectName("grid-spacing");
  spacing->setToolTip("Distance between grid lines");
  spacing->setRange(0, 1000);
  spacing->setSuffix(" m");
  spacing->setSpecialValueText("No grid");
  spacing->setKeyboardTracking(false);
  const auto show = [spacing, &editor] {
    const QSignalBlocker quiet(spacing);
    spacing->setValue(editor.outline.settings().editor().grid_spacing());
  };
  editor.outline.settings_changed.Subscribe(subscriptions_, show);
  editor.interrupted.Subscribe(subscriptions_, show);
  connect(
      spacing, &QDoubleSpinBox::valueChanged, this, [&editor](double metres) {
        model::Transact(
            editor, "set the grid's spacing",
            {model::SetEdit("editor.grid_spacing", fmt::to_string(metres))});
      });
  QToolButton* snap =
      shell_.actions.Button("grid.snap", Qt::ToolButtonTextBesideIcon);
  snap->setIconSize({16, 16});
  return SideBySide({snap, spacing});
}

QWidget* ToolsPanel::SliderRow(const QString& title,
                               model::Setting<double>& value, int least,
                               int most, const QString& unit) {
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setObjectName("brush-" + title.toLower());
  slider->setAccessibleName(title);
  slider->setFocusPolicy(Qt::TabFocus);
  slider->setRange(least, most);
  QLabel* figure = PlainLabel();
  figure->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  figure->setFixedWidth(fontMetrics().horizontalAdvance("100 %"));
  const auto show = [slider, figure, unit, &value] {
    slider->setValue(static_cast<int>(value.get()));
    figure->setText(QString::number(value.get()) + unit);
  };
  show();
  value.changed.Subscribe(subscriptions_, show);
  connect(slider, &QSlider::valueChanged, this,
          [&value](int chosen) { value.Set(chosen); });
  return SideBySide({OptionTitle(title), slider, figure});
}

QWidget* ToolsPanel::Switch(const QString& text, model::Setting<bool>& value) {
  auto* box = new QCheckBox(text);
  box->setFocusPolicy(Qt::TabFocus);
  box->setChecked(value.get());
  connect(box, &QCheckBox::toggled, this, [&value](bool on) { value.Set(on); });
  return box;
}

QWidget* ToolsPanel::Swatches() {
  auto* swatches = new QWidget;
  auto* grid = new QGridLayout(swatches);
  grid->setContentsMargins({});
  grid->setSpacing(2);
  for (int i = 0; i < v1::Ground_ARRAYSIZE; ++i) {
    const auto ground = static_cast<v1::Ground>(i);
    QString name = Text(EnumName(ground));
    name[0] = name[0].toUpper();
    auto* button = new QToolButton;
    button->setText(name);
    button->setIcon(PatchIcon(kGroundSwatches[i]));
    button->setIconSize({20, 20});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    button->setFocusPolicy(Qt::TabFocus);
    button->setCheckable(true);
    button->setAutoExclusive(true);
    button->setChecked(ground == options_.ground.get());
    connect(button, &QToolButton::clicked, this,
            [this, ground] { options_.ground.Set(ground); });
    grid->addWidget(button, i / 3, i % 3);
  }
  return swatches;
}

void ToolsPanel::AddOption(QWidget* row, Kinds kinds) {
  column_->addWidget(row);
  rows_.emplace_back(row, std::move(kinds));
}

void ToolsPanel::ShowOptions() {
  for (const auto& [row, kinds] : rows_) {
    row->setVisible(std::ranges::count(kinds, options_.tool.get()) > 0);
  }
}

}  // namespace retake::gui
