#include "client/studio/model/autosave.hpp"

#include "client/screens/state/level_loader.hpp"
#include "shared/core/files.hpp"
#include "shared/core/hash.hpp"

namespace tutti::studio {
namespace {

// Beside the level's folder, since its media may have any name.
constexpr const char* kOriginFile = "origin";
constexpr const char* kKeptLevel = "level/level.json";
constexpr std::size_t kMaxOriginBytes = 8192;

fs::path folder_of_kept(const fs::path& file) { return file.parent_path().parent_path(); }

// A name may have come to mean other content since the last copy.
void remove_outdated_media(const Draft& draft, const fs::path& folder) {
  for (const auto& [name, content] : *draft.media) {
    const Result<Bytes> kept = read_file(folder / name, content.size());
    if (std::error_code ignored; !kept || *kept != content) fs::remove(folder / name, ignored);
  }
}

}  // namespace

Autosave::Autosave(const fs::path& root, std::string origin)
    : origin_(std::move(origin)), file_(root / hash_bytes(bytes_of(origin_)).hex() / kKeptLevel) {}

std::vector<std::string> Autosave::origins_in(const fs::path& root) {
  std::vector<std::string> origins;
  for (const FolderEntry& entry : list_folder(root)) {
    const Result<Bytes> origin = read_file(entry.path / kOriginFile, kMaxOriginBytes);
    if (origin && is_present(entry.path / kKeptLevel)) origins.emplace_back(text_of(*origin));
  }
  return origins;
}

void Autosave::start_writing(const Document& document) {
  kept_ = document.version();
  writing_.start([draft = document.draft(), file = file_, origin = origin_] {
    remove_outdated_media(draft, file.parent_path());
    const Status noted = write_file(folder_of_kept(file) / kOriginFile, bytes_of(origin));
    return noted ? write_level(draft, file) : noted;
  });
}

Status Autosave::keep(const Document& document, Instant now) {
  if (std::optional<Status> written = writing_.take(); written && !*written) {
    kept_.reset();
    return *written;
  }
  const bool is_due = !started_at_ || now - *started_at_ >= kInterval;
  if (is_due && !writing_.is_busy() && kept_ != document.version()) {
    started_at_ = now;
    start_writing(document);
  }
  return Ok{};
}

Status Autosave::keep_now(const Document& document) {
  writing_.finish();
  start_writing(document);
  return *writing_.finish();
}

bool Autosave::discard_without_waiting() {
  if (writing_.is_busy() && !writing_.take()) return false;
  discard();
  return true;
}

void Autosave::discard() {
  writing_.finish();
  kept_.reset();
  std::error_code ignored;
  fs::remove_all(folder_of_kept(file_), ignored);
}

}  // namespace tutti::studio
