#pragma once

#include <filesystem>
#include <optional>
#include <vector>

// What a process can learn of its user and its surroundings.
namespace tutti {

struct UserFolders {
  std::filesystem::path data;
  std::filesystem::path cache;
  std::filesystem::path config;
};

// Where the user keeps Tutti's files. Nothing if they have no home.
[[nodiscard]] std::optional<UserFolders> user_folders();
// An empty `user` is the one who runs this program.
[[nodiscard]] std::optional<std::filesystem::path> home_folder_of(const std::string& user = {});
[[nodiscard]] std::filesystem::path system_fonts_folder();

// The name by which the user logged in, also under sudo.
[[nodiscard]] std::string user_name();
// Where the running program's own file lies.
[[nodiscard]] std::filesystem::path program_folder();
// Where the files lie that came with it.
[[nodiscard]] std::filesystem::path shipped_folder();
// How much of the process is in memory now.
[[nodiscard]] std::size_t resident_bytes();

// Each entry is NAME=VALUE.
[[nodiscard]] std::vector<std::string> environment_variables();
[[nodiscard]] bool errors_go_to_a_terminal();

}  // namespace tutti
