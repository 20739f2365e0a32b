#include "common/scene_delta.h"

#include <gmock/gmock.h>
#include <google/protobuf/util/message_differencer.h>

#include <random>

#include "tests/support/scenes.h"
#include "tests/support/status_matchers.h"

namespace retake {
namespace {

using google::protobuf::util::MessageDifferencer;
using testing::ElementsAre;

// Values are mostly 0, so two scenes often differ in a single field of a row.
v1::Scene RandomScene(std::mt19937& random) {
  const auto rare = [&] { return random() % 12 == 0 ? 1U : 0U; };
  v1::Scene scene = FlatScene(20);
  for (int& height : *scene.mutable_terrain()->mutable_heights()) {
    if (random() % 300 == 0) height = -static_cast<int>(random() % 5000);
  }
  for (int& ground : *scene.mutable_terrain()->mutable_ground()) {
    if (random() % 300 == 0) ground = v1::GROUND_LAVA;
  }
  for (auto* objects :
       {scene.mutable_entities(), scene.mutable_nonentities()}) {
    // From empty to full, with long runs of equal ids between rare gaps.
    const uint32_t one_missing_in = 1U << (random() % 9);
    for (uint64_t id = 1; id < 60; ++id) {
      if (random() % one_missing_in == 0) continue;
      SceneObject{id << 58,
                  rare(),
                  rare(),
                  -static_cast<int>(rare()),
                  static_cast<int>(rare()),
                  rare(),
                  rare(),
                  rare()}
          .AppendTo(*objects);
    }
  }
  for (uint32_t key = 0; key < 3; ++key) {
    if (random() % 2 == 0) (*scene.mutable_templates())[key].set_radius(rare());
  }
  if (rare() != 0) scene.mutable_overlay()->add_projectiles()->set_x(5);
  return scene;
}

v1::Scene SceneWithIds(std::initializer_list<uint64_t> ids) {
  v1::Scene scene = FlatScene(2);
  for (const uint64_t id : ids)
    SceneObject{id}.AppendTo(*scene.mutable_entities());
  return scene;
}

TEST(SceneDeltaTest, ApplyingTheDifferenceGivesTheOtherScene) {
  std::mt19937 random(1);
  v1::Scene mirror = RandomScene(random);
  for (int round = 0; round < 1000; ++round) {
    const v1::Scene next = RandomScene(random);
    Must(ApplyDelta(DiffScenes(mirror, next).value(), mirror));
    ASSERT_TRUE(MessageDifferencer::Equivalent(mirror, next)) << round;
  }
}

TEST(SceneDeltaTest, CarriesOnlyWhatChanged) {
  v1::Scene before = SceneWithIds({1, 2, 3});
  (*before.mutable_templates())[1].set_name("tree");
  v1::Scene after = SceneWithIds({1, 3, 4});
  *after.mutable_templates() = before.templates();
  after.mutable_entities()->set_health(1, 9);
  after.mutable_terrain()->set_heights(8, -5);
  const v1::SceneDelta delta = DiffScenes(before, after).value();
  EXPECT_THAT(delta.entities().changed().id(), ElementsAre(3, 4));
  EXPECT_THAT(delta.entities().removed(), ElementsAre(2));
  EXPECT_THAT(delta.terrain().corners(), ElementsAre(8));
  EXPECT_TRUE(delta.terrain().tiles().empty());
  EXPECT_TRUE(delta.templates().empty());
}

TEST(SceneDeltaTest, GivesUpOnScenesThatADeltaCannotBridge) {
  v1::Scene flooded = FlatScene(2);
  flooded.mutable_terrain()->set_water_level(1);
  v1::Scene uneven = SceneWithIds({1});
  uneven.mutable_entities()->clear_angle();
  for (const v1::Scene& other :
       {FlatScene(3), flooded, uneven, SceneWithIds({2, 1})}) {
    EXPECT_FALSE(DiffScenes(FlatScene(2), other));
    EXPECT_FALSE(DiffScenes(other, FlatScene(2)));
  }
}

TEST(SceneDeltaTest, ADeltaThatDoesNotFitChangesNothing) {
  const v1::Scene before = SceneWithIds({1, 2});
  v1::Scene after = SceneWithIds({2, 3});
  after.mutable_terrain()->set_heights(0, 7);
  const auto refuses = [&](const std::string& message, auto spoil) {
    v1::SceneDelta delta = DiffScenes(before, after).value();
    spoil(delta);
    v1::Scene scene = before;
    EXPECT_THAT(ApplyDelta(delta, scene), IsBadInput(message));
    EXPECT_TRUE(MessageDifferencer::Equals(scene, before));
  };
  refuses("not in the scene",
          [](auto& delta) { delta.mutable_nonentities()->add_removed(1); });
  refuses("uneven", [](auto& delta) {
    delta.mutable_entities()->mutable_changed()->clear_x();
  });
  refuses("corner 9 is outside",
          [](auto& delta) { delta.mutable_terrain()->set_corners(0, 9); });
  refuses("come with 0 values",
          [](auto& delta) { delta.mutable_terrain()->add_tiles(0); });
}

}  // namespace
}  // namespace retake
