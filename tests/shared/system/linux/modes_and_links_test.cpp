#include <gmock/gmock.h>
#include <grp.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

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
using testing::HasSubstr;

constexpr uid_t kOtherUser = 4242;
constexpr gid_t kOtherGroup = 4343;

class SavingOnLinux : public testing::Test {
 protected:
  void TearDown() override { ::umask(usual_umask_); }

  static struct stat facts_of(const fs::path& path) {
    struct stat facts{};
    EXPECT_EQ(::stat(path.c_str(), &facts), 0) << path;
    return facts;
  }
  static mode_t mode_of(const fs::path& path) { return facts_of(path).st_mode & 07777; }
  static std::string text_in(const fs::path& path) {
    return std::string{text_of(*read_file(path, 1 << 20))};
  }

  void write_old_file(mode_t mode) const {
    ASSERT_EQ(::chmod(folder.write("file", "old").c_str(), mode), 0);
  }

  ScratchFolder folder;
  fs::path file = folder.path() / "file";

 private:
  mode_t usual_umask_ = ::umask(022);
};

TEST_F(SavingOnLinux, NewFilesFollowTheUmaskButASecretIsNeverShared) {
  for (const mode_t mask : {0077, 0027, 0002}) {
    ::umask(mask);
    const fs::path place = folder.path() / std::to_string(mask);
    ASSERT_TRUE(write_file(place / "written", {}));
    ASSERT_TRUE(append_to_file(place / "appended", {}, Durability::buffered));
    ASSERT_TRUE(create_file(place / "created", {}));
    ASSERT_TRUE(load_or_create_key(place / "key"));
    for (const char* name : {"written", "appended", "created"})
      EXPECT_EQ(mode_of(place / name), 0666 & ~mask) << name;
    EXPECT_EQ(mode_of(place / "key"), 0600);
  }
}

TEST_F(SavingOnLinux, AFileKeepsItsOwnModeUnlessItIsASecret) {
  for (const mode_t mode : {0600, 0640, 0666, 0755}) {
    write_old_file(mode);
    ASSERT_TRUE(write_file(file, bytes_of("new")));
    EXPECT_EQ(mode_of(file), mode);
  }
  ASSERT_TRUE(write_file(file, bytes_of("secret"), Readers::owner_only));
  EXPECT_EQ(mode_of(file), 0600);
}

TEST_F(SavingOnLinux, AFileKeepsItsOwnerAndGroup) {
  write_old_file(0640);
  if (::chown(file.c_str(), kOtherUser, kOtherGroup) != 0) GTEST_SKIP() << "it takes root";
  ASSERT_TRUE(write_file(file, bytes_of("new")));
  EXPECT_EQ(facts_of(file).st_uid, kOtherUser);
  EXPECT_EQ(facts_of(file).st_gid, kOtherGroup);
  EXPECT_EQ(mode_of(file), 0640);
}

TEST_F(SavingOnLinux, AGroupThatCannotBeKeptPassesItsRightsToNoOther) {
  write_old_file(0664);
  if (::chown(file.c_str(), kOtherUser, kOtherGroup) != 0) GTEST_SKIP() << "it takes root";
  fs::permissions(folder.path(), fs::perms::all);
  const auto save_as_an_outsider = [&](int) {
    return ::chdir(folder.path().c_str()) == 0 && ::setgroups(0, nullptr) == 0 &&
           ::setgid(kOtherGroup + 1) == 0 && ::setuid(kOtherUser) == 0 &&
           write_file("file", bytes_of("new"));
  };
  ASSERT_EQ(succeed_at_once(1, save_as_an_outsider), 1);
  EXPECT_EQ(mode_of(file), 0644);
}

TEST_F(SavingOnLinux, AFileKeepsItsAccessControlList) {
  constexpr const char* kAttribute = "system.posix_acl_access";
  // u::rw, u:4242:r, g::-, m::r, o::-. Its mode alone, 0640, would let the group read it.
  const Bytes list = *from_hex(
      "0200000001000600ffffffff020004009210000004000000ffffffff10000400ffffffff20000000ffffffff");
  write_old_file(0600);
  if (::setxattr(file.c_str(), kAttribute, list.data(), list.size(), 0) != 0)
    GTEST_SKIP() << "this file system has no access control lists";
  ASSERT_TRUE(write_file(file, bytes_of("new")));
  Bytes kept(list.size());
  ASSERT_EQ(::getxattr(file.c_str(), kAttribute, kept.data(), kept.size()), std::ssize(list));
  EXPECT_EQ(kept, list);
}

TEST_F(SavingOnLinux, AReadOnlyFileAPipeAndALoopOfLinksAreRefusedAndStay) {
  write_old_file(0444);
  EXPECT_THAT(write_file(file, bytes_of("new")).error().message, HasSubstr("it is read-only"));
  EXPECT_EQ(text_in(file), "old");

  const fs::path pipe = folder.path() / "pipe";
  ASSERT_EQ(::mkfifo(pipe.c_str(), 0600), 0);
  EXPECT_THAT(write_file(pipe, {}).error().message, HasSubstr("not a regular file"));
  EXPECT_TRUE(fs::is_fifo(pipe));

  fs::create_symlink("loop", folder.path() / "loop");
  EXPECT_THAT(write_file(folder.path() / "loop", {}).error().message, HasSubstr("symbolic links"));
}

TEST_F(SavingOnLinux, GoesThroughLinksAndLeavesThemLinks) {
  fs::create_directory(folder.path() / "dotfiles");
  fs::create_symlink("dotfiles/link", file);
  fs::create_symlink("real", folder.path() / "dotfiles/link");
  for (const char* text : {"made", "replaced"}) {
    ASSERT_TRUE(write_file(file, bytes_of(text)));
    EXPECT_EQ(text_in(folder.path() / "dotfiles/real"), text);
    EXPECT_TRUE(fs::is_symlink(file));
  }
}

TEST_F(SavingOnLinux, AKeyThatCannotBeReachedIsNotReplaced) {
  fs::create_symlink("unmounted/key", file);
  EXPECT_THAT(load_or_create_key(file).error().message,
              HasSubstr("a link to unmounted/key, which is missing"));
  EXPECT_TRUE(fs::is_symlink(file));
}

}  // namespace
}  // namespace tutti
