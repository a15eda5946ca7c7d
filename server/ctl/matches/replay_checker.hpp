#pragma once

#include "server/ctl/matches/level_shelf.hpp"
#include "shared/replay/verify.hpp"
#include "shared/system/command_line.hpp"

namespace tutti {

// The flags that `verify`, `inspect` and `pack` share.
struct CheckerOptions {
  std::string level;
  std::string data;
  std::vector<std::string> trust;

  void describe_level_flags(Command command);
  void describe_trust_flag(Command command);
};

// Verifies replay files, on any number of threads.
class ReplayChecker {
 public:
  static Result<ReplayChecker> open(const CheckerOptions& options);

  // Fails only if the file cannot be read.
  Result<Verification> verify(const std::filesystem::path& file, const Scrutiny& scrutiny) const;
  [[nodiscard]] ExitStatus status_of(const Verification& found) const;

  Result<LoadedLevel> load_level_for(const std::filesystem::path& file, const LevelId& id) const;

 private:
  [[nodiscard]] std::vector<std::filesystem::path> data_dirs_for(
      const std::filesystem::path& file) const;

  std::unique_ptr<LevelShelf> shelf_;
  std::filesystem::path data_;
  std::vector<PublicKey> trusted_;
};

}  // namespace tutti
