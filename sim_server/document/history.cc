#include "sim_server/document/history.h"

#include <algorithm>
#include <utility>

namespace retake {
namespace {

constexpr std::string_view kActionTable = "action";
constexpr int kMostActions = 1000;

auto IsOwnAction(std::string_view author, bool undone) {
  return [author, undone](const v1::StoredAction& action) {
    return action.undone() == undone && action.reason().author() == author;
  };
}

}  // namespace

absl::Status History::Load() {
  ASSIGN_OR_RETURN(actions_,
                   journal_.List<v1::StoredAction>(StoreKey(kActionTable)));
  return absl::OkStatus();
}

void History::Push(v1::StoredAction action) {
  action.set_id(actions_.empty() ? 1 : actions_.back().id() + 1);
  ForgetIf(IsOwnAction(action.reason().author(), true));
  const auto own = IsOwnAction(action.reason().author(), false);
  if (std::ranges::count_if(actions_, own) >= kMostActions) {
    const uint64_t oldest = std::ranges::find_if(actions_, own)->id();
    ForgetIf(
        [oldest](const v1::StoredAction& old) { return old.id() == oldest; });
  }
  journal_.Put(StoreKey(kActionTable, action.id()), action);
  actions_.push_back(std::move(action));
}

void History::ForgetIf(
    const std::function<bool(const v1::StoredAction&)>& unwanted) {
  for (const v1::StoredAction& old : actions_) {
    if (unwanted(old)) journal_.Delete(StoreKey(kActionTable, old.id()));
  }
  std::erase_if(actions_, unwanted);
}

const v1::StoredAction* History::NextUndo(std::string_view author) const {
  const auto found = std::find_if(actions_.rbegin(), actions_.rend(),
                                  IsOwnAction(author, false));
  return found != actions_.rend() ? &*found : nullptr;
}

const v1::StoredAction* History::NextRedo(std::string_view author) const {
  const auto found = std::ranges::find_if(actions_, IsOwnAction(author, true));
  return found != actions_.end() ? &*found : nullptr;
}

void History::Toggle(const v1::StoredAction& action) {
  v1::StoredAction& own = actions_[&action - actions_.data()];
  own.set_undone(!own.undone());
  journal_.Put(StoreKey(kActionTable, own.id()), own);
}

}  // namespace retake
