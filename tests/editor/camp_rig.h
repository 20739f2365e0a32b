#ifndef TESTS_EDITOR_CAMP_RIG_H_
#define TESTS_EDITOR_CAMP_RIG_H_

#include <string>

#include "editor_client/model/tools/object_edits.h"
#include "tests/editor/window_rig.h"

namespace retake {

// Whether a place is within `metres` of x and z.
MATCHER_P3(IsNear, x, z, metres, "") {
  *result_listener << "at " << arg.x << ", " << arg.y;
  return glm::distance(arg, glm::vec2(x, z)) <= metres;
}

// The window on flat, empty land, 128 m wide.
class CampTest : public WindowTest {
 protected:
  CampTest() { OpenBlank(); }

  // Another designer sets the stage, so Ann's undo steps are only her own.
  void Arrange(const v1::Edit& edit) {
    v1::Transaction transaction;
    *transaction.add_edits() = edit;
    Must(Other().Transact(transaction));
    Settle();
  }
  EntityId Put(const std::string& template_name, uint32_t player, glm::vec2 at,
               EntityId parent = 0) {
    v1::Edit edit = tools::AddEdit({0, template_name, player, at});
    v1::WorldEdit::Add& add = *edit.mutable_world()->mutable_add();
    if (parent != 0) add.mutable_entity()->set_parent(Hex(parent));
    Arrange(edit);
    return EntityIdOf(add.uuid());
  }

  tools::Object Shown(EntityId id) {
    return tools::InWorld(editor(), id).value();
  }
  tools::Objects AllShown() {
    return tools::ObjectsWithin(editor(), {0, 0}, {128, 128});
  }
  const std::vector<EntityId>& Chosen() { return editor().selection.ids(); }
  void DragGround(glm::vec2 from, glm::vec2 to) {
    Drag(viewport(), PixelOf(from.x, from.y), PixelOf(to.x, to.y));
    Settle();
  }
  void Enter(Qt::Key key, v1::Mode mode) {
    Press(key);
    AwaitMode(mode);
    Settle();
  }
  // Leaves the test paused at tick 0.
  void StartPaused() {
    Must(Other().SetMode(v1::MODE_PAUSED));
    AwaitMode(v1::MODE_PAUSED);
  }
  void RunTicks(Tick ticks) {
    Settle();
    Must(Other().Run(ticks));
    Settle();
  }
};

}  // namespace retake

#endif  // TESTS_EDITOR_CAMP_RIG_H_
