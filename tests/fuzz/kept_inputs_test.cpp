#include <algorithm>

#include <gtest/gtest.h>

#include "shared/system/files.hpp"
#include "tests/fuzz/targets/targets.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

// A fuzzer whose seeds are refused at the door would search nothing.
TEST(FuzzTargets, AcceptTheirSeedsAndRefuseNonsense) {
  for (const FuzzTarget& target : fuzz_targets()) {
    const std::vector<Bytes> seeds = target.seeds();
    EXPECT_FALSE(seeds.empty()) << target.name;
    for (const Bytes& seed : seeds) EXPECT_TRUE(target.run(seed)) << target.name;
    EXPECT_FALSE(target.run(bytes_of("no sense"))) << target.name;
  }
}

// Each lies in a folder that is named after its target.
TEST(FuzzTargets, TakeEveryInputThatOnceFoundAFault) {
  const std::vector<FuzzTarget> targets = fuzz_targets();
  for (const auto& folder : std::filesystem::directory_iterator{source_path("tests/fuzz/kept")}) {
    const auto target =
        std::ranges::find(targets, folder.path().filename().string(), &FuzzTarget::name);
    ASSERT_NE(target, targets.end()) << folder;
    for (const auto& file : std::filesystem::directory_iterator{folder}) {
      EXPECT_NO_THROW(target->run(*read_file(file, 1 << 20))) << file;
    }
  }
}

}  // namespace
}  // namespace tutti
