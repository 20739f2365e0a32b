#include "editor_client/zero_ad/ground.h"

#include "editor_client/zero_ad/keywords.h"

namespace retake::zero_ad {
namespace {

// A name often has two materials, as in "alpine_cliff_snow" or
// "medit_rocks_grass". The one that shows most comes first here.
constexpr KeywordRule<v1::Ground> kGroundRules[] = {
    // These are cooled lava, which is safe to walk on.
    {"lavahard lavatest05 lavatest06", v1::GROUND_ROCK},
    {"lava", v1::GROUND_LAVA},
    {"paving pavement road tile citytile path bridge", v1::GROUND_ROAD},
    {"cliff mountain sandstone volcanic fissures", v1::GROUND_ROCK},
    {"snow ice icy glacial polar whiteness", v1::GROUND_SNOW},
    {"forest forrest", v1::GROUND_FOREST},
    {"swamp bog peat riparian underwater", v1::GROUND_MUD},
    {"sand beach dune sea ocean coral wave water", v1::GROUND_SAND},
    {"grass shrubs highlands", v1::GROUND_GRASS},
    {"mud", v1::GROUND_MUD},
    {"dirt farmland furrows corral lakebed wash", v1::GROUND_DIRT},
    {"rock", v1::GROUND_ROCK},
    {"desert sahara nubia shore", v1::GROUND_SAND},
    {"plants flora", v1::GROUND_GRASS},
    {"stone gravel pebbles blackness grid", v1::GROUND_ROCK},
};

}  // namespace

std::optional<v1::Ground> GroundOfTexture(const std::string& texture) {
  return FirstMatch<v1::Ground>(kGroundRules, texture);
}

}  // namespace retake::zero_ad
