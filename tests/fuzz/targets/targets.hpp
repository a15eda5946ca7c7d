#pragma once

#include <functional>
#include <source_location>

#include "shared/core/bytes.hpp"

// Each of our parsers, with the code that trusts what it accepts.
namespace tutti {

// Tells the fuzzer how best to change an input.
enum class InputShape : std::uint8_t { bytes, json, exchange };

struct FuzzTarget {
  std::string_view name;
  InputShape shape = InputShape::bytes;
  // Says whether the input was accepted. Throws if a promise is broken.
  bool (*run)(ByteView input) = nullptr;
  std::function<std::vector<Bytes>()> seeds;  // Inputs that it accepts.
};

[[nodiscard]] std::vector<FuzzTarget> fuzz_targets();

[[nodiscard]] std::vector<FuzzTarget> level_targets();
[[nodiscard]] std::vector<FuzzTarget> replay_targets();
[[nodiscard]] std::vector<FuzzTarget> wire_targets();
[[nodiscard]] std::vector<FuzzTarget> community_targets();
[[nodiscard]] std::vector<FuzzTarget> text_targets();

void require(bool holds, std::source_location where = std::source_location::current());

}  // namespace tutti
