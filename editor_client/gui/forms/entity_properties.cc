#include "editor_client/gui/forms/entity_properties.h"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "common/declarations.h"
#include "common/json/writer.h"
#include "editor_client/gui/forms/declared_form.h"
#include "editor_client/gui/shell/card.h"
#include "editor_client/model/tools/objects.h"

namespace retake::gui {
namespace {

using InspectedObjects = std::shared_ptr<const model::Inspection>;

// Empty for an entity that a test has spawned.
const v1::Entity& AuthoredEntity(const model::Editor& editor, EntityId id) {
  const v1::OutlineObject* object = editor.outline.Find(id);
  return object != nullptr ? object->entity() : v1::Entity::default_instance();
}

std::vector<const v1::Parameter*> SharedProperties(
    const model::Editor& editor, const std::vector<EntityId>& ids) {
  const v1::Scenario& scenario = editor.outline.settings();
  const auto of = [&](const std::string& name) {
    return PropertiesOf(editor.game.info(), v1::Property::HOLDER_ENTITY,
                        scenario, name);
  };
  std::vector<const v1::Parameter*> shared = of("");
  if (shared.empty()) return shared;
  std::set<std::string> templates;
  for (const EntityId id : ids) {
    const std::string& authored = AuthoredEntity(editor, id).template_();
    templates.insert(!authored.empty() ? authored
                                       : tools::InWorld(editor, id)
                                             .value_or(tools::Object())
                                             .template_name);
  }
  for (const std::string& name : templates) {
    std::erase_if(shared, [own = of(name)](const v1::Parameter* parameter) {
      return std::ranges::count(own, parameter) == 0;
    });
  }
  return shared;
}

// Of a single object, as the scenario has it.
std::set<std::string> StrayProperties(const model::Editor& editor,
                                      const model::Inspection& objects) {
  std::set<std::string> names;
  if (objects.ids().size() != 1 || objects.live()) return names;
  for (const auto& entry :
       AuthoredEntity(editor, objects.ids()[0]).properties()) {
    names.insert(entry.first);
  }
  for (const v1::Parameter* parameter :
       SharedProperties(editor, objects.ids())) {
    names.erase(parameter->name());
  }
  return names;
}

QJsonValue CommonProperty(const model::Editor& editor,
                          const std::vector<EntityId>& ids,
                          const std::string& name) {
  std::optional<std::string> common;
  for (const EntityId id : ids) {
    const auto& values = AuthoredEntity(editor, id).properties();
    const std::string own =
        values.contains(name) ? ToJson(values.at(name)) : "null";
    if (common.value_or(own) != own) return QJsonValue::Undefined;
    common = own;
  }
  return ParseJson(common.value_or("null"));
}

model::Edits PropertyEdits(const std::vector<EntityId>& ids,
                           const std::string& name, const QJsonValue& json) {
  v1::Value value;
  if (json.isDouble()) value.set_number(json.toDouble());
  if (json.isBool()) value.set_flag(json.toBool());
  if (json.isString()) value.set_text(json.toString().toStdString());
  model::Edits edits;
  for (const EntityId id : ids) {
    auto& update = *edits.emplace_back().mutable_world()->mutable_update();
    update.set_id(id);
    (*update.mutable_properties())[name] = value;
  }
  return edits;
}

// A scene does not show properties, so a change with scope now is remembered
// only for as long as the field is on show.
Binding BindEntityProperty(const Form& form, const InspectedObjects& objects,
                           const std::string& name,
                           const std::string& subject) {
  const auto given = std::make_shared<std::optional<QJsonValue>>();
  return {.name = "inspector.properties." + name,
          .label = fmt::format("Change {} of {}", name, subject),
          .read =
              [&form, objects, name, given] {
                return given->value_or(
                    CommonProperty(form.editor, objects->ids(), name));
              },
          .write =
              [objects, name](const QJsonValue& value) {
                return PropertyEdits(objects->ids(), name, value);
              },
          .why_not =
              [objects] { return objects->WhyNot(model::Property::kHealth); },
          .accepted =
              [objects, given](const QJsonValue& value) {
                if (objects->scope() == v1::SCOPE_NOW) *given = value;
              },
          .scope = objects->scope()};
}

}  // namespace

void AddEntityProperties(Form& form, Rows& rows,
                         const InspectedObjects& objects,
                         const std::string& subject) {
  // The scenario does not know what a test gave those that it spawned.
  if (objects->spawned() && objects->scope() != v1::SCOPE_NOW) return;
  const auto shape = [&editor = form.editor, objects] {
    std::string key = std::to_string(editor.game.version());
    for (const v1::Parameter* parameter :
         SharedProperties(editor, objects->ids())) {
      key += ' ' + parameter->name();
    }
    return fmt::format("{}.{}", key,
                       fmt::join(StrayProperties(editor, *objects), "."));
  };
  rows.AddVarying(
      form, shape,
      [&form, objects, subject](Rows& body, const std::string& /*key*/) {
        const auto declared = SharedProperties(form.editor, objects->ids());
        const std::set<std::string> strays =
            StrayProperties(form.editor, *objects);
        if (declared.empty() && strays.empty()) return;
        body.Add(Heading(objects->live() ? "Properties, as it started"
                                         : "Properties"));
        for (const v1::Parameter* parameter : declared) {
          AddProperty(
              form, body, *parameter,
              BindEntityProperty(form, objects, parameter->name(), subject));
        }
        for (const std::string& name : strays) {
          AddStrayProperty(form, body, name,
                           BindEntityProperty(form, objects, name, subject));
        }
      });
}

}  // namespace retake::gui
