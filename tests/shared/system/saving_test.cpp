#include <set>

#include <gmock/gmock.h>

#include "shared/core/key_pair.hpp"
#include "shared/core/size_limit.hpp"
#include "shared/system/key_file.hpp"
#include "shared/system/line_file.hpp"
#include "shared/system/new_files.hpp"
#include "tests/support/at_once.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Saving : public testing::Test {
 protected:
  static std::string text_in(const fs::path& path) {
    return std::string{text_of(*read_file(path, 1 << 20))};
  }

  Status add_line(const std::string& line, std::size_t max_bytes = 1 << 20) const {
    return update_lines(file, max_bytes, [&](TextLines& lines) {
      lines.push_back(line);
      return Ok{};
    });
  }

  ScratchFolder folder;
  fs::path file = folder.path() / "file";
};

TEST_F(Saving, ASizeJustOverItsLimitLooksDifferentFromIt) {
  folder.write("file", std::string((1 << 20) + 1, ' '));
  EXPECT_THAT(read_file(file, 1 << 20).error().message,
              testing::EndsWith("is 1048577 bytes; the limit is 1 MiB (1048576 bytes)"));
  EXPECT_EQ(size_over_limit(3 << 20, 1 << 20), "3 MiB; the limit is 1 MiB");
}

TEST_F(Saving, ProcessesThatWantOneNameEachGetTheirOwn) {
  const auto save = [&](int number) {
    return static_cast<bool>(
        create_numbered_file(folder.path() / "a.b.txt", bytes_of(std::to_string(number))));
  };
  ASSERT_EQ(succeed_at_once(8, save), 8);
  std::set<std::string> texts;
  for (const auto& entry : fs::directory_iterator{folder.path()}) texts.insert(text_in(entry));
  EXPECT_EQ(texts.size(), 8U);
  EXPECT_TRUE(fs::exists(folder.path() / "a.b (8).txt"));
}

TEST_F(Saving, ProcessesThatUpdateOneFileLoseNoLine) {
  const auto add_five = [&](int number) {
    for (int line = 0; line < 5; ++line) {
      if (!add_line(std::to_string(number * 5 + line))) return false;
    }
    return true;
  };
  ASSERT_EQ(succeed_at_once(8, add_five), 8);
  const TextLines lines = *read_lines(file, 1 << 20);
  EXPECT_EQ(lines.size(), 40U);
  EXPECT_EQ(std::set(lines.begin(), lines.end()).size(), 40U);
}

TEST_F(Saving, AnUpdateLeavesAloneWhatItCannotReadOrCouldNotReadBack) {
  const std::string utf16{"\xff\xfeh\0i\0", 6};
  folder.write("file", utf16);
  EXPECT_THAT(add_line("more").error().message, HasSubstr("save it as UTF-8"));
  EXPECT_EQ(text_in(file), utf16);

  folder.write("file", "12345\n");
  EXPECT_THAT(add_line("more", 4).error().message, HasSubstr("is 6 B; the limit is 4 B"));
  EXPECT_THAT(add_line("more", 8).error().message, HasSubstr("would grow to 11 B"));
  EXPECT_EQ(text_in(file), "12345\n");
}

TEST_F(Saving, LinesMayEndInAnyWayAndFollowAByteOrderMark) {
  EXPECT_THAT(split_lines("\uFEFFa\r\n\r\n b \rc\nd"), ElementsAre("a", "", " b ", "c", "d"));
}

TEST_F(Saving, FirstLaunchesAtOnceAllEndWithTheKeyThatIsOnDisk) {
  const auto launch = [&](int number) {
    const Result<KeyPair> key = load_or_create_key(folder.path() / "new/key");
    return key && write_file(folder.path() / std::to_string(number), key->public_key().bytes);
  };
  ASSERT_EQ(succeed_at_once(8, launch), 8);
  const PublicKey stored = load_or_create_key(folder.path() / "new/key")->public_key();
  for (int number = 0; number < 8; ++number)
    EXPECT_EQ(text_in(folder.path() / std::to_string(number)), text_of(stored.bytes));
  EXPECT_EQ(std::distance(fs::directory_iterator{folder.path() / "new"}, {}), 1);
}

TEST_F(Saving, AKeyThatAnEditorSavedIsTheSameKey) {
  const SecretKey secret = KeyPair::generate().secret();
  folder.write("file", "\uFEFF" + secret.hex() + " \r\n\r\n");
  EXPECT_EQ(load_or_create_key(file)->secret(), secret);
}

}  // namespace
}  // namespace tutti
