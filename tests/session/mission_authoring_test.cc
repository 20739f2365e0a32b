#include "common/json/writer.h"
#include "common/scene_lookup.h"
#include "common/status.h"
#include "tests/session/rig.h"

namespace retake {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Authoring : public ::testing::Test, protected Rig {
 protected:
  absl::Status Update(std::string_view name, const std::string& members) {
    return Edit(fmt::format(R"({{"update": {{"id": "{}", {}}}}})",
                            Hex(IdOfNamed(name)), members));
  }
  absl::Status Adopt(std::string_view child, std::string_view parent) {
    return Update(child, R"("parent": ")" + Hex(IdOfNamed(parent)) + '"');
  }

  // Such as "12,58", or "gone".
  std::string PlaceOf(std::string_view name) {
    const v1::Snapshot snapshot = Must(api::GetSnapshot(session(), Ask()));
    const v1::ObjectColumns& all = snapshot.scene().entities();
    const std::optional<int> row = RowOf(all, IdOfNamed(name));
    if (!row) return "gone";
    return fmt::format("{},{}", FromThousandths(all.x(*row)),
                       FromThousandths(all.z(*row)));
  }

  std::vector<std::string> Lint() {
    std::vector<std::string> lines;
    const v1::Findings findings = Must(api::Lint(session(), Ask()));
    for (const v1::Finding& finding : findings.findings()) {
      lines.push_back(fmt::format("{} {}: {}", finding.rule(), finding.path(),
                                  finding.text()));
    }
    return lines;
  }
};

TEST_F(Authoring, ChildrenFollowTheirAncestorsInTheDocumentAndTheWorld) {
  Must(Adopt("a1", "a0"));
  Must(Adopt("a2", "a1"));
  EXPECT_EQ(PlaceOf("a2"), "12,66");
  EXPECT_EQ(Get("entities.a2.z"), "4");
  Mode(v1::MODE_EDIT);
  Must(Update("a0", R"("to": {"x": 40, "z": 40}, "angle": 90)"));
  EXPECT_EQ(PlaceOf("a2"), "48,40");
  const uint64_t patched = Status().hash();
  Restart();
  EXPECT_EQ(Resimulate().hash(), patched);

  Must(Update("a1", R"("to": {"x": 50, "z": 30})"));
  EXPECT_EQ(PlaceOf("a2"), "54,30");
  Must(Update("a2", R"("parent": "0000000000000000")"));
  EXPECT_EQ(Get("entities.a2.x"), "54");
}

TEST_F(Authoring, CyclesAndChildrenOffTheMapAreRefused) {
  Must(Adopt("a1", "a0"));
  EXPECT_THAT(Adopt("a0", "a1"), IsBadInput("parent: this makes a cycle: 'a"));
  EXPECT_THAT(Adopt("a3", "a3"), IsBadInput("cycle"));
  EXPECT_THAT(Update("a0", R"("to": {"x": 1, "z": 127})"),
              IsBadInput("1,131 is off the map"));
  EXPECT_THAT(Set("entities.a0", "null"), IsBadInput("no object has the UUID"));
}

TEST_F(Authoring, DeletingATriggersSubjectSaysSoAndUndoBringsAllBack) {
  Must(Adopt("a1", "a0"));
  Must(Set("triggers.loss",
           R"({"conditions": [{"death": {"entities": ["a1"]}}]})"));
  const std::string before = Get("");
  auto request = Ask<v1::Transaction>();
  request.add_edits()->mutable_world()->mutable_remove()->set_id(
      IdOfNamed("a0"));
  EXPECT_THAT(
      Must(api::Transact(session(), request)).warnings(),
      ElementsAre("triggers.loss.conditions.0.death.entities.0 refers to "
                  "the entity '" +
                  UuidFromName("a1") + "', which does not exist"));
  EXPECT_EQ(PlaceOf("a1"), "gone");
  Undo();
  EXPECT_EQ(Get(""), before);
}

TEST_F(Authoring, MalformedMissionDataIsRefusedWithItsPath) {
  EXPECT_THAT(Set("triggers.t.effects", "[{}]"),
              IsBadInput("triggers.t.effects.0: give one of spawn, order"));
  EXPECT_THAT(Set("triggers.t.effects", R"([{"spawn": {}}])"),
              IsBadInput("effects.0.spawn.template: must be given"));
  EXPECT_THAT(Set("triggers.t.conditions", R"([{"interval": {}}])"),
              IsBadInput("interval.ticks: must be from 1"));
  EXPECT_THAT(Set("regions", R"({"a.b": {}})"), IsBadInput("a name has"));
  EXPECT_THAT(Set("playlist", R"([{"name": "a", "seconds": 1},
                                  {"name": "a", "seconds": 2}])"),
              IsBadInput("playlist.1.name: another track"));
  EXPECT_THAT(Set("cinematics.c.keys", R"([{"position": {}, "target": {}},
                                           {"position": {}, "target": {}}])"),
              IsBadInput("keys.1.time: must be later"));
}

