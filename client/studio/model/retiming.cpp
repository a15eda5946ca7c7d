#include "client/studio/model/retiming.hpp"

#include <cmath>

#include "shared/level/tracks.hpp"

namespace tutti::studio {
namespace {

LevelTime scaled(LevelTime time, double factor) {
  return frames(std::clamp(to_frames(time) * factor, -1e12, 1e12));
}

struct Retiming {
  std::function<LevelTime(LevelTime)> instant;
  std::function<double(LevelTime)> factor;  // For the lengths of what begins there.

  static Retiming linear(LevelTime from, LevelTime to, double factor) {
    return {[=](LevelTime time) { return to + scaled(time - from, factor); },
            [=](LevelTime /*time*/) { return factor; }};
  }
};

// No entry passes another, or lands on it.
void retime_entries(auto& entries, const auto& retimed) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    entries[i].time = retimed(entries[i].time);
    if (i > 0) entries[i].time = std::max(entries[i].time, entries[i - 1].time + LevelTime{1});
  }
}

template <class Record>
void retime_keys(Record& record, const auto& retimed) {
  TracksOf<Record>::list([&](std::string_view /*name*/, auto member, const auto& /*fallback*/) {
    if (!is_bare(record.*member)) retime_entries(record.*member, retimed);
  });
}

// A placement's copies are evenly spaced, so all of it changes by the factor at its start.
void retime_object(Object& object, const Retiming& given) {
  const LevelTime start = object.start;
  const double factor = given.factor(start);
  const Retiming retiming =
      object.prefab.empty() ? given : Retiming::linear(start, given.instant(start), factor);
  object.start = retiming.instant(start);
  const auto own_time = [&](LevelTime time) {
    return retiming.instant(start + time) - object.start;
  };
  retime_keys(object, own_time);
  if (object.duration) object.duration = std::max(own_time(*object.duration), LevelTime{});
  for (LevelTime* delay : {&object.delay.position, &object.delay.scale, &object.delay.rotation})
    *delay = scaled(*delay, factor);
  for (RepeatAxis& axis : object.repeat) axis.every = scaled(axis.every, factor);
}

class Retimer {
 public:
  // `moving` are all the objects that will be retimed, or nothing for the whole level.
  Retimer(Edit& edit, const Outline& outline, std::optional<Subjects> moving)
      : edit_(edit), outline_(outline), moving_(std::move(moving)) {}

  void retime(Subject subject, const Retiming& retiming) {
    edit_.object(subject) = retimed(edit_.base().object(subject), retiming);
  }

  void scale_unplaced_prefabs(double factor) {
    for (const auto& [name, prefab] : edit_.base().stage->prefabs) {
      if (outline_.placements(name).empty()) scaled_prefab(name, factor);
    }
  }

 private:
  Object retimed(Object object, const Retiming& retiming) {
    if (!object.prefab.empty())
      object.prefab = scaled_prefab(object.prefab, retiming.factor(object.start));
    retime_object(object, retiming);
    return object;
  }

  // Whether every copy of it is being retimed.
  bool moves_throughout(const std::string& prefab) {
    if (!moving_) return true;
    if (const auto known = throughout_.find(prefab); known != throughout_.end())
      return known->second;
    const std::span<const Subject> placements = outline_.placements(prefab);
    const auto moves = [&](Subject placement) {
      const std::string& home = edit_.base().find(placement)->home;
      return moving_->contains(placement) || (!home.empty() && moves_throughout(home));
    };
    return throughout_[prefab] = !placements.empty() && std::ranges::all_of(placements, moves);
  }

  std::string scaled_prefab(const std::string& prefab, double factor) {
    if (const auto made = scaled_.find({prefab, factor}); made != scaled_.end())
      return made->second;
    const bool is_in_place = moves_throughout(prefab) && changed_.insert(prefab).second;
    if (factor == 1 && !moves_throughout(prefab)) return prefab;
    std::string name = prefab;
    if (!is_in_place) {
      auto& prefabs = edit_.stage().prefabs;
      name = free_name(prefab, [&](const std::string& taken) { return prefabs.contains(taken); });
      prefabs[name] = {};
    }
    for (const Subject member : outline_.members(prefab)) {
      Object object = retimed(edit_.base().object(member), Retiming::linear({}, {}, factor));
      if (is_in_place) {
        edit_.object(member) = std::move(object);
      } else {
        edit_.add({std::move(object), name});
      }
    }
    return scaled_[{prefab, factor}] = name;
  }

