#include "editor_client/model/tools/orders.h"

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "common/declarations.h"

namespace retake::tools {
namespace {

using NameList = google::protobuf::RepeatedPtrField<std::string>;

bool Lists(const NameList& names, const std::string& name) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

const NameList& ListOf(const v1::Template& maker, Offer::Kind kind) {
  if (kind == Offer::Kind::kBuild) return maker.builds();
  return kind == Offer::Kind::kTrain ? maker.trains() : maker.researches();
}

// Null if the player's civilisation has none of that name.
const v1::Technology* TechnologyOf(const Editor& editor,
                                   const std::string& name) {
  const std::string& people = CurrentPlayer(editor).civilisation();
  const auto& all = editor.outline.settings().civilisations();
  const auto tree = all.find(people.empty() ? "default" : people);
  if (tree == all.end()) return nullptr;
  const auto found = tree->second.technologies().find(name);
  return found != tree->second.technologies().end() ? &found->second : nullptr;
}

std::string TechnologyTitle(const Editor& editor, const std::string& name) {
  const v1::Technology* technology = TechnologyOf(editor, name);
  return technology != nullptr ? TitleOf(technology->look(), name) : name;
}

// `Subject` is a template or a technology.
template <typename Subject>
Offer OfferOf(const Editor& editor, Offer::Kind kind, const std::string& name,
              const Subject& subject) {
  Offer offer = {kind, name, TitleOf(subject.look(), name),
                 subject.look().description(), subject.cost()};
  for (const std::string& needed : subject.prerequisites()) {
    if (!Lists(CurrentPlayer(editor).technologies(), needed)) {
      offer.lacks.push_back(TechnologyTitle(editor, needed));
    }
  }
  return offer;
}

bool IsFriend(const Editor& editor, uint32_t other) {
  if (other == editor.player.get()) return true;
  if (editor.session.scene() == nullptr) return false;
  const auto& standings = editor.session.scene()->overlay().standings();
  const auto own = standings.find(editor.player.get());
  return own != standings.end() && own->second.stances().contains(other) &&
         own->second.stances().at(other) == v1::STANCE_ALLY;
}

}  // namespace

Objects OwnSelected(const Editor& editor) {
  Objects objects = Selected(editor);
  std::erase_if(objects, [&editor](const Object& object) {
    return object.player != editor.player.get();
  });
  return objects;
}

void GiveOrder(Editor& editor, v1::Order order, const Objects& takers) {
  order.set_player(editor.player.get());
  for (const Object& taker : takers) order.add_entities(taker.id);
  const auto notice = std::make_shared<std::string>();
  editor.remote.Send(
      [order = std::move(order), notice,
       epoch = editor.session.status().epoch()](
          const client::Client& server) -> absl::Status {
        ASSIGN_OR_RETURN(const v1::SessionStatus status,
                         server.InEpoch(epoch).GiveOrder(order));
        *notice = status.notice();
        return absl::OkStatus();
      },
      [&editor, notice](const absl::Status& status) {
        if (!status.ok()) return editor.remote.failed.Emit(status);
        if (!notice->empty() && *notice != editor.session.status().notice()) {
          editor.remarked.Emit(*notice);
        }
      });
}

std::optional<v1::Order> OrderOn(const Editor& editor, const Object& unit,
                                 const Object& target) {
  const v1::Template& doer = TemplateOf(editor, unit.template_name);
  const v1::Template& kind = TemplateOf(editor, target.template_name);
  const bool building = kind.kind() == v1::KIND_BUILDING;
  const bool friendly = IsFriend(editor, target.player);
  v1::Order order;
  if (building && friendly && target.needs_work && !doer.builds().empty()) {
    order.mutable_repair()->set_target(target.id);
  } else if (kind.has_supply() && doer.has_gathering() &&
             (friendly || target.player == 0)) {
    order.mutable_gather()->set_target(target.id);
  } else if ((building || kind.kind() == v1::KIND_UNIT) && !friendly &&
             doer.has_attack()) {
    order.mutable_attack()->set_target(target.id);
  } else {
    return std::nullopt;
  }
  if (!Takes(editor.game.info(), order.action_case())) return std::nullopt;
  return order;
}

std::vector<Offer> OffersOf(const Editor& editor,
                            const std::set<std::string>& makers) {
  std::vector<Offer> offers;
  for (const auto& [kind, action] :
       {std::pair(Offer::Kind::kBuild, v1::Order::kBuild),
        {Offer::Kind::kTrain, v1::Order::kTrain},
        {Offer::Kind::kResearch, v1::Order::kResearch}}) {
    if (!Takes(editor.game.info(), action)) continue;
    std::set<std::string> seen;
    for (const std::string& maker : makers) {
      for (const std::string& name : ListOf(TemplateOf(editor, maker), kind)) {
        if (!seen.insert(name).second) continue;
        if (kind != Offer::Kind::kResearch) {
          offers.push_back(
              OfferOf(editor, kind, name, TemplateOf(editor, name)));
        } else if (const v1::Technology* next = TechnologyOf(editor, name);
                   next != nullptr &&
                   !Lists(CurrentPlayer(editor).technologies(), name)) {
          offers.push_back(OfferOf(editor, kind, name, *next));
        }
      }
    }
  }
  return offers;
}

Objects TakersOf(const Editor& editor, Offer::Kind kind,
                 const std::string& name) {
  Objects takers = OwnSelected(editor);
  std::erase_if(takers, [&](const Object& object) {
    return !Lists(ListOf(TemplateOf(editor, object.template_name), kind), name);
  });
  return takers;
}

const v1::Player& CurrentPlayer(const Editor& editor) {
  if (const v1::Scene* scene = editor.session.scene()) {
    const auto found = scene->overlay().players().find(editor.player.get());
    if (found != scene->overlay().players().end()) return found->second;
  }
  return v1::Player::default_instance();
}

std::string TitleOf(const Editor& editor, const v1::Job& job) {
  return job.technology().empty() ? TitleOf(editor, job.template_())
                                  : TechnologyTitle(editor, job.technology());
}

}  // namespace retake::tools
