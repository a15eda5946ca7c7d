#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace tutti {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

[[nodiscard]] std::filesystem::path source_path(std::string_view relative);
[[nodiscard]] std::filesystem::path program_path(std::string_view name);

// Other people's files, which lie beside the checkout if anywhere. Tests skip without them.
[[nodiscard]] std::optional<std::filesystem::path> outside_data(std::string_view relative);

// A fresh folder that is removed with all it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

}  // namespace tutti
