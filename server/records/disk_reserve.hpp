#pragma once

#include <filesystem>
#include <functional>
#include <type_traits>

#include "shared/core/result.hpp"

// Keeps room on the disk for decisions, in two ways. Replays and levels leave the last of the disk
// free. In case other programs take that, DATA/reserve holds some room that only decisions may use.
namespace tutti {

inline constexpr std::string_view kReserveFile = "reserve";

// Refuses `bytes` more of a replay or level if less than 64 MiB would be left, or 1/32 of a smaller
// disk.
Status check_room_for(const std::filesystem::path& file, std::size_t bytes);

// Refuses a disk on which a database could not be opened and written, even with the reserve.
Status check_room_for_decisions(const std::filesystem::path& data_dir);

// Makes the reserve, or grows it towards its size as far as the disk allows.
void fill_reserve(const std::filesystem::path& data_dir);

// If the disk is nearly full, frees the reserve, calls `work`, and takes back what is left.
void lend_reserve(const std::filesystem::path& data_dir, const std::function<void()>& work);

// `work` gives a Result, and changes nothing when it fails. If the disk may be why, it gets a
// second try with the reserve. It must not use the reserve itself, as Store::open does.
template <class Work>
std::invoke_result_t<Work> with_reserve(const std::filesystem::path& data_dir, const Work& work) {
  std::invoke_result_t<Work> result = work();
  if (!result && result.error().kind == ErrorKind::unreadable) {
    lend_reserve(data_dir, [&] { result = work(); });
  }
  return result;
}

}  // namespace tutti