TEST_F(Authoring, WhateverDepthIsAcceptedCanBeSavedAndOpened) {
  std::string path = "triggers.deep.conditions.0";
  absl::Status status;
  while (
      (status = Set(path, R"({"count": {"of": {"entities": ["a0"]}}})")).ok()) {
    path += ".not";
  }
  EXPECT_THAT(status, IsBadInput("limit of 64"));
  Must(OpenFile(Must(api::Save(session(), Ask())).content, true));
  Restart();
  EXPECT_THAT(Get("triggers.deep"), HasSubstr("count"));
}

TEST_F(Authoring, LintFindsEachKindOfMistake) {
  EXPECT_THAT(Lint(), ElementsAre());
  Must(Set("civilisations.elves.technologies",
           R"({"a": {"prerequisites": ["b"]}, "b": {"prerequisites": ["a"]},
               "c": {"prerequisites": ["a"]}})"));
  Must(Set("players.1.technologies", R"(["c"])"));
  Must(Set("regions.far", R"({"x": 500})"));
  Must(Edit(R"({"brush": {"tool": "paint", "ground": "lava", "radius": 1,
                          "at": {"x": 13, "z": 58}}})"));
  for (int z = 0; z <= 128; z += 8) {
    Must(Edit(R"({"brush": {"tool": "flatten", "height": -9, "radius": 12,
                            "at": {"x": 92, "z": )" +
              std::to_string(z) + "}}}"));
  }
  Must(Update("b0", R"("to": {"x": 92, "z": 60})"));
  EXPECT_THAT(
      Lint(),
      ElementsAre(
          HasSubstr("cut_off_start players.2:"),
          "cyclic_technology civilisations.elves.technologies.a: can "
          "never be researched: a needs b needs a",
          HasSubstr("dangling_reference players.1.technologies.0:"),
          HasSubstr("off_the_map regions.far.x:"),
          HasSubstr("unit_in_deep_water entities." + UuidFromName("b0")),
          HasSubstr("unit_in_lava entities." + UuidFromName("a0"))));
}

TEST_F(Authoring, TheExamplesAreFreeOfLint) {
  for (const v1::Example& example : game().info().examples()) {
    Must(OpenFile(ToJson(Must(game().Example(example.name()))), true));
    EXPECT_THAT(Lint(), ElementsAre()) << example.name();
  }
}

TEST_F(Authoring, AnOrderThatWillBeSkippedIsRecordedWithANotice) {
  Mode(v1::MODE_PAUSED);
  auto request = Ask<v1::OrderRequest>(
      R"({"order": {"player": 1, "train": {"template": "archer"}}})");
  request.mutable_order()->add_entities(IdOfNamed("a0"));
  EXPECT_THAT(Must(api::GiveOrder(session(), request)).notice(),
              HasSubstr("1 of its entities will skip it"));
  request.mutable_order()->mutable_stop();
  EXPECT_EQ(Must(api::GiveOrder(session(), request)).notice(), "");
  request.mutable_order()->mutable_research()->set_technology("magic");
  EXPECT_THAT(api::GiveOrder(session(), request),
              IsBadInput("no technology 'magic'"));
}

TEST_F(Authoring, MistakesThatWouldPassInSilenceAreCaught) {
  Must(Set("triggers.t.effects",
           R"([{"remove": {"entities": ["a0"], "class": "soldiers"}}])"));
  EXPECT_THAT(Set("triggers.t.effects.0.remove.entities.0", "null"),
              IsBadInput("would pick all of them"));
  Must(Edit(
      R"({"brush": {"tool": "paint", "ground": "lava", "radius": 66, "at": {"x": 64, "z": 64}}})"));
  Must(Update("a0", R"("to": {"x": 1, "z": 1})"));
  for (const char* name : {"a1", "a2", "a3", "b1", "b2", "b3"})
    Must(Set(fmt::format("entities.{}", name), "null"));
  Must(Update("b0", R"("to": {"x": 127, "z": 127})"));
  EXPECT_THAT(Lint(), ElementsAre(HasSubstr("cut_off_start"),
                                  HasSubstr("the class 'soldiers'")));

  Must(Set(
      "triggers.t.effects",
      R"js([{"script": {"source": "world.spawn({template: 'spearmen'})"}}])js"));
  Mode(v1::MODE_PAUSED);
  EXPECT_THAT(api::Step(session(), Ask()),
              IsBadInput("there is no template 'spearmen'"));
  Mode(v1::MODE_EDIT);
  EXPECT_EQ(Undo().notice(), "");
}

}  // namespace
}  // namespace retake
