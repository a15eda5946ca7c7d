#include "shared/system/typed_path.hpp"

#include <array>
#include <cstdlib>

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/system/environment.hpp"

namespace tutti {
Result<std::filesystem::path> path_as_typed(std::string_view text) {
  constexpr std::string_view kSeparators =
      std::filesystem::path::preferred_separator == '/' ? "/" : "/\\";
  if (!text.starts_with('~') && !text.starts_with('$')) return std::filesystem::path{text};
  const auto refuse = [text](std::string_view why) {
    return Error{fmt::format("'{0}' {1}; write the whole path, or './{0}' for that very name",
                             printable(text), why),
                 ErrorKind::usage};
  };
  std::string_view first = text.substr(0, text.find_first_of(kSeparators));
  const std::string_view rest = text.substr(first.size());
  if (first == "$HOME" || first == "${HOME}") first = "~";
  if (first.starts_with('$')) return refuse("begins with a variable other than $HOME");
  const std::optional<std::filesystem::path> home = home_folder_of(std::string{first.substr(1)});
  if (!home) return refuse("begins with no known home folder");
  std::filesystem::path expanded = home->string().append(rest);
  if (std::error_code ignored; std::filesystem::exists(text, ignored)) {
    return refuse(fmt::format("may mean {} or what has that name in the working folder",
                              printable(expanded.string())));
  }
  return expanded;
}

}  // namespace tutti
