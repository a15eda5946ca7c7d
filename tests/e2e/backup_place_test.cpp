#include <sys/stat.h>
#include <unistd.h>

#include "tests/server/daemon/operator_rig.hpp"

// A backup that reports success is where the operator asked for it, and as private as the original.
namespace tutti {
namespace {

namespace fs = std::filesystem;

int mode_of(const fs::path& path) { return static_cast<int>(fs::status(path).permissions()); }

// As under systemd, the server has a `tmp` of its own and may not write to `backups`.
TEST(BackupPlace, ItIsTheOperatorsFolderAndNotTheSandboxedServers) {
  const ScratchFolder root;
  const std::vector<std::string> sandbox{"unshare", "--map-root-user", "--mount"};
  std::vector<std::string> command = sandbox;
  command.emplace_back("true");
  if (Process{command}.await_exit().status != 0) {
    GTEST_SKIP() << "this system allows no mount namespace";
  }
  for (const char* name : {"tmp", "backups", "work"}) fs::create_directory(root.path() / name);
  const std::string script =
      "cd \"$1\" && mount -t tmpfs tmpfs tmp && mount -t tmpfs -o ro tmpfs backups && "
      "exec \"$2\" --bind=127.0.0.1 --port=0 --http-port=0 --data data";
  command = sandbox;
  command.insert(command.end(),
                 {"sh", "-c", script, "sh", root.path(), program_path("tutti-server")});
  Process server{command};
  server.await_line("listening");

  const auto back_up_to = [&](const std::string& folder) {
    return Process{{"env", "--chdir", root.path() / "work", program_path("tuttictl"), "admin",
                    "backup", folder},
                   {"HOME=" + root.path().string(), "TUTTI_DATA=~/data"}}
        .await_exit();
  };
  fs::create_directory_symlink(root.path() / "tmp", root.path() / "work/link");
  for (const auto& [asked, meant] :
       std::map<std::string, std::string>{{root.path() / "tmp/friday", "tmp/friday"},
                                          {root.path() / "backups/friday", "backups/friday"},
                                          {"friday", "work/friday"},
                                          {"~/saturday", "saturday"},
                                          {"link/../sunday", "sunday"}}) {
    const Finished made = back_up_to(asked);
    EXPECT_EQ(made.status, 0) << made.err;
    const Finished restored = run_program(
        "tuttictl", {"restore", root.path() / meant, "--data", root.path() / "restored" / meant});
    EXPECT_EQ(restored.status, 0) << restored.err;
  }
}

TEST(BackupPlace, PrivateFilesStayPrivateThroughABackupAndARestore) {
  const RunningServer server{{{"bar", bar_level_json(1)}}};
  server.folder().write("data/notes/secret", "");
  server.folder().write("data/open", "");
  const std::map<std::string, int> modes{
      {"server.key", 0600}, {"tutti.db", 0600}, {"notes", 0700}, {"notes/secret", 0640}};
  for (const auto& [name, mode] : modes) ::chmod((server.data() / name).c_str(), mode);
  ::chmod((server.data() / "open").c_str(), 0644);
  ::chmod(server.data().c_str(), 0750);

  const ScratchFolder away;
  const fs::path copy = away.path() / "copy";
  const fs::path restored = away.path() / "restored";
  for (const fs::path& disk : {copy, restored}) fs::create_directories(disk / "lost+found");
  ASSERT_EQ(server.admin({"backup", copy}).status, 0);
  ASSERT_EQ(run_program("tuttictl", {"restore", copy, "--data", restored}).status, 0);
  for (const fs::path& folder : {copy, restored}) {
    for (const auto& [name, mode] : modes) EXPECT_EQ(mode_of(folder / name), mode) << name;
    EXPECT_EQ(mode_of(folder / "open"), 0640);  // Its folder kept the others out.
    EXPECT_FALSE(exists(folder / "reserve"));
  }
  EXPECT_EQ(mode_of(restored / "decisions.tsv"), 0600);
}

TEST(BackupPlace, WhatRootRestoresBelongsToTheOwnerOfTheDataFolder) {
  constexpr uid_t kServiceUser = 10'001;
  const ScratchFolder away;
  const fs::path restored = away.path() / "restored";
  fs::create_directory(restored);
  if (::chown(restored.c_str(), kServiceUser, kServiceUser) != 0) GTEST_SKIP() << "it needs root";
  const RunningServer server{{{"bar", bar_level_json(1)}}};
  ASSERT_EQ(server.admin({"backup", away.path() / "copy"}).status, 0);
  ASSERT_EQ(run_program("tuttictl", {"restore", away.path() / "copy", "--data", restored}).status,
            0);
  for (const char* name : {"server.key", "tutti.db", "decisions.tsv", "replays"}) {
    struct stat facts{};
    ASSERT_EQ(::stat((restored / name).c_str(), &facts), 0) << name;
    EXPECT_EQ(facts.st_uid, kServiceUser) << name;
  }
}

}  // namespace
}  // namespace tutti
