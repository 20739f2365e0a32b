
#include <QLayout>
#include <QPlainTextEdit>
#include <QScrollArea>
#include <QScrollBar>

#include "editor_client/model/forms/defaults.h"
#include "tests/editor/forms_rig.h"

namespace retake {
namespace {

using ::testing::HasSubstr;

using FormsTest = FormsRig;

TEST_F(FormsTest, TypingCommitsOnceAndEscapeOrPlayDropsIt) {
  OpenBlank();
  Page("Info");
  Overtype("info.name", "Two fords");
  Press(Qt::Key_Tab);
  Calm();
  EXPECT_EQ(scenario().info().name(), "Two fords");
  EXPECT_EQ(UndoLabel(), "Change title");
  const uint64_t revision = status().revision();

  Overtype("info.name", "Never");
  Press(Qt::Key_Escape);
  EXPECT_EQ(TextOf("info.name"), "Two fords");
  Enter("seed", "many");
  EXPECT_THAT(Trouble("seed").toStdString(), HasSubstr("whole number"));
  EXPECT_EQ(TextOf("seed"), "many");

  Overtype("info.name", "Half");
  Press(Qt::Key_F5);
  AwaitMode(v1::MODE_PLAY);
  Calm();
  EXPECT_EQ(TextOf("info.name"), "Two fords");
  EXPECT_TRUE(Shown<QLineEdit>("info.name").isReadOnly());
  EXPECT_TRUE(Find("scenario").findChild<QLabel*>("locked")->isVisible());
  EXPECT_EQ(status().revision(), revision);
}

TEST_F(FormsTest, AnotherDesignerNeitherDisturbsTypingNorIsOverwritten) {
  OpenBlank();
  Page("Players");
  Overtype("players.1.name", "Ath");
  BoSets("players.1.resources.food", "77");
  BoSets("players.1.name", "\"Sparta\"");
  EXPECT_EQ(TextOf("players.1.resources.food"), "77");
  Type("ens");
  Press(Qt::Key_Return);
  EXPECT_THAT(Trouble("players.1.name").toStdString(),
              HasSubstr("bo has changed"));
  EXPECT_EQ(TextOf("players.1.name"), "Athens");
  EXPECT_EQ(scenario().players().at(1).name(), "Sparta");
  Press(Qt::Key_Return);
  Calm();
  EXPECT_EQ(scenario().players().at(1).name(), "Athens");
}

TEST_F(FormsTest, ATriggerBuiltInTheFormFires) {
  OpenBlank();
  AddEntry("Triggers", "trigger");
  Enter("triggers.trigger key", "relief");
  PickFromMenu("triggers.relief.conditions add", "Any of…");
  PickFromMenu("triggers.relief.conditions.0.any.conditions add",
               "A time has come");
  Enter("triggers.relief.conditions.0.any.conditions.0.time.tick", "0:02");
  Choose("triggers.relief.conditions.0.test", "All");
  EXPECT_EQ(Shown("triggers.relief.conditions.0").accessibleName(),
            "All of: 0:02 has come");
  PickFromMenu("triggers.relief.effects add", "Show a message");
  PickFromMenu("triggers.relief.effects add", "Spawn entities");
  Choose("triggers.relief.effects.1.spawn.template", "cav");
  Enter("triggers.relief.effects.1.spawn.count", "3");
  // The move must not undo what was still being typed.
  Overtype("triggers.relief.effects.0.message.text", "<b>Help</b> has come");
  Shown("triggers.relief.effects.0 Move down").setFocus(Qt::MouseFocusReason);
  Click("triggers.relief.effects.0 Move down");
  Await("the move", [&] {
    return scenario().triggers().at("relief").effects(0).has_spawn();
  });
  Calm();
  EXPECT_EQ(Shown("triggers.relief.effects.1").accessibleName(),
            "Say “<b>Help</b> has come”");
  Screenshot("trigger-built");

  Must(Other().SetMode(v1::MODE_PAUSED));
  Must(Other().Run(20));
  Settle();
  EXPECT_EQ(editor().session.scene()->entities().id_size(), 0);
  Must(Other().Run(1));
  Settle();
  const v1::Scene& scene = *editor().session.scene();
  EXPECT_EQ(scene.entities().id_size(), 3);
  EXPECT_EQ(scene.templates().begin()->second.name(), "cavalry");
  ASSERT_EQ(scene.overlay().gui().messages_size(), 1);
  EXPECT_EQ(scene.overlay().gui().messages(0).text(), "<b>Help</b> has come");
}

TEST_F(FormsTest, EveryKindOfConditionAndEffectStartsOutValid) {
  OpenExample();
  BoSets("triggers.probe", "{}");
  for (const auto& [list, type] :
       {std::pair("conditions", v1::Condition::descriptor()),
        {"effects", v1::Effect::descriptor()}}) {
    model::Edits edits;
    for (int i = 0; i < type->field_count(); ++i) {
      edits.push_back(
          model::SetEdit(fmt::format("triggers.probe.{}.{}.{}", list, i,
                                     type->field(i)->name()),
                         Must(model::DefaultFor(editor(), *type->field(i)))));
    }
    BoEdits(edits);
    for (const v1::Edit& edit : edits)
      editor().reveal_asked.Emit(edit.set().path());
  }
  EXPECT_EQ(TextOf("triggers.probe.conditions.1.interval.ticks"), "100");
  EXPECT_EQ(Shown<QComboBox>("triggers.probe.effects.5.diplomacy.stance")
                .currentText(),
            "Enemy");
  for (const auto& [card, title] :
       {std::pair("2", "Remove every unit of Player 1"),
        {"3", "Hand every unit of Player 1 to Player 2"},
        {"7", "Objective “objective” is open"}}) {
    EXPECT_EQ(Shown(QString("triggers.probe.effects.") + card).accessibleName(),
              title);
  }
  const v1::Findings lint = Must(Other().Lint());
  for (const v1::Finding& finding : lint.findings()) {
    EXPECT_FALSE(finding.path().starts_with("triggers.probe"))
        << finding.text();
  }
  Screenshot("every-card",
             Find("scenario").findChild<QScrollArea*>()->widget());
}

TEST_F(FormsTest, AScriptKeepsItsTextAndShowsErrorsAtTheirLine) {
  OpenBlank();
  AddEntry("Triggers", "trigger");
  PickFromMenu("triggers.trigger.effects add", "Run a script");
  const QString name = "triggers.trigger.effects.0.script.source";
  const auto marked_line = [&] {
    const auto marks = Shown<QPlainTextEdit>(name).extraSelections();
    return marks.empty() ? 0 : marks[0].cursor.blockNumber() + 1;
  };
  Overtype(name, "const n = world.count({player: 1}); // all");
  Press(Qt::Key_Return);
  Type("state.a = = 'x';");
  Press(Qt::Key_Return);
  Type("wave();");
  Press(Qt::CTRL | Qt::Key_Return);
  EXPECT_THAT(Trouble(name).toStdString(), HasSubstr("SyntaxError"));
  Page("Info");
  Page("Triggers");
  EXPECT_EQ(marked_line(), 2);
  const std::string tree = UuidFromName("tree");
  BoSets("entities." + tree, R"({"template": "tree", "x": 9, "z": 9})");
  editor().selection.Set({EntityIdOf(tree)});
  viewport().setFocus();
  Calm();
  Press(Qt::Key_Delete);
  Calm();
  EXPECT_TRUE(editor().outline.objects().empty());
  EXPECT_THAT(Shown<QPlainTextEdit>(name).toPlainText().toStdString(),
              HasSubstr("state.a = = 'x';"));
  EXPECT_EQ(marked_line(), 2);
  Screenshot("script-error");

  Shown(name).setFocus();
  ASSERT_TRUE(Shown<QPlainTextEdit>(name).find("= ="));
  Type("=");
  Press(Qt::CTRL | Qt::Key_Return);
  Calm();
  EXPECT_EQ(marked_line(), 0);
  Press(Qt::Key_F5);
  EXPECT_THAT(Trouble(name).toStdString(), HasSubstr("wave is not defined"));
  EXPECT_EQ(marked_line(), 3);
}

TEST_F(FormsTest, AnArrowStepsFromATypedClockTime) {
  OpenBlank();
  BoSets("triggers.late", R"({"conditions":[{"time":{"tick":100}}]})");
  const QString field = "triggers.late.conditions.0.time.tick";
  editor().reveal_asked.Emit(field.toStdString());
  Overtype(field, "0:45");
  Press(Qt::Key_Up);
  Press(Qt::Key_Return);
  Calm();
  EXPECT_EQ(scenario().triggers().at("late").conditions(0).time().tick(), 451U);
}

TEST_F(FormsTest, ASliderIsLiveAndMakesOneStep) {
  OpenBlank();
  editor().reveal_asked.Emit("terrain.water_level");
  QWidget& slider = Shown("terrain.water_level slider");
  QTest::qWait(20);
  const auto level = [&] {
    return editor().session.scene()->terrain().water_level();
  };
  const QPoint end(slider.width(), 5);
  const uint64_t revision = status().revision();
  BeginDrag(slider, {20, 5}, end);
  Await("the flood", [&] { return level() == 40; });
  Press(Qt::Key_Escape);
  QTest::mouseRelease(&slider, Qt::LeftButton, {}, end);
  Await("the ebb", [&] { return level() == -2; });
  EXPECT_EQ(TextOf("terrain.water_level"), "-2");
  Drag(slider, {20, 5}, end);
  Enter("lighting.sun", "orange");
  EXPECT_EQ(scenario().terrain().water_level(), 40);
  EXPECT_EQ(scenario().lighting().sun().g(), 165);
  EXPECT_EQ(status().revision(), revision + 2);
}

TEST_F(FormsTest, PlayersDiplomacyAndRenaming) {
  OpenBlank();
  AddEntry("Players", "player");
  EXPECT_EQ(TextOf("players.3.name"), "Player 3");
  Page("Diplomacy");
  Click("diplomacy.1.towards.3");
  Click("diplomacy.1.towards.3");
  Await("the alliance", [&] {
    return Shown<QAbstractButton>("diplomacy.3.towards.1").text() == "Ally";
  });
  Page("Players");
  ClickButton("Remove player");
  Calm();
  EXPECT_EQ(scenario().players_size(), 2);
  EXPECT_FALSE(scenario().diplomacy().contains(3));

  AddEntry("Regions", "region");
  BoSets("triggers.t",
         R"({"conditions": [{"not": {"enter": {"region": "region"}}}]})");
  Choose("regions.region.shape", "R");
  Enter("regions.region key", "ford");
  EXPECT_EQ(TextOf("regions.ford.width"), "24");
  EXPECT_EQ(scenario().triggers().at("t").conditions(0).not_().enter().region(),
            "ford");
}

TEST_F(FormsTest, CardsAndEffectsFollowARenaming) {
  OpenBlank();
  BoSets("playlist", R"([{"name": "calm", "seconds": 9}])");
  BoSets("triggers.t", R"({"effects": [{"music": {"track": "calm"}}]})");
  editor().reveal_asked.Emit("triggers.t.effects.0");
  Enter("triggers.t key", "cue");
  EXPECT_TRUE(Shown<QAbstractButton>("triggers.cue.effects.0").isChecked());
  editor().reveal_asked.Emit("playlist.0");
  Enter("playlist.0.name", "storm");
  EXPECT_EQ(scenario().playlist(0).name(), "storm");
  EXPECT_EQ(scenario().triggers().at("cue").effects(0).music().track(),
            "storm");
}

TEST_F(FormsTest, AFilterTakesTheSelectionOnlyWhenAsked) {
  OpenBlank();
  const std::string uuid = UuidFromName("hero");
  BoSets("entities." + uuid,
         R"({"template": "archer", "player": 2, "name": "Tom & Co"})");
  BoSets("triggers.t", "{}");
  editor().selection.Set({EntityIdOf(uuid)});
  Page("Triggers");
  PickFromMenu("triggers.t.conditions add",
               QString::fromStdString(
                   model::WordsFor(
                       *v1::Condition::descriptor()->FindFieldByName("death"))
                       .label));
  EXPECT_EQ(Shown("triggers.t.conditions.0").accessibleName(),
            "Death of any unit of Player 1");
  editor().reveal_asked.Emit("triggers.t.conditions.0.death.entities");
  Calm();
  Click("triggers.t.conditions.0.death.entities add");
  Shown("triggers").setFocus();
  Press(Qt::Key_Delete);
  Calm();
  EXPECT_EQ(Shown("triggers.t.conditions.0").accessibleName(),
            "Death of Tom & Co");
  EXPECT_EQ(scenario().triggers().at("t").conditions(0).death().kind(),
            v1::KIND_UNSPECIFIED);
  Activate();
  Shown("triggers.t.conditions.0.death.entities")
      .findChildren<QAbstractButton*>()
      .back()
      ->setFocus();
  ClickButton("Tom  Co");
  Calm();
  EXPECT_TRUE(Shown("triggers.t.conditions.0.death.entities add").hasFocus());
  EXPECT_EQ(scenario().triggers().at("t").conditions(0).death().entities_size(),
            0);
}

TEST_F(FormsTest, TheWheelScrollsPastFields) {
  OpenBlank();
  editor().reveal_asked.Emit("templates.archer");
  QWidget& kind = Shown("templates.archer.kind");
  QScrollBar& bar =
      *Find("scenario").findChild<QScrollArea*>()->verticalScrollBar();
  Calm();
  const int before = bar.value();
  const QPointF at = kind.mapTo(&window(), QPointF(5, 5));
  QWheelEvent turn(at, window().mapToGlobal(at), {}, {0, -120}, {}, {},
                   Qt::NoScrollPhase, false);
  QSpontaneKeyEvent::setSpontaneous(&turn);
  QApplication::instance()->notify(window().windowHandle(), &turn);
  BoSets("templates.archer.health", "41");
  EXPECT_GT(bar.value(), before);
  EXPECT_EQ(scenario().templates().at("archer").kind(), v1::KIND_UNIT);
  ClickButton("Duplicate template");
  EXPECT_EQ(TextOf("templates.archer copy.health"), "41");
}

TEST_F(FormsTest, ACinematicIsTakenFromTheViewAndPreviewed) {
  OpenBlank();
  editor().camera.LookAt(20, 20);
  AddEntry("Cinematics", "cinematic");
  editor().camera.LookAt(100, 90);
  ClickButton("Add key from the view");
  Calm();
  EXPECT_EQ(scenario().cinematics().at("cinematic").keys(1).target().z(), 90);
  EXPECT_EQ(editor().marks.all().at("cinematic").labels.size(), 2);
  // So long that it cannot end by itself.
  BoSets("cinematics.cinematic.keys.1.time", "3600");
  ClickButton("Preview");
  Await("the flight", [&] { return editor().camera.pose().target.x < 99; });
  const auto& preview = Find<QAbstractButton>("cinematic preview");
  EXPECT_EQ(preview.text(), "Stop preview");
  editor().camera.LookAt(5, 5);
  EXPECT_EQ(preview.text(), "Preview");
  ClickButton("Go to this key");
  EXPECT_NEAR(editor().camera.pose().target.x, 100, 0.1);
  Panel("inspector");
  Await("the path to go",
        [&] { return !editor().marks.all().contains("cinematic"); });
}

TEST_F(FormsTest, EveryPageFitsItsDock) {
  OpenExample();
  for (const QString title :
       {"Info", "Players", "Diplomacy", "Tech tree", "Templates", "Triggers",
        "Regions", "Light and water", "Music", "Cinematics"}) {
    Page(title);
    QTest::qWait(20);
    QWidget* page = Find("scenario").findChild<QScrollArea*>()->widget();
    EXPECT_LE(page->layout()->minimumSize().width(), 340)
        << title.toStdString();
    Screenshot("page-" + title, &Find("scenario"));
  }
}

}  // namespace
}  // namespace retake
