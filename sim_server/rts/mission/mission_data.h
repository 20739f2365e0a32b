#ifndef SIM_SERVER_RTS_MISSION_MISSION_DATA_H_
#define SIM_SERVER_RTS_MISSION_MISSION_DATA_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "sim_server/game/static_data.h"
#include "sim_server/rts/mission/area.h"

namespace retake::rts {

// Reads triggers and regions, each field under a key of its own. Every call
// logs its key. Results live as long as this object.
class MissionData {
 public:
  // A trigger, and the keys of those of its fields that have been read.
  class Entry {
   public:
    explicit Entry(std::string_view name);

    const std::string& name() const { return name_; }
    uint64_t id() const { return id_; }

   private:
    friend MissionData;
    struct Part {
      StaticData::Handle handle = {};
      const v1::Trigger* value = nullptr;
    };

    std::string name_;
    uint64_t id_;
    Part disabled_, repeat_, conditions_, effects_;
  };

  explicit MissionData(StaticData& data) : data_(data) {}

  // In the order of their names.
  std::vector<Entry>& triggers();
  bool HasTrigger(std::string_view name);

  bool StartsDisabled(Entry& trigger) {
    return Read(trigger, trigger.disabled_, "disabled").disabled();
  }
  bool Repeats(Entry& trigger) {
    return Read(trigger, trigger.repeat_, "repeat").repeat();
  }
  const auto& ConditionsOf(Entry& trigger) {
    return Read(trigger, trigger.conditions_, "conditions").conditions();
  }
  const auto& EffectsOf(Entry& trigger) {
    return Read(trigger, trigger.effects_, "effects").effects();
  }

  // Nothing if there is no such region.
  std::optional<Area> RegionNamed(const std::string& name);

 private:
  struct Region {
    StaticData::Handle handle;
    Area area;
  };

  const v1::Trigger& Read(const Entry& trigger, Entry::Part& part,
                          std::string_view field);

  StaticData& data_;
  std::optional<StaticData::Handle> names_;
  std::vector<Entry> triggers_;
  absl::flat_hash_map<std::string, Region> regions_;
};

}  // namespace retake::rts

#endif  // SIM_SERVER_RTS_MISSION_MISSION_DATA_H_
