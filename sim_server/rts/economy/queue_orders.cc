#include "sim_server/rts/economy/queue_orders.h"

#include <algorithm>
#include <string>
#include <vector>

#include "sim_server/rts/economy/production.h"

namespace retake::rts {
namespace {

void ReportSite(Context& context, Row site, std::string_view obstacle) {
  const Sites& sites = context.state.sites;
  Announce(context, v1::Event::TYPE_ORDER_SKIPPED, sites.id[site],
           sites.player[site],
           context.statics.OfSite(sites.template_key[site]).name, obstacle);
}

// The buildings take turns, so that a short stock is shared among them.
void OrderTraining(Context& context, const v1::Order::Train& train,
                   std::vector<Row> sites) {
  const uint32_t count = std::max(1U, train.count());
  for (uint32_t round = 0; round < count && !sites.empty(); ++round) {
    std::vector<Row> able;
    for (const Row site : sites) {
      const std::string obstacle =
          TrainObstacle(context, site, train.template_());
      if (obstacle.empty()) {
        Train(context, site, train.template_());
        able.push_back(site);
      } else {
        ReportSite(context, site, obstacle);
      }
    }
    sites = std::move(able);
  }
}

// It goes to the building with the shortest queue, of those that can take it.
void OrderResearch(Context& context, std::string_view technology,
                   std::vector<Row> sites) {
  const State& state = context.state;
  std::stable_sort(sites.begin(), sites.end(), [&](Row a, Row b) {
    return QueueOf(state.jobs, state.sites.id[a]).size() <
           QueueOf(state.jobs, state.sites.id[b]).size();
  });
  for (const Row site : sites) {
    if (ResearchObstacle(context, site, technology).empty()) {
      return Research(context, site, technology);
    }
  }
  for (const Row site : sites) {
    ReportSite(context, site, ResearchObstacle(context, site, technology));
  }
}

}  // namespace

void OrderSites(Context& context, const v1::Order& order,
                std::span<const Row> sites) {
  if (order.has_train()) {
    return OrderTraining(context, order.train(), {sites.begin(), sites.end()});
  }
  if (order.has_research()) {
    return OrderResearch(context, order.research().technology(),
                         {sites.begin(), sites.end()});
  }
  for (const Row site : sites) {
    if (order.has_stop()) {
      CancelJobs(context.state, context.state.sites.id[site]);
    } else {
      ReportSite(context, site, "the subject is not a unit");
    }
  }
}

}  // namespace retake::rts
