#include "shared/system/password_argument.hpp"

#include <gmock/gmock.h>

#include "tests/support/paths.hpp"

namespace tutti {
namespace {

// The password that a command gets from these words, or else "error: " and the message.
std::string password_from(std::vector<const char*> words) {
  CommandLine line{"program", ""};
  Command command = line.root();
  PasswordArgument argument;
  argument.add_to(command);
  std::string outcome = "wrong usage";
  command.action([&] {
    const Result<std::string> password = argument.read(128);
    outcome = password ? *password : "error: " + password.error().message;
    return ExitStatus::fine;
  });
  words.insert(words.begin(), "program");
  line.run(static_cast<int>(words.size()), words.data());
  return outcome;
}

std::string password_in_file(const std::string& content) {
  const ScratchFolder folder;
  return password_from({"--password-file", folder.write("password", content).string().c_str()});
}

TEST(PasswordFlags, GiveNoneTheTextOrTheFileButNotBoth) {
  EXPECT_EQ(password_from({}), "");
  EXPECT_EQ(password_from({"--password", "sesame"}), "sesame");
  EXPECT_EQ(password_from({"--password", "a", "--password-file", "b"}), "wrong usage");
}

TEST(PasswordFlags, AFilesOuterSpacesAndByteOrderMarkAreNotPartOfThePassword) {
  for (const char* content : {"#é 1", "#é 1\n", "#é 1 \r\n", "\uFEFF#é 1\r\n\r\n"})
    EXPECT_EQ(password_in_file(content), "#é 1");
}

TEST(PasswordFlags, AnyOtherFileIsRefusedWithItsCauseAndNeverShown) {
  const std::vector<std::pair<std::string, std::string>> causes{
      {"\uFEFF\n", "is empty"},
      {"sesame\nbarley\n", "more than one line"},
      {"sesame" + std::string(123, 'x'), "over 128 bytes"},
      {"sesame" + std::string(5000, '\n'), "over 4 KiB"},
      {"sesame\xe9", "not UTF-8"},
      {"sesame\tseed", "control character"},
      {std::string{"\xff\xfes\0", 4}, "UTF-16"}};
  for (const auto& [content, cause] : causes) {
    EXPECT_THAT(
        password_in_file(content),
        testing::AllOf(testing::HasSubstr(cause), testing::Not(testing::HasSubstr("sesame"))));
  }
}

// A script's unset variable must not open a room that was meant to be locked.
TEST(PasswordFlags, AnEmptyPathOrAFolderIsAnError) {
  EXPECT_THAT(password_from({"--password-file", ""}), testing::HasSubstr("No such file"));
  EXPECT_THAT(password_from({"--password-file", "."}), testing::HasSubstr("Is a directory"));
}

}  // namespace
}  // namespace tutti
