#pragma once

#include "shared/timeline/kernels.hpp"
#include "shared/timeline/pose.hpp"
#include "shared/timeline/roll.hpp"

namespace tutti {

// One track, such as the position, of the objects in many slots. Each slot remembers its segment
// with both ends rolled, so the level's keys are read only when one passes. Memory is taken only
// as far as slots use the track.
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

  struct Cursor {
    const Key<Value>* keys = nullptr;
    LevelTime start;
    std::uint32_t count = 0;
    std::uint32_t passed = 0;  // How many keys lie at or before the instant.
    InstanceIndex instance = 0;
  };

  // The values of the last key passed and of the next. Outside the keys they are the same.
  struct Ends {
    Plain from;
    Plain to;
  };

  void make_room_for_value(std::uint32_t slot);
  void make_room_for_segment(std::uint32_t slot);
  [[nodiscard]] Plain own_value(const Key<Value>& key, InstanceIndex instance,
                                const Moment& moment) const;
  [[nodiscard]] Plain next_value(const Cursor& cursor, Plain previous, const Moment& moment) const;
  Ends seek(Cursor& cursor, const Moment& moment) const;
  void renew(std::uint32_t slot, const Moment& moment);
  void enter_segment(std::uint32_t slot, Ends ends, LevelTime now);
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