  Edit& edit_;
  const Outline& outline_;
  std::optional<Subjects> moving_;
  std::map<std::string, bool> throughout_;
  std::set<std::string> changed_;
  std::map<std::pair<std::string, double>, std::string> scaled_;
};

void retime_level(Edit& edit, const Outline& outline, const Retiming& retiming) {
  Retimer retimer{edit, outline, std::nullopt};
  for (const Subject object : outline.members("")) retimer.retime(object, retiming);
  retimer.scale_unplaced_prefabs(retiming.factor({}));
  Level& stage = edit.stage();
  retime_keys(stage, retiming.instant);
  retime_keys(stage.camera, retiming.instant);
  retime_keys(stage.player, retiming.instant);
  for (Track<PostValue>& effect : stage.post) {
    if (!is_bare(effect)) retime_entries(effect, retiming.instant);
  }
  retime_entries(stage.checkpoints,
                 [&](LevelTime time) { return std::max(retiming.instant(time), LevelTime{}); });
}

void trim(Object& object, LevelTime start, LevelTime end) {
  retime_keys(object, [&](LevelTime time) { return time + object.start - start; });
  object.start = start;
  object.duration = end - start;
}

// A backdrop must not leave the first or the last moments of the level bare.
void cover_whole_level_again(Edit& edit, Subject subject) {
  const Object& before = edit.base().object(subject);
  const Level& stage = *edit.base().stage;
  if (before.start > LevelTime{} || before.start + duration_of(before, stage) < stage.length)
    return;
  Object& object = edit.object(subject);
  if (object.prefab.empty()) trim(object, before.start, stage.length);
  object.duration =
      before.duration ? std::optional{edit.stage().length - object.start} : std::nullopt;
}

}  // namespace

Status stretch_spans(Edit& edit, const Outline& outline, const Subjects& objects,
                     LevelTime start_by, LevelTime end_by, Stretch stretch) {
  Retimer retimer{edit, outline, outline.with_descendants(objects)};
  for (const Subject subject : stretch == Stretch::trims ? objects : outline.topmost(objects)) {
    if (!is_object(subject)) continue;
    const Object& object = edit.base().object(subject);
    const LevelTime length = duration_of(object, *edit.base().stage);
    const LevelTime slack = std::max(length - frames(1), LevelTime{});
    const LevelTime start = object.start + std::min(start_by, slack);
    const LevelTime end = object.start + length + std::max(end_by, LevelTime{} - slack);
    if (stretch == Stretch::trims || length == LevelTime{}) {
      if (!object.prefab.empty() && start != object.start)
        return Error{"a placement's contents count from its start, so only its end can be trimmed"};
      trim(edit.object(subject), start, end);
      continue;
    }
    const auto retiming =
        Retiming::linear(object.start, start, to_frames(end - start) / to_frames(length));
    for (const Subject part : outline.with_descendants({subject})) retimer.retime(part, retiming);
    edit.object(subject).duration = end - start;
  }
  return Ok{};
}

void change_fps(Edit& edit, const Outline& outline, int fps) {
  const auto retiming = Retiming::linear({}, {}, static_cast<double>(fps) / edit.stage().fps);
  retime_level(edit, outline, retiming);
  Level& stage = edit.stage();
  stage.fps = fps;
  stage.length = retiming.instant(stage.length);
  retime_entries(stage.editor.markers, retiming.instant);
  retime_entries(stage.editor.tempo, retiming.instant);
}

void move_onto_grid(Edit& edit, const Outline& outline, const TempoMap& earlier) {
  Level& stage = edit.stage();
  const TempoMap grid{stage};
  const Retiming retiming{[&](LevelTime time) { return grid.carried_from(earlier, time); },
                          [&](LevelTime time) { return grid.slowing_from(earlier, time); }};
  retime_level(edit, outline, retiming);
  if (!stage.music || stage.music->file.empty())
    stage.length = std::max(retiming.instant(stage.length), frames(1));
  for (const Subject object : outline.members("")) cover_whole_level_again(edit, object);
}

void scale_times(Object& object, double factor) {
  retime_object(object, Retiming::linear({}, {}, factor));
}

}  // namespace tutti::studio
