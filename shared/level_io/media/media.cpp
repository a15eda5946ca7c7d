#include "shared/level_io/media.hpp"

#include "shared/core/hash.hpp"
#include "shared/level/limits.hpp"
#include "shared/level/validate.hpp"
#include "shared/level/validate_report.hpp"

namespace tutti {
namespace {

struct MediaGatherer {
  const LevelFiles& files;
  std::size_t bytes_left;
  std::map<std::string, Digest>& digests;
  FaultReport report;
  MediaFiles media;

  // Validation refuses a name that leaves the folder, and too many files. A file that cannot be
  // read is listed all the same, so that validation does not report it a second time.
  void gather(const std::string& name, const LevelPath& where) {
    if (!stays_inside_folder(name) || digests.size() > kMaxMediaFiles) return;
    const auto [digest, is_new] = digests.try_emplace(name);
    if (!is_new) return;
    const std::optional<std::string> stored = files.find(name);
    if (!stored) return report.add(where, "the level's folder has no file " + in_quotes(name));
    Result<Bytes> content = files.read(*stored, bytes_left);
    if (!content) return report.add(where, content.error().message);
    bytes_left -= content->size();
    digest->second = sha256(*content);
    media[name] = *std::move(content);
  }

  void gather(const std::vector<Object>& objects, const LevelPath& where) {
    for (std::size_t i = 0; i < objects.size(); ++i) {
      const Object& object = objects[i];
      gather(object.texture, where[i] / "texture");
      if (object.text && names_font_file(object.text->font)) {
        gather(object.text->font, where[i] / "font");
      }
    }
  }
};

}  // namespace

bool names_font_file(const std::string& font) {
  const std::string lower = in_lower_case(font);
  return lower.find('/') != std::string::npos || lower.ends_with(".ttf") ||
         lower.ends_with(".otf") || lower.ends_with(".ttc");
}

MediaFiles read_media(Level& level, const LevelFiles& files, std::size_t max_bytes,
                      Diagnostics& found) {
  MediaGatherer gatherer{files, max_bytes, level.media, FaultReport{found}};
  if (level.music) gatherer.gather(level.music->file, LevelPath{"music"} / "file");
  gatherer.gather(level.objects, LevelPath{"objects"});
  for (const auto& [name, prefab] : level.prefabs) {
    gatherer.gather(prefab.objects, LevelPath{"prefabs"} / name / "objects");
  }
  return std::move(gatherer.media);
}

}  // namespace tutti
