#include "editor_client/model/tools/game_tool.h"

#include <map>
#include <utility>

#include "common/declarations.h"
#include "editor_client/model/forms/field_words.h"
#include "editor_client/model/tools/declared_orders.h"
#include "editor_client/model/tools/picking.h"
#include "editor_client/model/tools/places.h"
#include "editor_client/model/tools/selecting.h"

namespace retake::tools {
namespace {

std::string RightClickHint(const v1::GameInfo& game) {
  std::vector<std::string> verbs;
  for (const auto action : {v1::Order::kMove, v1::Order::kAttack,
                            v1::Order::kGather, v1::Order::kRepair}) {
    if (!Takes(game, action)) continue;
    verbs.push_back(v1::Order::descriptor()->FindFieldByNumber(action)->name());
  }
  if (verbs.empty()) return "";
  const std::string last = verbs.back();
  verbs.pop_back();
  return fmt::format(" Right-click to {}{}{}.", fmt::join(verbs, ", "),
                     verbs.empty() ? "" : " or ", last);
}

}  // namespace

void GameTool::Press(const Pointer& pointer) {
  pressed_ = pointer;
  if (!building_.empty()) placement_.Begin(building_, pointer);
}

void GameTool::Drag(const Pointer& pointer) {
  placement_.Aim(pointer);
  if (!aiming() && (box_end_ || IsDrag(pressed_, pointer))) {
    box_end_ = pointer.pixel;
  }
}

void GameTool::Release(const Pointer& pointer) {
  if (declared_) {
    if (!AimDeclared(pointer) || pointer.shift) return;
  } else if (const std::optional<Object>& building = placement_.object()) {
    Build(*building);
    placement_.End();
    if (pointer.shift) return;
  } else if (attack_moving_) {
    Send(pointer, /*fighting=*/true);
  } else if (box_end_) {
    SelectInBox(pointer);
  } else if (!aiming()) {
    std::optional<Object> picked = Pick(editor_, pressed_.pixel);
    if (picked && IsDecoration(editor_, *picked)) picked.reset();
    SelectByClick(editor_, picked, pressed_);
  }
  Cancel();
}

void GameTool::Cancel() {
  box_end_.reset();
  attack_moving_ = false;
  building_.clear();
  declared_.reset();
  placement_.End();
}

Marks GameTool::Draw(const std::optional<Pointer>& pointer) {
  Marks marks;
  if (!building_.empty()) marks = placement_.Draw(building_, pointer);
  if (declared_ && declared_->kind.aim() == v1::OrderKind::AIM_PLACE) {
    marks.ghosts =
        placement_
            .Draw(TemplatePlaced(declared_->kind, declared_->order), pointer)
            .ghosts;
  }
  if (box_end_) marks.box = {pressed_.pixel, *box_end_};
  const auto ring = [&](const Ping& ping) {
    const float pixel =
        editor_.camera.MetresPerPixel(OnGround(editor_, ping.at));
    marks.rings.push_back(
        {ping.at, ping.reach + pixel * (4 + 14 * ping.life), ping.colour, 3});
  };
  for (const Ping& ping : pings_) ring(ping);
  if (attack_moving_ || declared_) {
    if (const auto at = PlaceUnder(editor_, pointer)) {
      ring({*at, 0, declared_ ? kActiveMark : kRedMark});
    }
  }
  return marks;
}

std::string GameTool::Hint() const {
  if (attack_moving_) return "Click where to go, fighting on the way.";
  if (!building_.empty()) {
    return "Click to build, and drag to set the facing. Shift builds more.";
  }
  if (declared_) {
    return fmt::format("{}: click {}. Shift gives more, and Escape none.",
                       model::PlainWords(declared_->kind.name()),
                       declared_->kind.aim() == v1::OrderKind::AIM_PLACE
                           ? "a place"
                           : "an entity");
  }
  return "Click or drag a box to select." + RightClickHint(editor_.game.info());
}

void GameTool::RightClick(const Pointer& pointer) {
  if (aiming()) return Cancel();
  Send(pointer, /*fighting=*/false);
}

void GameTool::AimAttackMove() {
  Cancel();
  attack_moving_ = true;
}

void GameTool::Stop() {
  Cancel();
  v1::Order order;
  order.mutable_stop();
  Give(order, OwnSelected(editor_));
}

void GameTool::Take(const Offer& offer, uint32_t count) {
  Cancel();
  if (offer.kind == Offer::Kind::kBuild) {
    building_ = offer.name;
    return;
  }
  Objects takers = TakersOf(editor_, offer.kind, offer.name);
  v1::Order order;
  if (offer.kind == Offer::Kind::kTrain) {
    order.mutable_train()->set_template_(offer.name);
    order.mutable_train()->set_count(count);
  } else {
    order.mutable_research()->set_technology(offer.name);
    if (takers.size() > 1) takers.resize(1);
  }
  Give(std::move(order), takers);
}

void GameTool::Take(v1::Order::Custom order) {
  Cancel();
  const v1::OrderKind* kind = FindOrderKind(editor_.game.info(), order.name());
  if (kind == nullptr) return;
  if (kind->aim() == v1::OrderKind::AIM_NONE)
    return GiveDeclared(std::move(order));
  declared_ = {*kind, std::move(order)};
}

void GameTool::StoreGroup(int number) {
  groups_.at(number) = editor_.selection.ids();
}

void GameTool::RecallGroup(int number) {
  Objects members;
  for (const EntityId id : groups_.at(number)) {
    if (auto member = InWorld(editor_, id)) members.push_back(*member);
  }
  if (members.empty()) return;
  if (IdsOf(members) == editor_.selection.ids()) {
    const glm::vec2 centre = BoundsOf(members).centre();
    editor_.camera.LookAt(centre.x, centre.y);
  }
  editor_.selection.Set(IdsOf(members));
}

bool GameTool::Fade(float seconds) {
  constexpr float kPingSeconds = 0.6F;
  if (pings_.empty()) return false;
  for (Ping& ping : pings_) ping.life -= seconds / kPingSeconds;
  std::erase_if(pings_, [](const Ping& ping) { return ping.life <= 0; });
  return true;
}

void GameTool::Give(v1::Order order, const Objects& takers) {
  if (takers.empty() && !order.has_custom()) return;
  GiveOrder(editor_, std::move(order), takers);
  skips_.Watch(takers);
}

void GameTool::Send(const Pointer& pointer, bool fighting) {
  const Objects own_selected = OwnSelected(editor_);
  if (own_selected.empty() && !editor_.selection.empty()) {
    return editor_.remarked.Emit(
        fmt::format("You play as player {}, who owns nothing that is selected. "
                    "Choose another player at the top of the view.",
                    editor_.player.get()));
  }
  const std::optional<glm::vec2> place = PlaceUnder(editor_, pointer);
  const std::optional<Object> target = Pick(editor_, pointer.pixel);
  v1::Order walk;
  if (place) {
    *(fighting ? walk.mutable_attack_move() : walk.mutable_move()) =
        ToPlace(*place);
  }
  std::map<v1::Order::ActionCase, std::pair<v1::Order, Objects>> orders;
  for (const Object& own : own_selected) {
    auto order = target ? OrderOn(editor_, own, *target) : std::nullopt;
    if (order && fighting && !order->has_attack()) order.reset();
    if (!order && place && Takes(editor_.game.info(), walk.action_case()) &&
        TemplateOf(editor_, own.template_name).kind() == v1::KIND_UNIT) {
      order = walk;
    }
    if (!order) continue;
    auto& [shared, takers] = orders[order->action_case()];
    shared = *order;
    takers.push_back(own);
  }
  for (const auto& [action, given] : orders) {
    Give(given.first, given.second);
    if (place && action == walk.action_case()) {
      pings_.push_back({*place, 0, fighting ? kRedMark : kGreenMark});
    } else if (target) {
      pings_.push_back({target->at,
                        ReachOf(TemplateOf(editor_, target->template_name)),
                        given.first.has_attack() ? kRedMark : kActiveMark});
    }
  }
}

void GameTool::Build(const Object& building) {
  v1::Order order;
  v1::Order::Build& build = *order.mutable_build();
  build.set_template_(building.template_name);
  *build.mutable_at() = ToPlace(building.at);
  build.set_angle(TidyDegrees(building.degrees));
  Give(std::move(order),
       TakersOf(editor_, Offer::Kind::kBuild, building.template_name));
  pings_.push_back({building.at,
                    ReachOf(TemplateOf(editor_, building.template_name)),
                    kActiveMark});
}

bool GameTool::AimDeclared(const Pointer& pointer) {
  if (!declared_) return false;
  v1::Order::Custom order = declared_->order;
  if (declared_->kind.aim() == v1::OrderKind::AIM_PLACE) {
    const std::optional<glm::vec2> place = PlaceUnder(editor_, pointer);
    if (!place) return false;
    const glm::vec2 at = Snapped(editor_, *place, pointer);
    *order.mutable_at() = ToPlace(at);
    pings_.push_back({at, 0, kActiveMark});
  } else {
    const std::optional<Object> target = Pick(editor_, pointer.pixel);
    if (!target || IsDecoration(editor_, *target)) return false;
    order.set_target(target->id);
    pings_.push_back({target->at,
                      ReachOf(TemplateOf(editor_, target->template_name)),
                      kActiveMark});
  }
  GiveDeclared(std::move(order));
  return true;
}

void GameTool::GiveDeclared(v1::Order::Custom custom) {
  const v1::OrderKind* kind = FindOrderKind(editor_.game.info(), custom.name());
  if (kind == nullptr) return;
  const Objects takers = TakersOf(editor_, *kind);
  if (kind->to_entities() && takers.empty()) return;
  v1::Order order;
  *order.mutable_custom() = std::move(custom);
  Give(std::move(order), takers);
}

// Takes the first there is of: own units, own buildings, and others' likewise.
void GameTool::SelectInBox(const Pointer& pointer) {
  std::map<std::pair<bool, v1::Kind>, Objects> ranks;
  for (const Object& object : InBox(editor_, pressed_.pixel, pointer.pixel)) {
    const v1::Kind kind = TemplateOf(editor_, object.template_name).kind();
    if (kind == v1::KIND_UNIT || kind == v1::KIND_BUILDING) {
      ranks[{object.player != editor_.player.get(), kind}].push_back(object);
    }
  }
  SelectObjects(editor_, ranks.empty() ? Objects() : ranks.begin()->second,
                pressed_);
}

}  // namespace retake::tools
