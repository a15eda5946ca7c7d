#pragma once

#include <filesystem>

#include "shared/core/bytes.hpp"
#include "shared/core/result.hpp"

namespace tutti {

// The files that make up one level, by names such as "art/ball.png". Nothing else is in reach.
class LevelFiles {
 public:
  virtual ~LevelFiles() = default;

  // The name under which a file is stored, which may differ in letter case: levels are often made
  // where that does not count. An exact match wins.
  [[nodiscard]] virtual std::optional<std::string> find(const std::string& name) const = 0;
  // `name` is one that `find` gave.
  [[nodiscard]] virtual Result<Bytes> read(const std::string& name,
                                           std::size_t max_bytes) const = 0;
  // Lists the files that lie in no further folder.
  [[nodiscard]] virtual std::vector<std::string> top_names() const = 0;
};

class LevelFolder final : public LevelFiles {
 public:
  explicit LevelFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] std::optional<std::string> find(const std::string& name) const override;
  // Refuses a link that leads out of the folder.
  [[nodiscard]] Result<Bytes> read(const std::string& name, std::size_t max_bytes) const override;
  [[nodiscard]] std::vector<std::string> top_names() const override;

 private:
  std::filesystem::path folder_;
};

// Whether this is what a folder's level is called, such as "level.json".
[[nodiscard]] bool is_folders_level(const std::filesystem::path& file);
// The level among a folder's files: one with such a name, or else the only one that could be it.
[[nodiscard]] std::optional<std::string> level_file_among(std::vector<std::string> names);

// Gives one spelling for all names that differ only in letter case, or in how their accents are
// stored.
[[nodiscard]] std::string folded(const std::string& name);
// Lowers only the letters of ASCII.
[[nodiscard]] std::string in_lower_case(std::string text);

}  // namespace tutti
