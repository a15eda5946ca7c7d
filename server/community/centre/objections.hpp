#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "shared/core/result.hpp"

namespace tutti {

// Why a centre turned a member's message or a game's question down.
enum class Objection : std::uint8_t {
  malformed,
  forged,
  stale,
  too_frequent,
  untrusted,
  banned,
  false_address,
  list_full,
  unknown_code,
};

class ObjectionCounts {
 public:
  // Counts it, and gives what the sender is to be told.
  Error raise(Objection cause, std::string reason) {
    ++counts_.at(static_cast<std::size_t>(cause));
    return {std::move(reason),
            cause == Objection::malformed ? ErrorKind::usage : ErrorKind::refused};
  }

  [[nodiscard]] std::map<std::string, std::uint64_t> by_name() const {
    std::map<std::string, std::uint64_t> named;
    for (std::size_t cause = 0; cause < kNames.size(); ++cause)
      named[kNames.at(cause)] = counts_.at(cause);
    return named;
  }

 private:
  static constexpr std::array kNames{"malformed",     "forged",    "stale",
                                     "too_frequent",  "untrusted", "banned",
                                     "false_address", "list_full", "unknown_code"};

  std::array<std::uint64_t, kNames.size()> counts_{};
};

}  // namespace tutti
