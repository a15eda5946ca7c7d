#pragma once

#include <optional>
#include <vector>

#include "client/input/devices.hpp"

namespace tutti {

struct CouchSeat {
  std::optional<Device> device;
  int person = 0;  // As CouchPeople numbers them. The first seat is always the profile's owner's.
  bool has_lost_pad = false;
};

// Who plays in this window, and with what.
class Couch {
 public:
  static constexpr std::size_t kMaxSeats = 8;

  [[nodiscard]] const std::vector<CouchSeat>& seats() const { return seats_; }
  [[nodiscard]] bool is_shared() const { return seats_.size() > 1; }
  // The seat that has joined with that very device.
  [[nodiscard]] std::optional<std::size_t> seat_with(Device device) const;
  // Someone who is alone steers with anything. So does the first seat while it has no device, and
  // whoever has the letter keys has the arrows too, unless those have joined.
  [[nodiscard]] bool steers(std::size_t seat, Device device) const;

  // Gives false if the couch is full.
  bool join(Device device);
  void leave(std::size_t seat);
  // Gives the seat the next person, or the previous, of those up to `last` who are not seated.
  void choose_person(std::size_t seat, int step, int last);

  // Gives whether that was a seat's.
  bool unplug(Device pad);
  // A pad that nobody has joined with takes the place of one that was unplugged.
  void offer_spare(Device pad);

 private:
  [[nodiscard]] bool is_seated(int person) const;

  std::vector<CouchSeat> seats_{{}};
};

}  // namespace tutti
