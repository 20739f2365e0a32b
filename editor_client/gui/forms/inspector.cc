#include <memory>
#include <optional>
#include <utility>

#include "common/json/scalar.h"
#include "editor_client/gui/forms/entity_properties.h"
#include "editor_client/gui/forms/fields/choice_fields.h"
#include "editor_client/gui/forms/fields/number_field.h"
#include "editor_client/gui/forms/panels.h"
#include "editor_client/gui/forms/parts.h"
#include "editor_client/gui/forms/state_table.h"
#include "editor_client/gui/shell/card.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/model/forms/inspection.h"
#include "editor_client/model/forms/summaries.h"

namespace retake::gui {
namespace {

using model::Property;
using SharedInspection = std::shared_ptr<const model::Inspection>;

constexpr size_t kMostParentChoices = 300;

std::string SubjectOf(const Form& form, const model::Inspection& objects) {
  if (objects.ids().size() > 1) {
    return fmt::format("{} objects", objects.ids().size());
  }
  const auto* object = form.editor.outline.Find(objects.ids().front());
  if (object != nullptr) return model::ObjectName(*object);
  return std::get<std::string>(
      objects.Common(Property::kTemplate).value_or(""));
}

Binding BindProperty(const Form& form, const SharedInspection& objects,
                     Property property, const std::string& what) {
  const bool place =
      property == Property::kEast || property == Property::kNorth;
  return {.name = "inspector." + what,
          .label = (place ? "Move " : "Change " + what + " of ") +
                   SubjectOf(form, *objects),
          .read = [objects, property]() -> QJsonValue {
            const auto common = objects->Common(property);
            if (!common) return QJsonValue::Undefined;
            const auto* text = std::get_if<std::string>(&*common);
            if (text != nullptr) return Text(*text);
            return std::get<double>(*common);
          },
          .write =
              [objects, property](const QJsonValue& value) {
                return objects->EditsFor(
                    property,
                    value.isString()
                        ? model::PropertyValue(value.toString().toStdString())
                        : value.toDouble());
              },
          .why_not = [objects, property] { return objects->WhyNot(property); },
          .scope = objects->scope(),
          .waits_its_turn = place};
}

class Inspector : public QWidget {
 public:
  explicit Inspector(Shell& shell) : form_(*new Form(shell)) {
    model::Editor& editor = shell.editor;
    auto* rows = new Rows;
    LayOutPanel(*this, nullptr, rows);
    rows->AddVarying(
        form_, [this] { return Shape(); },
        [this](Rows& body, const std::string& /*shape*/) { Build(body); });
    editor.selection.changed.Subscribe(subscriptions_, [this] {
      ++selections_;
      form_.refusals.clear();
      form_.Refresh();
    });
    editor.scope.changed.Subscribe(subscriptions_, [this] { form_.Refresh(); });
    editor.outline.objects_changed.Subscribe(
        subscriptions_, [this](const auto& /*news*/) { named_.reset(); });
    // Live values need not keep up with every frame, least of all many.
    throttle_.setSingleShot(true);

    connect(&throttle_, &QTimer::timeout, &form_, &Form::Refresh);
    editor.session.changed.Subscribe(
        subscriptions_, [this, &editor](const model::Moment& old) {
          if (old.status.mode() != editor.session.status().mode()) {
            form_.Refresh();
          } else if (form_.on_show && editor.session.testing() &&
                     !editor.selection.empty() && !throttle_.isActive()) {
            throttle_.start(100 + editor.selection.ids().size() / 50);
          }
        });
    editor.reveal_asked.Subscribe(
        subscriptions_, [&shell](const std::string& path) {
          const QStringList words = Text(path).split('.');
          if (words.size() < 2 || !words[0].endsWith("entities")) return;
          shell.editor.selection.Set({EntityIdOf(words[1].toStdString())});
          shell.docks.Raise("inspector");
        });
  }

  Form& form() { return form_; }

 private:
  std::string Shape() const {
    const model::Editor& editor = form_.editor;
    if (editor.selection.empty()) return "";
    // What has just been placed is selected before the outline knows it.
    return fmt::format(
        "{} {} {} {}", selections_,
        static_cast<int>(editor.session.status().mode()),
        static_cast<int>(editor.scope.get()),
        editor.outline.Find(editor.selection.ids()[0]) != nullptr);
  }

  void Build(Rows& rows) {
    model::Editor& editor = form_.editor;
    if (editor.selection.empty()) {
      return rows.Add(
          HintLabel("Select objects on the map or in the outliner to see and "
                    "change them."));
    }
    const auto objects = std::make_shared<const model::Inspection>(editor);
    QLabel* title = Heading("");
    title->setObjectName("inspector.title");
    title->setWordWrap(true);
    form_.Watch(title, [this, title, objects] {
      title->setText(Text(SubjectOf(form_, *objects)));
    });
    rows.Add(title);
    rows.AddHint(form_, [this] { return Sentence(form_.why_locked()); });
    if (editor.session.status().mode() == v1::MODE_EDIT)
      AddScope(rows, objects);
    AddProperties(rows, objects);
    AddEntityProperties(form_, rows, objects, SubjectOf(form_, *objects));
    if (editor.session.testing() && objects->ids().size() == 1 &&
        !editor.selection.ghosts()) {
      rows.Add(Heading("State at the playhead"));
      rows.Add(MakeStateTable(form_, objects->ids().front()));
    }
  }

