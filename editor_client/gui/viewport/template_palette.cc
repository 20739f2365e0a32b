#include "editor_client/gui/viewport/template_palette.h"

#include <QScrollBar>
#include <QVBoxLayout>
#include <algorithm>
#include <array>
#include <map>

#include "editor_client/gui/shell/text.h"
#include "editor_client/gui/shell/theme.h"
#include "editor_client/model/tools/objects.h"

namespace retake::gui {
namespace {

constexpr int kTemplateNameRole = Qt::UserRole;
constexpr int kSearchWordsRole = Qt::UserRole + 1;

struct PaletteGroup {
  v1::Kind kind;
  const char* title;
  const char* shapes;
};
constexpr std::array<PaletteGroup, 4> kPaletteGroups = {{
    {v1::KIND_UNIT, "Units",
     "<circle cx='12' cy='7' r='3.5'/><path d='M5 21c0-10 14-10 14 0z'/>"},
    {v1::KIND_BUILDING, "Buildings", "<path d='M5 20V10l7-6 7 6v10z'/>"},
    {v1::KIND_FEATURE, "Features", "<path d='M12 3l7 13H5zM12 16v5'/>"},
    {v1::KIND_DECORATION, "Decoration",
     "<path d='M12 20V6M9 20c0-4-1-7-4-9M15 20c0-4 1-7 4-9'/>"},
}};

QTreeWidgetItem* PaletteItem(const std::string& name,
                             const v1::Template& kind) {
  const QString title = Text(tools::TitleOf(kind.look(), name));
  auto* item = new QTreeWidgetItem({title});
  QStringList words = {title, Text(name)};
  for (const std::string& word : kind.classes()) words << Text(word);
  item->setData(0, kTemplateNameRole, Text(name));
  item->setData(0, kSearchWordsRole, words.join(' '));
  item->setToolTip(
      0, AsToolTip(Text(name + "\n" + kind.look().description()).trimmed()));
  return item;
}

}  // namespace

TemplatePalette::TemplatePalette(model::Editor& editor,
                                 tools::ToolOptions& options)
    : editor_(editor),
      options_(options),
      search_(new QLineEdit),
      tree_(new QTreeWidget) {
  search_->setObjectName("palette-search");
  search_->setPlaceholderText("Search templates");
  search_->setClearButtonEnabled(true);
  tree_->setObjectName("palette");
  tree_->setHeaderHidden(true);
  tree_->setUniformRowHeights(true);
  tree_->setIndentation(14);
  tree_->setMinimumHeight(40);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(4);
  column->addWidget(search_);
  column->addWidget(tree_);
  connect(search_, &QLineEdit::textChanged, this, [this] { Filter(); });
  connect(search_, &QLineEdit::returnPressed, this, [this] {
    QTreeWidgetItem* first = Filter();
    tree_->setCurrentItem(first);
    Choose(first);
  });
  const auto choose = [this](const QTreeWidgetItem* item) { Choose(item); };
  connect(tree_, &QTreeWidget::itemClicked, this, choose);
  connect(tree_, &QTreeWidget::itemActivated, this, choose);
  editor.outline.settings_changed.Subscribe(subscriptions_, [this] { Fill(); });
}

void TemplatePalette::Fill() {
  const auto& templates = editor_.outline.settings().templates();
  if (!templates.contains(options_.template_name.get())) {
    options_.template_name.Set("");
  }
  const int scrolled = tree_->verticalScrollBar()->value();
  tree_->clear();
  // Each of 0 A.D.'s civilisations has its own "Spearman".
  std::map<std::string, int> titles;
  for (const auto& [name, value] : templates)
    ++titles[tools::TitleOf(value.look(), name)];
  for (const PaletteGroup& kind : kPaletteGroups) {
    auto* group = new QTreeWidgetItem(tree_, {kind.title});
    group->setFlags(Qt::ItemIsEnabled);
    group->setForeground(0, QColor(ink::kQuiet));
    const QIcon icon = LineIcon(kind.shapes, ink::kQuiet);
    for (const auto& [name, value] : templates) {
      if (value.kind() != kind.kind) continue;
      QTreeWidgetItem* item = PaletteItem(name, value);
      if (titles[tools::TitleOf(value.look(), name)] > 1) {
        item->setText(0, item->text(0) + " · " + Text(name));
      }
      item->setIcon(0, icon);
      group->addChild(item);
      if (name == options_.template_name.get()) tree_->setCurrentItem(item);
    }
    group->sortChildren(0, Qt::AscendingOrder);
  }
  Filter();
  tree_->doItemsLayout();
  tree_->verticalScrollBar()->setValue(scrolled);
}

QTreeWidgetItem* TemplatePalette::Filter() {
  const QStringList wanted = search_->text().split(' ', Qt::SkipEmptyParts);
  QTreeWidgetItem* first = nullptr;
  for (int i = 0; i < tree_->topLevelItemCount(); ++i) {
    QTreeWidgetItem& group = *tree_->topLevelItem(i);
    bool any = false;
    for (int j = 0; j < group.childCount(); ++j) {
      QTreeWidgetItem* item = group.child(j);
      const QString words = item->data(0, kSearchWordsRole).toString();
      const bool matches =
          std::ranges::all_of(wanted, [&words](const QString& word) {
            return words.contains(word, Qt::CaseInsensitive);
          });
      item->setHidden(!matches);
      any = any || matches;
      if (matches && first == nullptr) first = item;
    }
    group.setHidden(!any);
    group.setExpanded(true);
  }
  return first;
}

void TemplatePalette::Choose(const QTreeWidgetItem* item) {
  if (item == nullptr || item->parent() == nullptr) return;
  options_.template_name.Set(
      item->data(0, kTemplateNameRole).toString().toStdString());
  if (options_.tool.get() != tools::ToolKind::kScatter) {
    options_.tool.Set(tools::ToolKind::kPlace);
  }
  // So that Escape and the tools' keys work at once.
  if (auto* viewport = window()->findChild<QWidget*>("viewport")) {
    viewport->setFocus();
  }
}

}  // namespace retake::gui
