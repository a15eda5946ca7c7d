#include "shared/replay/bundle.hpp"

#include <gmock/gmock.h>

#include "shared/level_io/load.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/playback.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/replay/verify.hpp"
#include "tests/shared/replay/other_versions.hpp"

namespace tutti {
namespace {

class Bundle : public testing::Test {
 protected:
  static LoadedLevel level_of_length(int frames) {
    Diagnostics found;
    return *parse_level(R"({"tutti": 1, "length": )" + std::to_string(frames) + "}", found);
  }

  [[nodiscard]] Bytes signed_replay() const {
    const MatchHeader header{.level = level.id, .options = {.seed = {1}}, .players = {{"Ada"}}};
    Playback playback{header, std::make_shared<const BakedLevel>(level.level)};
    ReplayWriter writer{header};
    while (!playback.match().finished) writer.add(playback.step());
    writer.finish(result_of(playback.match(), *level.level), &server);
    return writer.take_bytes();
  }

  [[nodiscard]] Verification verify_alone(ByteView file, const Scrutiny& scrutiny = {}) const {
    const auto find_no_level = [](const LevelId&) { return Error{"no such level"}; };
    return verify_replay(file, find_no_level, std::array{server.public_key()}, scrutiny);
  }

  KeyPair server{SecretKey{{1}}};
  LoadedLevel level = level_of_length(100);
  Bytes replay = signed_replay();
  Bytes bundle = *bundle_replay(replay, pack_level(*level.level, {}));
};

TEST_F(Bundle, WithALevelOfALaterReleaseIsUnsupported) {
  const Bytes newer = level_of_a_later_release(pack_level(*level.level, {}));
  EXPECT_EQ(verify_alone(*bundle_replay(replay, newer)).verdict, Verdict::unsupported);
}

TEST_F(Bundle, IsWitnessedWithNoOtherFile) {
  EXPECT_EQ(verify_alone(replay).verdict, Verdict::missing_level);
  EXPECT_EQ(verify_alone(bundle).verdict, Verdict::witnessed);
  EXPECT_EQ(bundled_level(*read_replay(bundle))->id, level.id);
  EXPECT_THAT(replay, testing::ElementsAreArray(split_replay(bundle)->replay));
}

TEST_F(Bundle, BundlingAgainReplacesTheLevel) {
  const Bytes swapped = *bundle_replay(bundle, pack_level(*level_of_length(99).level, {}));
  const Verification found = verify_alone(swapped);
  EXPECT_EQ(found.verdict, Verdict::missing_level);
  EXPECT_THAT(found.reason, testing::HasSubstr("the match was played on " + level.id.hex()));
  EXPECT_EQ(*bundle_replay(swapped, pack_level(*level.level, {})), bundle);
}

TEST_F(Bundle, ALevelThatIsJunkOrTooLargeIsMissing) {
  EXPECT_THAT(verify_alone(*bundle_replay(replay, bytes_of("junk"))).reason,
              testing::HasSubstr("the bundled level is refused"));
  EXPECT_EQ(verify_alone(bundle, {.max_bundled_level_bytes = 16}).verdict, Verdict::missing_level);
  EXPECT_EQ(verify_alone(bundle, {.max_bundled_level_bytes = 0}).reason, "no such level");
}

TEST_F(Bundle, EveryChangedByteAndEveryTruncationIsMalformed) {
  for (std::size_t at = 0; at < bundle.size(); ++at) {
    ASSERT_EQ(verify_alone(ByteView{bundle}.first(at)).verdict, Verdict::malformed) << at;
    Bytes changed = bundle;
    changed[at] ^= 1;
    ASSERT_EQ(verify_alone(changed).verdict, Verdict::malformed) << at;
  }
}

TEST_F(Bundle, HoldsNothingButOneLevelAndOneReplay) {
  ChunkWriter nested;
  nested.add(ChunkKind::bundled_level, {});
  nested.add(ChunkKind::bundled_replay, bundle);
  Bytes file = nested.take_bytes();
  EXPECT_THAT(verify_alone(file).reason, testing::HasSubstr("another bundle"));
  nested.add(ChunkKind::log, {});
  append(file, nested.take_bytes());
  EXPECT_THAT(verify_alone(file).reason, testing::HasSubstr("the file goes on"));
}

}  // namespace
}  // namespace tutti
