#include "client/profile/guest_list.hpp"

#include "shared/system/files.hpp"

namespace tutti {

bool GuestList::has(const PublicKey& key) const {
  std::error_code unreadable;  // Then the host is asked.
  return std::filesystem::exists(folder_ / key.hex(), unreadable);
}

Status GuestList::add(const PlayerInfo& guest) {
  return write_file(folder_ / guest.key.hex(), bytes_of(guest.name + "\n"));
}

Status GuestList::remove(const Fingerprint& guest) {
  std::error_code fault;
  if (!std::filesystem::exists(folder_, fault)) return Ok{};
  for (std::filesystem::directory_iterator at{folder_, fault}; !fault && at != end(at);
       at.increment(fault)) {
    if (!at->path().filename().string().starts_with(guest.hex())) continue;
    if (!std::filesystem::remove(at->path(), fault) && fault) break;
  }
  if (fault) return Error{"cannot take that player off your list of guests: " + fault.message()};
  return Ok{};
}

}  // namespace tutti
