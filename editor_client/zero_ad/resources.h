#ifndef EDITOR_CLIENT_ZERO_AD_RESOURCES_H_
#define EDITOR_CLIENT_ZERO_AD_RESOURCES_H_

#include <array>
#include <cstdint>

#include "retake/v1/rules.pb.h"

namespace retake::zero_ad {

// A resource's name in 0 A.D., and its places in a scenario.
struct ResourceFields {
  const char* name;
  v1::Resource resource;
  v1::Stat gather_stat;
  void (v1::Resources::*set_amount)(uint32_t);
  void (v1::Gathering::*set_rate)(double);
};

inline constexpr std::array<ResourceFields, 4> kResources = {{
    {"food", v1::RESOURCE_FOOD, v1::STAT_GATHER_FOOD, &v1::Resources::set_food,
     &v1::Gathering::set_food},
    {"wood", v1::RESOURCE_WOOD, v1::STAT_GATHER_WOOD, &v1::Resources::set_wood,
     &v1::Gathering::set_wood},
    {"stone", v1::RESOURCE_STONE, v1::STAT_GATHER_STONE,
     &v1::Resources::set_stone, &v1::Gathering::set_stone},
    {"metal", v1::RESOURCE_METAL, v1::STAT_GATHER_METAL,
     &v1::Resources::set_metal, &v1::Gathering::set_metal},
}};

// The most that a scenario allows of a stock or cost, and of a duration.
inline constexpr double kMostAmount = 1e9;
inline constexpr double kMostSeconds = 86400;

}  // namespace retake::zero_ad

#endif  // EDITOR_CLIENT_ZERO_AD_RESOURCES_H_
