#include <cmath>

#include "common/blank_scenario.h"
#include "common/declarations.h"
#include "common/json/writer.h"
#include "editor_client/gui/forms/card_list.h"
#include "editor_client/gui/forms/catalogue.h"
#include "editor_client/gui/forms/declared_form.h"
#include "editor_client/gui/forms/fields/choice_fields.h"
#include "editor_client/gui/forms/pages/pages.h"
#include "editor_client/gui/forms/schema_form.h"
#include "editor_client/gui/shell/card.h"
#include "editor_client/gui/shell/text.h"

namespace retake::gui {
namespace {

void AddRegion(Form& form, Rows& rows, const std::string& path) {
  const auto number = [&form, path](const std::string& field) {
    return form.At(path + "." + field).toDouble();
  };
  const auto shape = [number] {
    return number("width") > 0 ? "rectangle" : "circle";
  };
  Binding binding = BindPath(form, path + ".shape", "shape");
  binding.read = shape;
  binding.write = [number, path](const QJsonValue& wanted) -> model::Edits {
    const double across =
        std::max({2 * number("radius"), number("width"), 1.0});
    const bool round = wanted == "circle";
    return {model::SetEdit(path + ".radius", JsonOf(round ? across / 2 : 0)),
            model::SetEdit(path + ".width", JsonOf(round ? 0 : across)),
            model::SetEdit(path + ".depth", JsonOf(round ? 0 : across))};
  };
  rows.Add("Shape", Field::Make<ChoiceField>(form, binding, [] {
             return std::vector<model::Choice>{{"\"circle\"", "Circle"},
                                               {"\"rectangle\"", "Rectangle"}};
           }));
  rows.AddVarying(
      form, shape, [&form, path](Rows& sizes, const std::string& is) {
        AddMessage(form, sizes, path, *v1::Region::descriptor(),
                   is == "circle" ? std::set<std::string>{"width", "depth"}
                                  : std::set<std::string>{"radius"});
      });
  rows.Add("", TextButton("Show in the view", [&form, number] {
             form.editor.camera.LookAt(number("x"), number("z"));
           }));
}

void AddTemplate(Form& form, Rows& rows, const std::string& path) {
  std::set<std::string> placed;
  const auto section = [&](const QString& title,
                           const std::vector<std::string>& fields) {
    if (!title.isEmpty()) rows.Add(Heading(title));
    for (const std::string& field : fields) {
      AddField(form, rows, fmt::format("{}.{}", path, field));
      placed.insert(field);
    }
  };
  section("", {"kind", "look", "classes"});
  AddPropertiesAt(form, rows, v1::Property::HOLDER_TEMPLATE, path);
  section("Body", {"health", "armour", "speed", "sight", "radius", "width",
                   "depth", "passable"});
  section("Fighting", {"attack"});
  if (!HasEconomy(form.editor.game.info())) return;
  rows.Add(Heading("Economy"));
  AddMessage(form, rows, path, *v1::Template::descriptor(), placed);
}

void AddPlayer(Form& form, Rows& rows, const std::string& path) {
  std::set<std::string> skipped;
  if (!HasEconomy(form.editor.game.info())) {
    skipped = {"resources", "civilisation", "technologies", "population_limit"};
  }
  AddMessage(form, rows, path, *v1::Player::descriptor(), skipped);
  AddPropertiesAt(form, rows, v1::Property::HOLDER_PLAYER, path);
}

void AddTrigger(Form& form, Rows& rows, const std::string& path) {
  AddField(form, rows, path + ".conditions");
  rows.AddHint(form, [&form, path] {
    return form.At(path + ".conditions.0").isNull()
               ? "With no condition, it fires in the first step."
               : "";
  });
  AddField(form, rows, path + ".effects");
  rows.Add(Heading("Options"));
  AddMessage(form, rows, path, *v1::Trigger::descriptor(),
             {"conditions", "effects"});
}

}  // namespace

void AddInfoPage(Form& form, Rows& rows) {
  AddField(form, rows, "info");
  AddPropertiesAt(form, rows, v1::Property::HOLDER_SCENARIO, "");
  rows.Add(Heading("Rules"));
  if (Takes(form.editor.game.info(), v1::Order::kAttack)) {
    AddField(form, rows, "victory");
    rows.AddHint(form, [&form] {
      return form.scenario().victory() == v1::VICTORY_NONE
                 ? "Only a trigger can end the game."
                 : "";
    });
  }
  AddField(form, rows, "seed");
}

void AddPlayersPage(Form& form, Rows& rows) {
  AddCatalogue(form, rows,
               {"players", v1::REFERENT_PLAYER, "There are no players.",
                [](const std::string& number) {
                  return ToJson(DefaultPlayer(std::stoul(number)));
                },
                std::bind_front(AddPlayer, std::ref(form))});
}

void AddTemplatesPage(Form& form, Rows& rows) {
  AddCatalogue(form, rows,
               {"templates", v1::REFERENT_TEMPLATE, "There are no templates.",
                [](const std::string& /*name*/) {
                  return R"({"kind":"unit","health":100,"radius":0.5,)"
                         R"("speed":4,"sight":30,"population":1})";
                },
                std::bind_front(AddTemplate, std::ref(form))});
}

void AddRegionsPage(Form& form, Rows& rows) {
  AddCatalogue(form, rows,
               {"regions", v1::REFERENT_REGION,
                "A region names a part of the map for triggers. Add one at the "
                "centre of the view, or draw one on the map.",
                [&form](const std::string& /*name*/) {
                  const glm::vec3 centre = form.editor.camera.pose().target;
                  return fmt::format(R"({{"x":{},"z":{},"radius":12}})",
                                     std::lround(centre.x),
                                     std::lround(centre.z));
                },
                std::bind_front(AddRegion, std::ref(form))});
}

void AddTriggersPage(Form& form, Rows& rows) {
  AddCatalogue(form, rows,
               {"triggers", v1::REFERENT_TRIGGER,
                "A trigger does something when its conditions hold: it spawns "
                "a raid, sets an objective or ends the game. Add one with +.",
                [](const std::string& /*name*/) { return "{}"; },
                std::bind_front(AddTrigger, std::ref(form))});
}

void AddLightPage(Form& form, Rows& rows) {
  rows.Add(Heading("Light"));
  AddField(form, rows, "lighting");
  rows.Add(Heading("Water"));
  rows.Add(
      "Level",
      MakeNumber(form, "terrain.water_level",
                 *v1::Terrain::descriptor()->FindFieldByName("water_level"), {},
                 model::Bounds{-10, 40}));
}

void AddMusicPage(Form& form, Rows& rows) {
  rows.Add(HintLabel("The tracks play in order from the start, and repeat."));
  AddCardList(form, rows, "playlist",
              *v1::Scenario::descriptor()->FindFieldByName("playlist"));
}

}  // namespace retake::gui
