#ifndef EDITOR_CLIENT_MODEL_TOOLS_GAME_TOOL_H_
#define EDITOR_CLIENT_MODEL_TOOLS_GAME_TOOL_H_

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "editor_client/model/tools/orders.h"
#include "editor_client/model/tools/place_tool.h"
#include "editor_client/model/tools/skip_reporter.h"

namespace retake::tools {

// The usual controls of a strategy game.
class GameTool final : public Tool {
 public:
  explicit GameTool(Editor& editor)
      : editor_(editor), placement_(editor, editor.player) {}

  void Press(const Pointer& pointer) override;
  void Drag(const Pointer& pointer) override;
  void Release(const Pointer& pointer) override;
  void Cancel() override;
  Marks Draw(const std::optional<Pointer>& pointer) override;
  std::string Hint() const override;

  // Moves, attacks, gathers or repairs, by what is under the pointer.
  void RightClick(const Pointer& pointer);
  void AimAttackMove();
  void Stop();
  // Trains `count`, researches, or asks where to build.
  void Take(const Offer& offer, uint32_t count);
  // Gives an order that the game declares, or asks what it is aimed at.
  void Take(v1::Order::Custom order);
  // Whether the next click gives an order.
  bool aiming() const {
    return attack_moving_ || !building_.empty() || declared_;
  }

  // `number` is a digit.
  void StoreGroup(int number);
  // If it is selected already, looks at it.
  void RecallGroup(int number);

  // Fades the marks of orders. False if there were none.
  bool Fade(float seconds);

 private:
  struct Ping {
    glm::vec2 at;
    float reach;
    uint32_t colour;
    // From 1 down to 0.
    float life = 1;
  };

  void Give(v1::Order order, const Objects& takers);
  void Send(const Pointer& pointer, bool fighting);
  void Build(const Object& building);
  // False if there is nothing to aim at there.
  bool AimDeclared(const Pointer& pointer);
  void GiveDeclared(v1::Order::Custom custom);
  void SelectInBox(const Pointer& pointer);

  Editor& editor_;
  Pointer pressed_;
  std::optional<glm::vec2> box_end_;
  bool attack_moving_ = false;
  // The template to build.
  std::string building_;
  struct Declared {
    v1::OrderKind kind;
    v1::Order::Custom order;
  };
  std::optional<Declared> declared_;
  Placement placement_;
  SkipReporter skips_{editor_};
  std::array<std::vector<EntityId>, 10> groups_;
  std::vector<Ping> pings_;
};

}  // namespace retake::tools

#endif  // EDITOR_CLIENT_MODEL_TOOLS_GAME_TOOL_H_
