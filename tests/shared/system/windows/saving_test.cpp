#include <gmock/gmock.h>
#include <windows.h>

// These build on the header above.
#include <aclapi.h>
#include <sddl.h>

#include "shared/system/child_process.hpp"
#include "shared/system/folder_lock.hpp"
#include "shared/system/key_file.hpp"
#include "shared/system/new_files.hpp"
#include "tests/support/paths.hpp"

namespace tutti {
namespace {

std::string access_list_text(const std::filesystem::path& file) {
  PSECURITY_DESCRIPTOR found = nullptr;
  char* text = nullptr;
  ::GetNamedSecurityInfoW(file.c_str(), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr,
                          nullptr, nullptr, &found);
  ::ConvertSecurityDescriptorToStringSecurityDescriptorA(found, SDDL_REVISION_1,
                                                         DACL_SECURITY_INFORMATION, &text, nullptr);
  return text != nullptr ? text : "";
}

TEST(SavingOnWindows, AKeyIsForItsOwnerAndTheSystemAlone) {
  const ScratchFolder folder;
  ASSERT_TRUE(load_or_create_key(folder.path() / "key"));
  const std::string list = access_list_text(folder.path() / "key");
  EXPECT_EQ(std::ranges::count(list, '('), 2) << list;
  EXPECT_THAT(list, testing::AllOf(testing::HasSubstr(";SY)"), testing::HasSubstr(";S-1-5-21-")));
}

TEST(SavingOnWindows, ANameThatWindowsWouldReadOtherwiseAndAReadOnlyFileAreRefused) {
  const ScratchFolder folder;
  for (const char* name : {"a.txt:stream", "a.", ".. /a"})
    EXPECT_THAT(write_file(folder.path() / name, {}).error().message,
                testing::HasSubstr("Windows allows no"));
  const std::filesystem::path file = folder.write("kept", "old");
  ::SetFileAttributesW(file.c_str(), FILE_ATTRIBUTE_READONLY);
  EXPECT_THAT(write_file(file, {}).error().message, testing::HasSubstr("read-only"));
  ::SetFileAttributesW(file.c_str(), FILE_ATTRIBUTE_NORMAL);
}

TEST(SavingOnWindows, APathKeepsEveryLetterAndABrokenOneIsReplaced) {
  EXPECT_EQ(std::filesystem::path{"aé夜🎵z"}.native(), L"aé夜🎵z");
  EXPECT_EQ(std::filesystem::path{"🎵"}.string(), "🎵");
  EXPECT_EQ(std::filesystem::path{"a\xf0\x9fz"}.native(), L"a\uFFFD\uFFFDz");
}

TEST(SavingOnWindows, AFoldersLockHoldsUnderAnySpellingUntilItIsGone) {
  const ScratchFolder folder;
  const std::filesystem::path locked = folder.write("Ünï 夜/a", "").parent_path();
  std::optional<FolderLock> first{std::in_place, locked, FolderLock::IfTaken::give_up};
  EXPECT_TRUE(first->is_held());
  EXPECT_TRUE(
      (FolderLock{folder.path() / "üNÏ 夜" / ".", FolderLock::IfTaken::give_up}.is_taken()));
  first.reset();
  EXPECT_TRUE((FolderLock{locked, FolderLock::IfTaken::give_up}.is_held()));
}

TEST(ChildOnWindows, OneThatIsMissingIsToldFromOneThatFails) {
  EXPECT_EQ(run_child({.command = {"no-such-program"}}).error().kind, ErrorKind::unreadable);
  EXPECT_FALSE(run_child({.command = {"reg", "query", "no such key"}})->succeeded);
}

}  // namespace
}  // namespace tutti
