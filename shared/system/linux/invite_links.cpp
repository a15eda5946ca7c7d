#include "shared/system/invite_links.hpp"

#include <fmt/format.h>

#include "shared/system/child_process.hpp"
#include "shared/system/environment.hpp"
#include "shared/system/files.hpp"

namespace tutti {

Status register_invite_links() {
  constexpr const char* kEntry = "tutti-links.desktop";
  const std::optional<UserFolders> folders = user_folders();
  if (!folders) return Error{"HOME is not set"};
  const std::string program = (program_folder() / "tutti").string();
  // Desktops disagree on how these are escaped.
  if (program.find_first_of("\"`$\\%\n") != std::string::npos)
    return Error{"move the game to a folder whose name has none of \" ` $ \\ %"};
  const std::string entry = fmt::format(
      "[Desktop Entry]\nType=Application\nName=Tutti\nExec=\"{}\" join %u\nNoDisplay=true\n"
      "MimeType=x-scheme-handler/tutti;\n",
      program);
  if (Status written =
          write_file(folders->data.parent_path() / "applications" / kEntry, bytes_of(entry));
      !written)
    return written;
  const Result<ChildOutcome> run =
      run_child({.command = {"xdg-mime", "default", kEntry, "x-scheme-handler/tutti"},
                 .bounds = ChildBounds{std::chrono::seconds{5}, std::size_t{1} << 30}});
  if (!run) return run.error();
  if (!run->succeeded) return Error{"xdg-mime could not make the game their default"};
  return Ok{};
}

}  // namespace tutti
