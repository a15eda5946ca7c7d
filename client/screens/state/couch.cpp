#include "client/screens/state/couch.hpp"

#include <algorithm>

namespace tutti {

std::optional<std::size_t> Couch::seat_with(Device device) const {
  const auto found = std::ranges::find(seats_, device, &CouchSeat::device);
  return found != seats_.end() ? std::optional<std::size_t>{found - seats_.begin()} : std::nullopt;
}

bool Couch::steers(std::size_t seat, Device device) const {
  std::optional<std::size_t> owner = seat_with(device);
  if (!owner && device.kind == Device::Kind::arrows) owner = seat_with({});
  if (!owner && (!is_shared() || !seats_.front().device)) owner = 0;
  return owner == seat;
}

bool Couch::is_seated(int person) const {
  return std::ranges::count(seats_, person, &CouchSeat::person) > 0;
}

bool Couch::join(Device device) {
  if (seat_with(device)) return true;
  const auto vacant =
      std::ranges::find_if(seats_, [](const CouchSeat& seat) { return !seat.device; });
  if (vacant != seats_.end()) {
    *vacant = {device, vacant->person};
    return true;
  }
  if (seats_.size() == kMaxSeats) return false;
  int person = 1;
  while (is_seated(person)) ++person;
  seats_.push_back({device, person});
  return true;
}

void Couch::leave(std::size_t seat) {
  if (seat == 0) {
    seats_.front() = {};
  } else {
    seats_.erase(seats_.begin() + static_cast<std::ptrdiff_t>(seat));
  }
}

void Couch::choose_person(std::size_t seat, int step, int last) {
  int& person = seats_.at(seat).person;
  for (int next = person + step; seat > 0 && next >= 1 && next <= last; next += step) {
    if (is_seated(next)) continue;
    person = next;
    return;
  }
}

bool Couch::unplug(Device pad) {
  const std::optional<std::size_t> seat = seat_with(pad);
  if (seat) seats_[*seat] = {.person = seats_[*seat].person, .has_lost_pad = true};
  return seat.has_value();
}

void Couch::offer_spare(Device pad) {
  const auto waiting = std::ranges::find(seats_, true, &CouchSeat::has_lost_pad);
  if (waiting != seats_.end() && !seat_with(pad)) *waiting = {pad, waiting->person};
}

}  // namespace tutti
