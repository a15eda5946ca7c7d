#include "server/ctl/data_argument.hpp"

#include <cstdlib>

#include "shared/system/typed_path.hpp"

namespace tutti {

void data_option(Command command, std::string& data_dir) {
  const char* given = std::getenv("TUTTI_DATA");
  std::error_code ignored;
  if (given != nullptr && *given != '\0') {
    // A text that is refused names a folder that the server has refused too, so none is found
    // there.
    const Result<std::filesystem::path> typed = path_as_typed(given);
    data_dir = typed ? typed->string() : given;
  } else {
    data_dir =
        std::filesystem::is_directory("tutti-data", ignored) ? "tutti-data" : "/var/lib/tutti";
  }
  command.path_option(
      "--data", "DIR", data_dir,
      "The server's data folder. Default: $TUTTI_DATA, ./tutti-data or /var/lib/tutti");
}

}  // namespace tutti
