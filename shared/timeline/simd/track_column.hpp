#pragma once

#include "shared/timeline/exact/pose.hpp"
#include "shared/timeline/exact/roll.hpp"
#include "shared/timeline/simd/kernels.hpp"

namespace tutti {

// One track, such as the position, of the objects in many slots. Each slot remembers its next
// few keys, rolled, since a visit to the level's own is slow: every track lies on another page.
// Memory is taken only as far as slots use the track.
template <class Value>
class TrackColumn {
 public:
  using Plain = std::variant_alternative_t<0, Value>;

  TrackColumn(Track<Value> Object::* track, TrackId id, Plain fallback);

  void add(std::uint32_t slot, InstanceIndex instance, const Moment& moment);
  void remove(std::uint32_t slot);
  void clear();

  // An instant takes both steps, and slots are added between them. Time moves by at most
  // kLongestStep. Each step marks the slots whose value it may change.
  void pass_keys(const Moment& moment, std::span<LaneMask> changed,
                 std::vector<std::uint32_t>& scratch);
  void blend(LevelTime time, std::span<LaneMask> changed);

  // A row for each axis.
  [[nodiscard]] const Row<float>* values(std::size_t block) const {
    return block * kAxes < values_.size() ? &values_[block * kAxes] : fallback_rows_.data();
  }

 private:
  static constexpr std::size_t kAxes = std::is_same_v<Plain, float> ? 1 : 2;
  static constexpr std::uint32_t kNewStops = 5;  // With these a cursor fills two cache lines.

  // A key, rolled and summed. One more stands endlessly long before the first key, and after the
  // last.
  struct Stop {
    LevelTime time;  // This counts from the level's start.
    Plain value{};
  };

  struct alignas(64) Cursor {
    std::array<Stop, 1 + kNewStops> stops;
    std::array<EaseKind, kNewStops> eases{};  // From each stop to the next.
    const Key<Value>* keys = nullptr;
    std::uint32_t count = 0;
    std::uint32_t passed = 0;  // How many keys lie before the second stop.
    InstanceIndex instance = 0;

    [[nodiscard]] bool holds(LevelTime time) const {
      return stops.front().time <= time && time < stops.back().time;
    }
  };

  void make_room_for_value(std::uint32_t slot);
  void make_room_for_segment(std::uint32_t slot);
  [[nodiscard]] Plain own_value(const Key<Value>& key, InstanceIndex instance,
                                const Moment& moment) const;
  void read_stops(Cursor& cursor, const Moment& moment) const;
  void seek(Cursor& cursor, const Moment& moment) const;
  void move_on(Cursor& cursor, const Moment& moment) const;
  [[gnu::always_inline]] inline void enter_segment(std::uint32_t slot, LevelTime now);
  [[gnu::noinline]] void enter_odd_segment(std::uint32_t slot, std::uint32_t stop, LevelTime now);
  void set_window(std::uint32_t slot, LevelTime from, LevelTime until);
  void hold(std::uint32_t slot, Plain value, LevelTime from, LevelTime until, LevelTime now);

  std::array<Row<float>, kAxes> fallback_rows_{};
  Track<Value> Object::* track_;
  TrackId id_;
  Plain fallback_;
  std::vector<Row<float>> values_;

  // Only for slots with several keys.
  std::vector<LaneMask> keyed_;
  std::vector<LaneMask> moving_;
  std::vector<WindowRows> windows_;
  std::vector<Row<std::int32_t>> eases_;
  std::vector<Row<float>> from_;
  std::vector<Row<float>> to_;
  std::vector<Cursor> cursors_;
};

extern template class TrackColumn<NumberValue>;
extern template class TrackColumn<VectorValue>;

}  // namespace tutti
