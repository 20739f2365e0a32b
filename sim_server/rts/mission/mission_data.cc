#include "sim_server/rts/mission/mission_data.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim_server/rts/state/mission.h"

namespace retake::rts {

MissionData::Entry::Entry(std::string_view name)
    : name_(name), id_(IdOfName(name)) {}

std::vector<MissionData::Entry>& MissionData::triggers() {
  if (!names_) {
    names_ = data_.Find("triggers.*");
    for (const auto& entry : data_.Read(*names_).triggers()) {
      triggers_.emplace_back(entry.first);
    }
    std::ranges::sort(triggers_, {}, &Entry::name);
  }
  data_.Read(*names_);
  return triggers_;
}

bool MissionData::HasTrigger(std::string_view name) {
  return std::ranges::binary_search(triggers(), name, {}, &Entry::name);
}

const v1::Trigger& MissionData::Read(const Entry& trigger, Entry::Part& part,
                                     std::string_view field) {
  if (part.value == nullptr) {
    part.handle =
        data_.Find(fmt::format("triggers.{}.{}", trigger.name(), field));
    const auto& slice = data_.Read(part.handle).triggers();
    const auto found = slice.find(trigger.name());
    part.value = found == slice.end() ? &v1::Trigger::default_instance()
                                      : &found->second;
  }
  data_.Read(part.handle);
  return *part.value;
}

std::optional<Area> MissionData::RegionNamed(const std::string& name) {
  auto known = regions_.find(name);
  if (known == regions_.end()) {
    // A name that dangles may be no valid part of a key, so it logs the list.
    if (data_.revision()->unlogged_statics().regions().count(name) == 0) {
      data_.Read("regions.*");
      return std::nullopt;
    }
    const StaticData::Handle handle = data_.Find("regions." + name);
    const Area area(data_.Read(handle).regions().at(name));
    known = regions_.emplace(name, Region{handle, area}).first;
  }
  data_.Read(known->second.handle);
  return known->second.area;
}

}  // namespace retake::rts
