#ifndef EDITOR_CLIENT_MODEL_TOOLS_GHOSTS_H_
#define EDITOR_CLIENT_MODEL_TOOLS_GHOSTS_H_

#include "editor_client/model/tools/objects.h"

namespace retake::tools {

// Whether an object of the world has left the place where the scenario puts it,
// or has none.
bool HasStrayed(const Editor& editor, const Object& object);

// In edit mode, shows where entities started that have moved away or gone.
class Ghosts {
 public:
  explicit Ghosts(Editor& editor);

  const Objects& all() const { return all_; }

  // During a drag, the ghosts stay as they are, apart from those `moved`.
  void Freeze(const Objects& moved);
  // They follow the scenario again, once its copy has reached `revision`.
  void Thaw(uint64_t revision = 0);

 private:
  void Find();
  void Draw();

  Editor& editor_;
  // By id.
  Objects all_;
  bool frozen_ = false;
  uint64_t awaited_revision_ = 0;
  model::Subscriptions subscriptions_;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_GHOSTS_H_
