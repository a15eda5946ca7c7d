#include "shared/system/detail/descriptor.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"

namespace tutti::os {

Error cannot(std::string_view action, const std::filesystem::path& file, std::string_view why) {
  return {fmt::format("cannot {} {}: {}", action, printable(file.string()), why),
          ErrorKind::unreadable};
}

Error failed_to(std::string_view action, const std::filesystem::path& file) {
  return cannot(action, file, std::generic_category().message(errno));
}

std::filesystem::path folder_of(const std::filesystem::path& file) {
  return file.has_parent_path() ? file.parent_path() : ".";
}

}  // namespace tutti::os
