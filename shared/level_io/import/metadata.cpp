#include "shared/level_io/import/metadata.hpp"

#include "shared/core/text.hpp"

namespace tutti {

std::optional<JsonDocument> read_metadata(const std::vector<std::string>& names,
                                          const std::filesystem::path& level_file,
                                          const LevelFiles& files, Diagnostics& found) {
  constexpr std::size_t kMaxMetadataBytes = std::size_t{1} << 20;
  for (const std::string& wanted : names) {
    const std::optional<std::string> name = files.find(wanted);
    if (!name) continue;
    Diagnostics own;
    const Result<Bytes> content = files.read(*name, kMaxMetadataBytes);
    if (!content) own.error({.message = content.error().message});
    auto document = content ? JsonDocument::parse(text_of(*content), own) : std::nullopt;
    for (const Diagnostic& fault : own.errors) {
      found.warn({.message = "the metadata is ignored: " + fault.message,
                  .file = printable((level_file.parent_path() / *name).string()),
                  .line = fault.line});
    }
    return document;
  }
  return std::nullopt;
}

}  // namespace tutti
