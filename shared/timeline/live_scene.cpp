#include "shared/timeline/live_scene.hpp"

#include <algorithm>

#include "shared/timeline/stage.hpp"

namespace tutti {
namespace {

// A newborn's data is cold, and three pointers deep. Each step is sent for ahead of its use.
void prefetch_newborn(std::span<const InstanceIndex> newborn, std::size_t next,
                      std::span<const Instance> instances) {
  constexpr std::size_t kStride = 2;
  constexpr std::size_t kCacheLine = 64;
  if (next + 3 * kStride < newborn.size()) {
    __builtin_prefetch(&instances[newborn[next + 3 * kStride]]);
  }
  if (next + 2 * kStride < newborn.size()) {
    const auto bytes = std::as_bytes(std::span{instances[newborn[next + 2 * kStride]].object, 1});
    for (std::size_t i = 0; i < bytes.size(); i += kCacheLine) __builtin_prefetch(&bytes[i]);
  }
  if (next + kStride < newborn.size()) {
    const Object& object = *instances[newborn[next + kStride]].object;
    const auto first_keys = [](const auto& track) {
      if (!track.empty()) __builtin_prefetch(&track.front());
      if (track.size() > 1) __builtin_prefetch(&track[1].relative);
    };
    first_keys(object.position);
    first_keys(object.rotation);
    first_keys(object.scale);
    first_keys(object.size);
    first_keys(object.color);
  }
}

}  // namespace

const Scene& LiveScene::move_to(LevelTime time, Vec2 viewer) {
  const Level& level = baked_.level();
  const Moment moment{baked_.instances(), level.hierarchy, seed_, time};
  const Palette old_theme = scene_.theme;
  set_stage(scene_, level, seed_, time);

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
  slots_.clear();
  stillness_.clear();
  look_hashes_.clear();
  time_.reset();
}

void LiveScene::remove_dead_and_find_stale(const Moment& moment, bool has_new_theme) {
  const auto has_changed = [time = moment.time, has_new_theme](const Stillness& still) {
    return time < still.from || time >= still.until || (has_new_theme && still.is_themed);
  };
  for (auto next = stillness_.begin();;) {
    next = std::find_if(next, stillness_.end(), has_changed);
    if (next == stillness_.end()) return;
    const auto place = static_cast<std::uint32_t>(next - stillness_.begin());
    const bool is_alive = moment.instances[scene_.objects[place].instance].is_alive(moment.time);
    if (is_alive) {
      stale_.push_back(place);
    } else {
      remove(place);
    }
    next = stillness_.begin() + place + (is_alive ? 1 : 0);
  }
}

// The last object takes its place.
void LiveScene::remove(std::uint32_t place) {
  poses_.set_place(slots_.back(), place);
  poses_.hide(slots_[place]);
  const auto close_gap = [place](auto& list) {
    list[place] = list.back();
    list.pop_back();
  };
  close_gap(scene_.objects);
  close_gap(slots_);
  close_gap(stillness_);
  close_gap(look_hashes_);
}

void LiveScene::add_newborn(const Moment& moment) {
  baked_.spans().find(moment.time, newborn_, time_);
  for (std::size_t i = 0; i < newborn_.size(); ++i) {
    prefetch_newborn(newborn_, i, moment.instances);
    const InstanceIndex instance = newborn_[i];
    const auto place = static_cast<std::uint32_t>(slots_.size());
    scene_.objects.push_back({.instance = instance});
    slots_.push_back(poses_.show(instance, place, moment));
    stillness_.emplace_back();
    look_hashes_.emplace_back();
    stale_.push_back(place);
  }
}

void LiveScene::repaint(std::uint32_t place, const Moment& moment) {
  SceneObject& object = scene_.objects[place];
  const Instance& instance = moment.instances[object.instance];
  paint(object, baked_, poses_.is_finite(slots_[place]), moment, scene_.theme);
  if (is_text(*instance.object)) add_text(scene_, object, poses_.pose(slots_[place]), moment);
  stillness_[place] = stillness_at(instance, moment.time);
  look_hashes_[place] = LookHash{instance};
}

}  // namespace tutti
