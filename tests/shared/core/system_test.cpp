#include <gmock/gmock.h>
#include <sys/stat.h>

#include "shared/core/key_pair.hpp"
#include "shared/system/files.hpp"
#include "shared/system/key_file.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string content_of(const std::filesystem::path& file) {
  return std::string{text_of(*read_file(file, 1000))};
}

std::ptrdiff_t entries_in(const std::filesystem::path& folder) {
  return std::distance(std::filesystem::directory_iterator{folder}, {});
}

TEST(Files, WritingMakesFoldersAndReplacesTheOldContent) {
  const ScratchFolder scratch;
  const auto file = scratch.path() / "a/b/c.txt";
  ASSERT_TRUE(write_file(file, bytes_of("the first, longer")));
  ASSERT_TRUE(write_file(file, bytes_of("second")));
  EXPECT_EQ(content_of(file), "second");
  EXPECT_EQ(entries_in(file.parent_path()), 1);
}

TEST(Files, AFailedWriteNamesThePathAndLeavesNoDraft) {
  const ScratchFolder scratch;
  std::filesystem::create_directory(scratch.path() / "taken");
  const Status written = write_file(scratch.path() / "taken", bytes_of("x"));
  EXPECT_THAT(written.error().message, HasSubstr("taken: Is a directory"));
  EXPECT_EQ(entries_in(scratch.path()), 1);
}

TEST(Files, AppendingMakesTheFileAndThenAddsToIt) {
  const ScratchFolder scratch;
  const auto file = scratch.path() / "log";
  ASSERT_TRUE(append_to_file(file, bytes_of("one "), Durability::buffered));
  ASSERT_TRUE(append_to_file(file, bytes_of("two"), Durability::on_disk));
  EXPECT_EQ(content_of(file), "one two");
}

TEST(Files, AMissingFileAFolderAndAPipeAreUnreadable) {
  const ScratchFolder scratch;
#ifndef _WIN32
  ASSERT_EQ(::mkfifo((scratch.path() / "pipe").c_str(), 0600), 0);
#endif
  for (const char* name : {"missing", ".", "pipe"}) {
    EXPECT_EQ(read_file(scratch.path() / name, 1 << 20).error().kind, ErrorKind::unreadable);
  }
}

TEST(Files, OneByteOverTheLimitIsRefused) {
  const ScratchFolder scratch;
  const auto file = scratch.write("five", "12345");
  EXPECT_TRUE(read_file(file, 5));
  EXPECT_THAT(read_file(file, 4).error().message, HasSubstr("is 5 B; the limit is 4 B"));
}

TEST(Keys, MatchTheFirstVectorOfRfc8032) {
  const KeyPair keys{
      SecretKey::parse("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60").value()};
  EXPECT_EQ(keys.public_key().hex(),
            "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a");
  EXPECT_THAT(keys.sign({}).hex(), testing::StartsWith("e5564300c360ac729086e2cc806e828a"));
}

TEST(Keys, ASignatureHoldsOnlyForItsKeyAndMessage) {
  const KeyPair keys = KeyPair::generate();
  const Signature signature = keys.sign(bytes_of("won"));
  EXPECT_TRUE(is_signed_by(keys.public_key(), bytes_of("won"), signature));
  EXPECT_FALSE(is_signed_by(keys.public_key(), bytes_of("lost"), signature));
  EXPECT_FALSE(is_signed_by(KeyPair::generate().public_key(), bytes_of("won"), signature));
}

TEST(Keys, AreMadeOnceAndReadableByTheirOwnerAlone) {
  const ScratchFolder scratch;
  const auto file = scratch.path() / "key";
  const PublicKey first = load_or_create_key(file)->public_key();
  EXPECT_EQ(load_or_create_key(file)->public_key(), first);
#ifndef _WIN32
  EXPECT_EQ(std::filesystem::status(file).permissions(), std::filesystem::perms{0600});
#endif
}

TEST(Keys, ADamagedFileIsReportedOnOneLineAndKept) {
  const ScratchFolder scratch;
  const auto file = scratch.write(kIsWindows ? "odd name" : "odd\nname", "not hex");
  const Result<KeyPair> loaded = load_or_create_key(file);
  EXPECT_THAT(loaded.error().message, HasSubstr("is not a key file"));
  EXPECT_THAT(loaded.error().message, Not(HasSubstr("\n")));
  EXPECT_EQ(content_of(file), "not hex");
}

}  // namespace
}  // namespace tutti
