#include "shared/level/instances.hpp"

#include <gmock/gmock.h>

#include "shared/level/limits.hpp"

namespace tutti {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Level level_to_expand(std::vector<Object> objects) {
  return {.length = frames(600), .objects = std::move(objects)};
}

std::vector<std::string> expanded_ids(const Level& level) {
  const std::vector<Instance> instances = *link_instances(level);
  std::vector<std::string> ids;
  ids.reserve(instances.size());
  for (InstanceIndex i = 0; i < instances.size(); ++i) ids.push_back(instance_id(instances, i));
  return ids;
}

std::string expansion_fault(const Level& level) {
  const Result<std::vector<Instance>> instances = link_instances(level);
  return instances ? "none" : instances.error().message;
}

std::pair<double, double> frames_alive(const Instance& instance) {
  return {to_frames(instance.alive_from), to_frames(instance.alive_until)};
}

// Each object is the child of the next.
Level chain_of_parents(int objects) {
  Level level = level_to_expand({});
  for (int i = 0; i < objects; ++i) {
    level.objects.push_back({.id = std::to_string(i), .parent = std::to_string(i + 1)});
  }
  level.objects.back().parent.clear();
  return level;
}

// Each prefab places the next, `copies` times.
Level nest_of_prefabs(int depth, int copies) {
  Level level = level_to_expand({{.prefab = "1"}});
  for (int i = 1; i < depth; ++i) {
    level.prefabs[std::to_string(i)].objects.assign(copies, {.prefab = std::to_string(i + 1)});
  }
  level.prefabs[std::to_string(depth)].objects.resize(1);
  return level;
}

TEST(Expand, ACopyFollowsItsPlacementAndIsNamedAfterIt) {
  Level level = level_to_expand({{.id = "a", .prefab = "pair"}, {}, {.id = "b", .prefab = "one"}});
  level.prefabs["one"].objects = {{.id = "dot"}};
  level.prefabs["pair"].objects = {{.id = "left", .prefab = "one"}, {.id = "right"}};
  EXPECT_THAT(expanded_ids(level),
              ElementsAre("a", "a/left", "a/left/dot", "a/right", "#4", "b", "b/dot"));
}

TEST(Expand, ACopyCountsItsStartFromItsPlacementAndHasParentsOfItsOwn) {
  Level level = level_to_expand({{.prefab = "arm", .start = frames(10)},
                                 {.prefab = "arm", .start = frames(100), .duration = frames(50)}});
  level.prefabs["arm"].objects = {{.parent = "elbow", .start = frames(5)}, {.id = "elbow"}};
  const std::vector<Instance> instances = *link_instances(level);
  EXPECT_EQ(instances[1].parent, 2);
  EXPECT_EQ(instances[4].parent, 5);
  EXPECT_EQ(instances[5].parent, 3);
  EXPECT_EQ(instances[4].depth, 2);
  EXPECT_EQ(frames_alive(instances[1]), std::pair(15.0, 600.0));
  EXPECT_EQ(frames_alive(instances[4]), std::pair(105.0, 150.0));
}

TEST(Expand, AParentMayLieInACopyButAWholeIdWins) {
  Level level = level_to_expand(
      {{.parent = "a/b/dot"}, {.id = "a", .prefab = "outer"}, {.parent = "a/b"}, {.id = "a/b"}});
  level.prefabs["outer"].objects = {{.id = "b", .prefab = "inner"}};
  level.prefabs["inner"].objects = {{.id = "dot"}};
  const std::vector<Instance> instances = *link_instances(level);
  EXPECT_EQ(instances[0].parent, 3);
  EXPECT_EQ(instances[4].parent, 5);
}

TEST(Expand, LayersAndSaltsAreSummedAndRootsPassedDown) {
  const Level level = level_to_expand({{.parent = "b", .layer = 1, .salt = 10},
                                       {.id = "a", .parent = "@camera", .layer = -4, .salt = 20},
                                       {.id = "b", .parent = "a", .layer = 2, .salt = 40}});
  const Instance grandchild = link_instances(level)->front();
  EXPECT_EQ(grandchild.layer, -1);
  EXPECT_EQ(grandchild.salt, 70);
  EXPECT_EQ(grandchild.root, Root::camera);
}

TEST(Expand, AChildLivesOnlyWhileItsParentDoesUnlessItOutlivesIt) {
  const Level level = level_to_expand(
      {{.id = "a", .start = frames(20), .duration = frames(10)},
       {.parent = "a", .start = frames(5), .duration = frames(100)},
       {.parent = "a", .start = frames(5), .duration = frames(100), .outlive_parent = true},
       {.parent = "a", .start = frames(40)}});
  const std::vector<Instance> instances = *link_instances(level);
  EXPECT_EQ(frames_alive(instances[1]), std::pair(20.0, 30.0));
  EXPECT_EQ(instances[1].start, frames(5));
  EXPECT_EQ(frames_alive(instances[2]), std::pair(5.0, 105.0));
  EXPECT_EQ(instances[3].alive_from, instances[3].alive_until);
}

TEST(Expand, AnInactiveObjectSwitchesOffEvenWhatWouldOutliveIt) {
  Level level = level_to_expand({{.id = "a", .prefab = "hud", .active = false},
                                 {.id = "b", .parent = "a", .outlive_parent = true},
                                 {.parent = "b", .outlive_parent = true}});
  level.prefabs["hud"].objects = {{.parent = "@camera"}};
  const std::vector<Instance> instances = *link_instances(level);
  ASSERT_EQ(instances.size(), 4);
  for (const Instance& instance : instances) EXPECT_FALSE(instance.is_alive(frames(1)));
}

TEST(Expand, ACopyOnTheCameraKeepsItsPlacementsLayerAndSpan) {
  Level level = level_to_expand({{.prefab = "hud", .duration = frames(9), .layer = 3}});
  level.prefabs["hud"].objects = {{.parent = "@camera"}};
  const Instance copy = link_instances(level)->back();
  EXPECT_EQ(copy.parent, kNoInstance);
  EXPECT_EQ(copy.root, Root::camera);
  EXPECT_EQ(copy.layer, 3);
  EXPECT_EQ(frames_alive(copy), std::pair(0.0, 9.0));
}

TEST(Expand, NamesAnUnknownParentOrPrefab) {
  EXPECT_EQ(expansion_fault(level_to_expand({{.id = "a", .parent = "a/b"}})),
            "'a' has an unknown parent 'a/b'");
  EXPECT_EQ(expansion_fault(level_to_expand({{.prefab = "gun"}})),
            "objects[0] places an unknown prefab 'gun'");
}

TEST(Expand, RefusesEveryKindOfCycle) {
  EXPECT_THAT(expansion_fault(level_to_expand({{.id = "a", .parent = "a"}})),
              HasSubstr("parent cycle"));
  Level level = level_to_expand({{.id = "a", .parent = "a/dot", .prefab = "one"}});
  level.prefabs["one"].objects = {{.id = "dot"}};
  EXPECT_THAT(expansion_fault(level), HasSubstr("parent cycle"));
  level.prefabs["one"].objects = {{.prefab = "two"}};
  level.prefabs["two"].objects = {{.prefab = "one"}};
  EXPECT_THAT(expansion_fault(level), HasSubstr("prefab cycle"));
}

TEST(Expand, ParentsGoAsDeepAsTheLimitAndNoDeeper) {
  EXPECT_EQ(expansion_fault(chain_of_parents(kMaxParentDepth + 1)), "none");
  EXPECT_THAT(expansion_fault(chain_of_parents(kMaxParentDepth + 2)), HasSubstr("parent depth"));
  EXPECT_THAT(expansion_fault(chain_of_parents(100'000)), HasSubstr("parent depth"));
}

TEST(Expand, PrefabsNestAsDeepAsTheLimitAndNoDeeper) {
  EXPECT_EQ(expansion_fault(nest_of_prefabs(kMaxPrefabNesting, 1)), "none");
  Level level = nest_of_prefabs(kMaxPrefabNesting + 1, 1);
  EXPECT_THAT(expansion_fault(level), HasSubstr("nested more than 16"));
  // Its lower half is first met where it fits.
  level.objects.insert(level.objects.begin(), {.prefab = "8"});
  EXPECT_THAT(expansion_fault(level), HasSubstr("nested more than 16"));
}

TEST(Expand, CountsObjectsAndKeysBeforeMakingThem) {
  EXPECT_THAT(expansion_fault(nest_of_prefabs(16, 100)), HasSubstr("more than 1000000 objects"));
  Level level = nest_of_prefabs(3, 200);
  level.prefabs["3"].objects[0].rotation.resize(401);
  EXPECT_THAT(expansion_fault(level), HasSubstr("more than 16000000 keys"));
}

TEST(Expand, AbsurdTimesAndLayersDoNotOverflow) {
  const Object absurd{.start = {INT64_MAX}, .duration = LevelTime{INT64_MAX}, .layer = INT32_MAX};
  Level level = level_to_expand({absurd});
  level.objects[0].prefab = "one";
  level.prefabs["one"].objects = {absurd};
  const Instance copy = link_instances(level)->back();
  EXPECT_GT(copy.start, level.length);
  EXPECT_EQ(copy.layer, -2);
}

}  // namespace
}  // namespace tutti