  void AddScope(Rows& rows, const SharedInspection& objects) {
    if (objects->scope() == v1::SCOPE_NOW) {
      return rows.Add(
          HintLabel("As it is now. Changes apply from this tick on."));
    }
    if (!objects->spawned()) {
      return rows.Add(HintLabel("As it starts. Changes go into the scenario."));
    }
    rows.Add(HintLabel(Sentence(objects->WhyNot(Property::kEast))));
    // Not at once, since that ends this button.
    rows.Add(TextButton("Edit now", [this] {
      QTimer::singleShot(0, this,
                         [this] { form_.editor.scope.Set(v1::SCOPE_NOW); });
    }));
  }

  void AddProperties(Rows& rows, const SharedInspection& objects) {
    const auto bind = [&](Property property, const std::string& what) {
      return BindProperty(form_, objects, property, what);
    };
    const auto number = [&](Property property, const std::string& what,
                            const NumberStyle& style) {
      return Field::Make<NumberField>(form_, bind(property, what), style);
    };
    const auto choice = [&](Property property, const std::string& what,
                            const Choices& choices) {
      return Field::Make<ChoiceField>(form_, bind(property, what), choices);
    };
    // Only decoration has no number for an owner.
    const bool owned =
        objects->Common(Property::kOwner) != model::PropertyValue("");
    const model::Bounds map = {0, form_.editor.session.MapSize()};
    rows.Add("Name",
             Field::Make<TextField>(form_, bind(Property::kName, "name")));
    rows.Add("Template", choice(Property::kTemplate, "template",
                                [this, owned] { return Templates(!owned); }));
    if (owned) {
      rows.Add("Owner", choice(Property::kOwner, "owner", [this] {
                 return model::Owners(form_.scenario());
               }));
    }
    rows.Add("Place",
             {number(Property::kEast, "x", {map, "east"}),
              number(Property::kNorth, "z", {map, "north"})},
             2);
    rows.Add("Facing", number(Property::kFacing, "facing",
                              {.bounds = {-360, 360},
                               .unit = "°",
                               .slider = model::Bounds{0, 360, true}}));
    if (owned) {
      const bool starting = !objects->live();
      rows.Add("Health",
               number(Property::kHealth, "health",
                      {{0, 1e6}, "hp", starting ? "full" : "", starting}));
    }
    rows.Add("Parent", choice(Property::kParent, "parent",
                              [this, objects] { return Parents(*objects); }));
  }

  std::vector<model::Choice> Templates(bool decorations) const {
    const v1::Scenario& scenario = form_.scenario();
    std::vector<model::Choice> choices;
    for (const std::string& name : model::KeysAt(scenario, "templates")) {
      const v1::Kind kind = scenario.templates().at(name).kind();
      if ((kind == v1::KIND_DECORATION) != decorations) continue;
      choices.push_back({JsonString(name), name});
    }
    return choices;
  }

  // The present one, and objects with a name. The outliner reaches all others.
  std::vector<model::Choice> Parents(const model::Inspection& objects) {
    const model::Outline& outline = form_.editor.outline;
    if (!named_) {
      named_.emplace();
      for (const auto& [id, object] : outline.objects()) {
        if (named_->size() == kMostParentChoices) break;
        if (!object.entity().name().empty()) named_->push_back(object.uuid());
      }
    }
    std::set<std::string> uuids(named_->begin(), named_->end());
    uuids.insert(
        std::get<std::string>(objects.Common(Property::kParent).value_or("")));
    std::vector<model::Choice> choices;
    for (const std::string& uuid : uuids) {
      if (uuid.empty() || form_.editor.selection.Contains(EntityIdOf(uuid)))
        continue;
      choices.push_back({JsonString(uuid), model::ObjectName(outline, uuid)});
    }
    std::ranges::sort(choices, {}, &model::Choice::text);
    choices.insert(choices.begin(), {"\"\"", "(none)"});
    return choices;
  }

  Form& form_;
  int selections_ = 0;
  std::optional<std::vector<std::string>> named_;
  QTimer throttle_;
  model::Subscriptions subscriptions_;
};

}  // namespace

void AddInspector(Shell& shell) {
  auto* panel = new Inspector(shell);
  shell.docks.Add("inspector", "Inspector", DockPlace::kRightTop, panel);
  panel->form().FollowDockOf(*panel);
}

}  // namespace retake::gui
