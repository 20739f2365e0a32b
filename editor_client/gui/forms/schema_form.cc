#include "editor_client/gui/forms/schema_form.h"

#include <QJsonArray>
#include <QJsonObject>
#include <functional>
#include <utility>
#include <vector>

#include "common/json/path.h"
#include "common/json/scalar.h"
#include "editor_client/gui/forms/card_list.h"
#include "editor_client/gui/forms/fields/choice_fields.h"
#include "editor_client/gui/forms/fields/script_field.h"
#include "editor_client/gui/shell/card.h"
#include "editor_client/gui/shell/text.h"
#include "editor_client/model/forms/defaults.h"
#include "editor_client/model/forms/renaming.h"
#include "editor_client/model/forms/summaries.h"

namespace retake::gui {
namespace {

using model::SchemaField;
using model::SchemaType;

void AddSchemaField(Form& form, Rows& rows, const std::string& path,
                    const SchemaField& field);

bool IsAmong(const std::string& name, const std::set<std::string>& names) {
  return names.contains(name);
}

bool IsRowOfNumbers(const SchemaType& type) {
  return IsAmong(type.name(), {"Place", "Vantage", "Resources"});
}

// Each number has its name where its unit would be.
void AddNumbers(Form& form, Rows& rows, const QString& label,
                const std::string& path,
                const std::vector<const SchemaField*>& fields) {
  std::vector<QWidget*> numbers;
  const bool tight = fields.size() == 3;
  for (const SchemaField* field : fields) {
    const QString name = Text(model::WordsFor(*field).label);
    numbers.push_back(MakeNumber(form, path + "." + field->name(), *field,
                                 tight ? name.left(1) : name.toLower()));
  }
  rows.Add(label, numbers, tight ? 3 : 2);
}

void AddChoice(Form& form, Rows& rows, const std::string& path,
               const SchemaField& field) {
  const model::FieldWords words = model::WordsFor(field);
  const std::string empty = field.has_presence()           ? "null"
                            : field.enum_type() != nullptr ? "\"unspecified\""
                            : field.type() == SchemaField::TYPE_STRING ? "\"\""
                                                                       : "0";
  const Choices choices = [&form, &field, path, words, empty] {
    auto all = model::ChoicesFor(form.scenario(), field, path);
    if (!words.empty.empty()) {
      all.insert(all.begin(), {empty, "(" + words.empty + ")"});
    }
    return all;
  };
  rows.Add(Text(words.label),
           Field::Make<ChoiceField>(form, BindPath(form, path, words.label),
                                    choices));
}

// The first objects replace a filter's owner and kind, which might rule them
// out.
model::Edits ObjectChoosingEdits(const Form& form, const std::string& path,
                                 const QJsonValue& objects) {
  model::Edits edits = {model::SetEdit(path, JsonOf(objects))};
  if (!form.At(path).toArray().isEmpty()) return edits;
  const std::string filter = path.substr(0, path.rfind('.'));
  edits.push_back(model::SetEdit(filter + ".kind", "\"unspecified\""));
  if (!form.At(filter + ".player").isNull()) {
    edits.push_back(model::SetEdit(filter + ".player", "null"));
  }
  return edits;
}

Binding BindScalar(Form& form, const std::string& path,
                   const SchemaField& field) {
  Binding binding = BindPath(form, path, model::WordsFor(field).label);
  if (field.full_name() == "retake.v1.Track.name") {
    binding.waits_its_turn = true;
    binding.write = [&form, path](const QJsonValue& name) {
      return model::TrackRenamingEdits(form.scenario(), path,
                                       name.toString().toStdString());
    };
  } else if (field.full_name() == "retake.v1.Filter.entities") {
    binding.write = std::bind_front(ObjectChoosingEdits, std::cref(form), path);
  }
  return binding;
}

void AddScalar(Form& form, Rows& rows, const std::string& path,
               const SchemaField& field) {
  const model::FieldWords words = model::WordsFor(field);
  const QString label = Text(words.label);
  const Binding binding = BindScalar(form, path, field);
  if (field.is_repeated()) {
    rows.Add(label, Field::Make<ChipsField>(form, binding, field));
  } else if (field.type() == SchemaField::TYPE_BOOL) {
    rows.Add(Field::Make<CheckField>(
        form, BindPath(form, path, "“" + words.label + "”"), label));
  } else if (field.enum_type() != nullptr ||
             model::ReferentOf(field) != v1::REFERENT_UNSPECIFIED) {
    AddChoice(form, rows, path, field);
  } else if (field.type() != SchemaField::TYPE_STRING) {
    std::optional<model::Bounds> slider;
    if (field.name() == "sun_elevation") slider = {-90, 90, true};
    if (field.name() == "sun_azimuth") slider = {0, 360, true};
    rows.Add(label, MakeNumber(form, path, field, {}, slider));
  } else if (field.containing_type() == v1::Script::descriptor()) {
    rows.Add(Field::Make<ScriptField>(form, BindPath(form, path, "a script")));
  } else if (IsAmong(field.name(), {"description", "instructions"})) {
    rows.Add(label, Field::Make<AreaField>(form, binding));
  } else {
    rows.Add(label, Field::Make<TextField>(form, binding, Text(words.empty)));
  }
}

// Its fields, without a frame or title.
void AddInside(Form& form, Rows& rows, const std::string& path,
               const SchemaType& type) {
  if (&type == v1::Condition::descriptor()) {
    rows.Add(MakeCard(form, path, type));
  } else {
    AddMessage(form, rows, path, type);
  }
}

// A tick box, and the message's fields while it is there.
void AddOptional(Form& form, Rows& rows, const std::string& path,
                 const SchemaField& field) {
  const std::string label = model::WordsFor(field).label;
  Binding binding = BindPath(form, path, "“" + label + "”");
  binding.read = [&form, path] { return form.At(path).isObject(); };
  binding.write = [&form, &field, path](const QJsonValue& on) -> model::Edits {
    return {model::SetEdit(
        path, on.toBool() ? model::DefaultFor(form.editor, field).value_or("{}")
                          : "null")};
  };
  rows.Add(Field::Make<CheckField>(form, binding, Text(label)));
  rows.AddVarying(
      form, [&form, path] { return form.At(path).isObject() ? "there" : ""; },
      [&form, &field, path](Rows& inside, const std::string& there) {
        if (!there.empty())
          AddInside(form, inside, path, *field.message_type());
      });
}

void AddOneOf(Form& form, Rows& rows, const std::string& path,
              const google::protobuf::OneofDescriptor& choice) {
  const SchemaType& type = *choice.containing_type();
  const auto chosen = [&form, &choice, path]() -> std::string {
    const QJsonObject value = form.At(path).toObject();
    for (int i = 0; i < choice.field_count(); ++i) {
      const std::string& name = choice.field(i)->name();
      if (value.contains(Text(name))) return name;
    }
    return "";
  };
  const auto start = [&form, &type](const QJsonValue& name) {
    return model::DefaultFor(
        form.editor, *type.FindFieldByName(name.toString().toStdString()));
  };
  Binding binding = BindPath(form, path + "." + choice.name(), choice.name());
  binding.read = [chosen] { return Text(chosen()); };
  binding.check = [start](const QJsonValue& name) {
    return Sentence(MessageOf(start(name).status()));
  };
  binding.write = [&form, &type, chosen, start,
                   path](const QJsonValue& name) -> model::Edits {
    const SchemaField& next =
        *type.FindFieldByName(name.toString().toStdString());
    const std::optional<std::string> kept =
        model::CarriedOver(form.scenario(), path, chosen(), next);
    return {model::SetEdit(path + "." + next.name(),
                           kept.value_or(start(name).value_or("{}")))};
  };
  binding.waits_its_turn = true;
  std::vector<model::Choice> kinds;
  for (int i = 0; i < choice.field_count(); ++i) {
    const SchemaField& member = *choice.field(i);
    kinds.push_back({JsonString(member.name()), model::WordsFor(member).label});
  }
  rows.Add(&type == v1::Effect::Order::descriptor()
               ? "Order"
               : Text(model::PlainWords(choice.name())),
           Field::Make<ChoiceField>(form, binding, [kinds] { return kinds; }));
  rows.AddVarying(form, chosen,
                  [&form, &type, path](Rows& inside, const std::string& name) {
                    if (name.empty()) return;
                    AddInside(form, inside, path + "." + name,
                              *type.FindFieldByName(name)->message_type());
                  });
}

void AddSchemaField(Form& form, Rows& rows, const std::string& path,
                    const SchemaField& field) {
  const SchemaType* type = field.message_type();
  if (type == nullptr) return AddScalar(form, rows, path, field);
  const std::string label = model::WordsFor(field).label;
  if (field.is_repeated()) {
    if (field.containing_type() != v1::Condition::Group::descriptor()) {
      rows.Add(Heading(Text(label)));
    }
    AddCardList(form, rows, path, field);
  } else if (type == v1::Colour::descriptor()) {
    rows.Add(Text(label),
             Field::Make<ColourField>(form, BindPath(form, path, label)));
  } else if (type == v1::Filter::descriptor()) {
    rows.Add(MakeCard(form, path, *type, label + ": "));
  } else if (!model::IsNeeded(field) &&
             !IsAmong(type->name(),
                      {"Resources", "Look", "Info", "Lighting"})) {
    AddOptional(form, rows, path, field);
  } else if (IsRowOfNumbers(*type)) {
    std::vector<const SchemaField*> fields(type->field_count());
    for (size_t i = 0; i < fields.size(); ++i) fields[i] = type->field(i);
    AddNumbers(form, rows, Text(label), path, fields);
  } else {
    AddInside(form, rows, path, *type);
  }
}

}  // namespace

void AddMessage(Form& form, Rows& rows, const std::string& path,
                const SchemaType& type, const std::set<std::string>& skipped) {
  for (int i = 0; i < type.field_count(); ++i) {
    const SchemaField& field = *type.field(i);
    if (skipped.contains(field.name()) || field.is_map()) continue;
    if (const auto* choice = field.real_containing_oneof()) {
      if (choice->field(0) == &field) AddOneOf(form, rows, path, *choice);
    } else if (field.name() == "x" && type.FindFieldByName("z") != nullptr &&
               type.FindFieldByName("z")->index() == i + 1) {
      AddNumbers(form, rows, "Place", path, {&field, type.field(++i)});
    } else {
      AddSchemaField(form, rows, path + "." + field.name(), field);
    }
  }
}

void AddField(Form& form, Rows& rows, const std::string& path) {
  const auto parsed = FieldPath::Parse(*v1::Scenario::descriptor(), path);
  if (parsed.ok())
    AddSchemaField(form, rows, path, *parsed->steps().back().field);
}

NumberField* MakeNumber(Form& form, const std::string& path,
                        const SchemaField& field, const QString& unit,
                        std::optional<model::Bounds> slider) {
  const model::FieldWords words = model::WordsFor(field);
  const bool optional = field.has_presence();
  return Field::Make<NumberField>(
      form, BindPath(form, path, words.label),
      NumberStyle{
          .bounds = model::BoundsOf(field),
          .unit = unit.isEmpty() ? Text(words.unit) : unit,
          .empty = optional && words.empty.empty() ? "none" : Text(words.empty),
          .zero_is_empty = !optional && !words.empty.empty(),
          .slider = slider});
}

}  // namespace retake::gui
