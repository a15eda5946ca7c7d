#pragma once

#include "client/studio/model/document.hpp"
#include "client/studio/model/job.hpp"
#include "client/studio/model/storage.hpp"
#include "protocol/session/instant.hpp"
#include "shared/level_io/load.hpp"

namespace tutti::studio {

// Keeps a copy of unsaved work, as an ordinary level in a folder of its own under `root`.
class Autosave {
 public:
  static constexpr Duration kInterval = std::chrono::seconds{3};

  // `origin` is what the level was opened by.
  Autosave(const fs::path& root, std::string origin);
  // The origins of all the work that is kept there.
  [[nodiscard]] static std::vector<std::string> origins_in(const fs::path& root);

  [[nodiscard]] bool exists() const { return is_present(file_); }
  Result<LoadedLevel> load() const { return load_level(file_); }

  // Writes on another thread, at most once an interval. The error is that of an earlier write.
  Status keep(const Document& document, Instant now);
  Status keep_now(const Document& document);
  void discard();
  // Gives false, and does nothing, while a copy is being written.
  [[nodiscard]] bool discard_without_waiting();

 private:
  void start_writing(const Document& document);

  std::string origin_;
  fs::path file_;
  Job<Status> writing_;
  std::optional<Version> kept_;
  std::optional<Instant> started_at_;
};

}  // namespace tutti::studio
