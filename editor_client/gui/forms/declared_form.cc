#include "editor_client/gui/forms/declared_form.h"

#include <QJsonObject>
#include <utility>
#include <vector>

#include "common/declarations.h"
#include "common/json/writer.h"
#include "editor_client/gui/forms/fields/choice_fields.h"
#include "editor_client/gui/forms/fields/number_field.h"
#include "editor_client/gui/shell/card.h"
#include "editor_client/gui/shell/text.h"

namespace retake::gui {
namespace {

// What an empty field means.
QString UnsetWords(const v1::Parameter& parameter) {
  const v1::Value& value = parameter.default_value();
  if (!parameter.has_default_value()) return "not set";
  return Text(value.has_text() ? value.text() : ToJson(value)) + " (default)";
}

Choices PropertyChoices(const Form& form, const v1::Parameter& parameter) {
  return [&form, parameter] {
    std::vector<model::Choice> all = {
        {"null", UnsetWords(parameter).toStdString()}};
    for (const std::string& choice : ChoicesOf(parameter, form.scenario())) {
      all.push_back({JsonOf(Text(choice)), choice});
    }
    return all;
  };
}

Field* MakePropertyField(Form& form, const v1::Parameter& parameter,
                         Binding binding) {
  switch (parameter.type()) {
    case v1::Parameter::TYPE_FLAG:
      binding.read = [read = binding.read,
                      unset = parameter.default_value().flag()] {
        return QJsonValue(read().toBool(unset));
      };
      return Field::Make<CheckField>(form, binding, "");
    case v1::Parameter::TYPE_TEXT:
      binding.write = [write = binding.write](const QJsonValue& text) {
        return write(text.toString().isEmpty() ? QJsonValue() : text);
      };
      return Field::Make<TextField>(form, binding, UnsetWords(parameter));
    case v1::Parameter::TYPE_CHOICE:
    case v1::Parameter::TYPE_TEMPLATE:
      return Field::Make<ChoiceField>(form, binding,
                                      PropertyChoices(form, parameter));
    default:
      return Field::Make<NumberField>(
          form, binding,
          NumberStyle{
              .bounds = {parameter.has_least() ? parameter.least()
                                               : -kLargestValue,
                         parameter.has_most() ? parameter.most()
                                              : kLargestValue,
                         parameter.type() == v1::Parameter::TYPE_INTEGER},
              .unit = parameter.has_least() && parameter.has_most()
                          ? Text(fmt::format("{} to {}", parameter.least(),
                                             parameter.most()))
                          : "",
              .empty = UnsetWords(parameter),
              .when_empty = parameter.default_value().number()});
  }
}

// What a part of the scenario can have, and what else it has.
struct PropertySheet {
  PropertySheet(const Form& form, v1::Property::Holder holder,
                const std::string& path)
      : prefix(path.empty() ? "properties" : path + ".properties"),
        declared(PropertiesOf(form.editor.game.info(), holder, form.scenario(),
                              holder == v1::Property::HOLDER_TEMPLATE
                                  ? path.substr(path.find('.') + 1)
                                  : "")),
        strays(form.At(prefix).toObject().keys()) {
    for (const v1::Parameter* parameter : declared) {
      strays.removeAll(Text(parameter->name()));
    }
  }

  std::string prefix;
  std::vector<const v1::Parameter*> declared;
  QStringList strays;
};

Binding BindPropertyPath(Form& form, const std::string& prefix,
                         const std::string& name) {
  Binding binding =
      BindPath(form, prefix + "." + name, model::PlainWords(name));
  // Removing what is not there would be refused.
  binding.write = [read = binding.read,
                   write = binding.write](const QJsonValue& value) {
    return value.isNull() && read().isNull() ? model::Edits() : write(value);
  };
  binding.waits_its_turn = true;
  return binding;
}

}  // namespace

void AddProperty(Form& form, Rows& rows, const v1::Parameter& parameter,
                 Binding binding) {
  rows.Add(Text(model::PlainWords(parameter.name())),
           MakePropertyField(form, parameter, std::move(binding)));
  if (parameter.help().empty()) return;
  QLabel* help = HintLabel(Text(parameter.help()));
  help->setStyleSheet("font-size: 11px; padding-bottom: 3px");
  rows.Add("", help);
}

void AddStrayProperty(Form& form, Rows& rows, const std::string& name,
                      const Binding& binding) {
  rows.Add(Text(name), HintLabel("The game does not declare this."));
  rows.Add("", ForEditing(form, TextButton("Remove it", [&form, binding, name] {
                            form.Change("Remove " + name, [binding] {
                              return binding.write({});
                            });
                          })));
}

void AddPropertiesAt(Form& form, Rows& rows, v1::Property::Holder holder,
                     const std::string& path) {
  const auto shape = [&form, holder, path] {
    const PropertySheet sheet(form, holder, path);
    std::string key = std::to_string(form.editor.game.version());
    for (const v1::Parameter* parameter : sheet.declared)
      key += ' ' + parameter->name();
    return key + '.' + sheet.strays.join('.').toStdString();
  };
  rows.AddVarying(
      form, shape,
      [&form, holder, path](Rows& body, const std::string& /*key*/) {
        const PropertySheet sheet(form, holder, path);
        if (sheet.declared.empty() && sheet.strays.empty()) return;
        body.Add(Heading("Properties"));
        for (const v1::Parameter* parameter : sheet.declared) {
          AddProperty(form, body, *parameter,
                      BindPropertyPath(form, sheet.prefix, parameter->name()));
        }
        for (const QString& stray : sheet.strays) {
          const std::string name = stray.toStdString();
          AddStrayProperty(form, body, name,
                           BindPropertyPath(form, sheet.prefix, name));
        }
      });
}

}  // namespace retake::gui
