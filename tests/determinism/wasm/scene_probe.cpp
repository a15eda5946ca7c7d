// Gives the self-test's sums of scenes, as the viewer's code computes them in WebAssembly.

#include "shared/packed/packed.hpp"
#include "shared/selftest/scene_sums.hpp"

namespace tutti {
namespace {

Bytes packed;

}  // namespace

[[clang::export_name("reserve")]] std::uint8_t* reserve(std::size_t size) {
  packed.resize(size);
  return packed.data();
}

[[clang::export_name("sum")]] std::uint64_t sum(Evaluator evaluator) {
  const LoadedLevel loaded = *unpack_level(packed, std::size_t{1} << 24);
  return hash_of_scenes(std::make_shared<const BakedLevel>(loaded.level), evaluator).value;
}

}  // namespace tutti
