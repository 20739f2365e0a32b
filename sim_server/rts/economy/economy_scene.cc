#include "sim_server/rts/economy/economy_scene.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "common/scene_lookup.h"
#include "sim_server/rts/economy/players.h"
#include "sim_server/rts/economy/production.h"

namespace retake::rts {
namespace {

uint32_t PercentDone(uint64_t work, Tick duration) {
  return std::min<uint64_t>(100, work * 100 / duration);
}

void DrawFoundations(const State& state, Statics& statics,
                     v1::ObjectColumns& out) {
  for (Row row = 0; row < RowCount(state.foundations); ++row) {
    const EntityId id = state.foundations.id[row];
    const std::optional<Row> site = FindRow(state.sites, id);
    const std::optional<int> drawn = RowOf(out, id);
    if (!site || !drawn) continue;
    const Stats& stats = statics.Of(state, state.sites.player[*site],
                                    state.sites.template_key[*site]);
    const uint32_t done =
        PercentDone(state.foundations.work[row], stats.build_ticks);
    out.set_unbuilt(*drawn, std::max(1U, 100 - done));
  }
}

// In the order in which they were researched.
void DrawTechnologies(const State& state, Statics& statics, PlayerNumber player,
                      v1::Player& out) {
  const Technologies& table = state.technologies;
  const uint64_t first = Technologies::IdOf(player, 0);
  const Row end = LowerBound(table, Technologies::IdOf(player + 1, 0));
  std::vector<std::pair<Tick, std::string_view>> researched;
  for (Row row = LowerBound(table, first); row < end; ++row) {
    if (const auto* found =
            statics.TechnologyOf(player, table.id[row] - first)) {
      researched.emplace_back(table.since[row], found->name);
    }
  }
  std::sort(researched.begin(), researched.end());
  out.clear_technologies();
  for (const auto& [since, name] : researched)
    out.add_technologies(std::string(name));
}

void DrawStanding(const State& state, Statics& statics, PlayerNumber player,
                  v1::Standing& out) {
  out.set_fate(static_cast<v1::Fate>(FateOf(state, player)));
  const Population population = PopulationOf(state, statics, player);
  out.set_population(population.used);
  out.set_population_limit(population.limit);
  const Relations relations = RelationsOf(state, statics, player);
  for (PlayerNumber other = 1; other <= kMaxPlayers; ++other) {
    if (other == player || !statics.HasPlayer(other)) continue;
    v1::Stance& stance = (*out.mutable_stances())[other];
    stance = v1::STANCE_NEUTRAL;
    if ((relations.enemies & MaskOf(other)) != 0) stance = v1::STANCE_ENEMY;
    if ((relations.allies & MaskOf(other)) != 0) stance = v1::STANCE_ALLY;
  }
}

void DrawJobs(const State& state, Statics& statics, v1::Overlay& out) {
  const Jobs& jobs = state.jobs;
  for (Row row = 0; row < RowCount(jobs); ++row) {
    const std::optional<Tick> duration = DurationOfJob(state, statics, row);
    if (!duration) continue;
    v1::Job& job = *out.add_jobs();
    job.set_building(jobs.building[row]);
    job.set_progress(PercentDone(jobs.work[row], *duration));
    if (jobs.technology[row] == 0) {
      job.set_template_(
          std::string(statics.OfKey(jobs.template_key[row]).name));
    } else {
      job.set_technology(std::string(
          statics.TechnologyOf(jobs.player[row], jobs.technology[row])->name));
    }
  }
}

}  // namespace

void DrawEconomy(const State& state, Statics& statics, v1::Scene& scene) {
  DrawFoundations(state, statics, *scene.mutable_entities());
  v1::Overlay& overlay = *scene.mutable_overlay();
  for (auto& [number, player] : *overlay.mutable_players()) {
    DrawTechnologies(state, statics, number, player);
    DrawStanding(state, statics, number,
                 (*overlay.mutable_standings())[number]);
  }
  DrawJobs(state, statics, overlay);
}

}  // namespace retake::rts
