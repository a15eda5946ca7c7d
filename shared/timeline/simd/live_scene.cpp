#include "shared/timeline/simd/live_scene.hpp"

#include <algorithm>

#include "shared/timeline/exact/level_tracks.hpp"
#include "shared/timeline/hazards/prefetch.hpp"

namespace tutti {

namespace {

constexpr std::uint32_t kObjectsThatShare = 64;
constexpr Stillness kForEver{{INT64_MIN}, {INT64_MAX}};

void cut_to(Stillness& shared, const Stillness& own) {
  shared = {std::max(shared.from, own.from), std::min(shared.until, own.until),
            shared.is_themed || own.is_themed};
}

}  // namespace

const Scene& LiveScene::move_to(LevelTime time, Vec2 viewer) {
  const Level& level = baked_.level();
  const Moment moment{baked_.instances(), level.hierarchy, seed_, time, interruption_};
  const Palette old_theme = scene_.theme;
  set_level_tracks(scene_, level, seed_, time);

  stale_.clear();
  const bool is_far = time_ && std::max(time - *time_, *time_ - time) > kLongestStep;
  if (is_far || poses_.is_sparse()) clear();
  remove_dead_and_find_stale(moment, level.theme.size() > 1 && scene_.theme != old_theme);
  poses_.pass_keys(moment);
  add_newborn(moment);
  time_ = time;

  const std::size_t stale_looks = stale_.size();
  poses_.update_poses(moment, viewer, scene_, stale_);
  if (stale_.size() > stale_looks) {
    std::ranges::sort(stale_);
    stale_.erase(std::unique(stale_.begin(), stale_.end()), stale_.end());
  }
  scene_.texts.clear();
  for (const std::uint32_t place : stale_) repaint(place, moment);
  return scene_;
}

void LiveScene::clear() {
  poses_.clear();
  scene_.objects.clear();
  scene_.looks.clear();
  shared_stillness_.clear();
  slots_.clear();
  stillness_.clear();
  look_hashes_.clear();
  time_.reset();
}

void LiveScene::remove_dead_and_find_stale(const Moment& moment, bool has_new_theme) {
  const auto has_changed = [time = moment.time, has_new_theme](const Stillness& still) {
    return time < still.from || time >= still.until || (has_new_theme && still.is_themed);
  };
  for (std::uint32_t first = 0; first < stillness_.size(); first += kObjectsThatShare) {
    Stillness& shared = shared_stillness_[first / kObjectsThatShare];
    if (!has_changed(shared)) continue;
    shared = kForEver;
    for (std::uint32_t place = first;
         place < first + kObjectsThatShare && place < stillness_.size();) {
      if (!has_changed(stillness_[place])) {
        cut_to(shared, stillness_[place++]);
      } else if (moment.instances[scene_.objects[place].instance].is_alive(moment.time)) {
        stale_.push_back(place++);
      } else {
        remove(place);
      }
    }
  }
}

// The last object takes its place.
void LiveScene::remove(std::uint32_t place) {
  poses_.set_place(slots_.back(), place);
  poses_.hide(slots_[place]);
  scene_.objects.back().look = place;
  const auto close_gap = [place](auto& list) {
    list[place] = list.back();
    list.pop_back();
  };
  close_gap(scene_.objects);
  close_gap(scene_.looks);
  close_gap(slots_);
  close_gap(stillness_);
  close_gap(look_hashes_);
}

void LiveScene::add_newborn(const Moment& moment) {
  baked_.spans().find(moment.time, newborn_, time_);
  for_each_fetched(newborn_, moment.instances, [&](InstanceIndex instance) {
    const auto place = static_cast<std::uint32_t>(slots_.size());
    scene_.objects.push_back({.instance = instance, .look = place});
    scene_.looks.emplace_back();
    slots_.push_back(poses_.show(instance, place, moment));
    stillness_.emplace_back();
    if (place / kObjectsThatShare == shared_stillness_.size())
      shared_stillness_.push_back(kForEver);
    look_hashes_.emplace_back();
    stale_.push_back(place);
  });
}

void LiveScene::repaint(std::uint32_t place, const Moment& moment) {
  SceneObject& object = scene_.objects[place];
  const Instance& instance = moment.instances[object.instance];
  paint(object, scene_.looks[place], baked_, poses_.is_finite(slots_[place]), moment, scene_.theme);
  if (is_text(*instance.object)) add_text(scene_, object, poses_.pose(slots_[place]), moment);
  stillness_[place] = stillness_at(instance, moment.time);
  cut_to(shared_stillness_[place / kObjectsThatShare], stillness_[place]);
  look_hashes_[place] = LookHash{instance};
}

}  // namespace tutti
