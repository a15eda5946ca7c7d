// libFuzzer's way in:  fuzzer --target=NAME CORPUS [libFuzzer's flags]
// It first writes the target's seeds into CORPUS. With no target, it lists them.

#include <fmt/format.h>

#include "shared/system/files.hpp"
#include "tests/fuzz/driver/mutations.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace tutti {
namespace {

FuzzTarget chosen_target;

void sow(const std::filesystem::path& corpus) {
  int count = 0;
  for (const Bytes& seed : chosen_target.seeds()) {
    require(static_cast<bool>(write_file(corpus / fmt::format("seed-{}", ++count), seed)));
  }
}

Bytes mutated(ByteView input, Random random) {
  switch (chosen_target.shape) {
    case InputShape::json: return mutate_json(input, random);
    case InputShape::exchange: return mutate_exchange(input, random);
    case InputShape::bytes: break;
  }
  return mutate_bytes(input);
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const std::vector<std::string_view> words{*argv + 1, *argv + *argc};
  for (const FuzzTarget& target : fuzz_targets()) {
    if (words.size() < 2 || words[0] != fmt::format("--target={}", target.name)) continue;
    chosen_target = target;
    if (std::filesystem::is_directory(words[1])) sow(words[1]);
    return 0;
  }
  for (const FuzzTarget& target : fuzz_targets()) fmt::print("{}\n", target.name);
  std::exit(words.empty() ? 0 : 2);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen_target.run({data, size});
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  const Bytes changed = mutated({data, size}, Random{seed});
  return std::copy_n(changed.begin(), std::min(changed.size(), max_size), data) - data;
}

}  // namespace tutti
