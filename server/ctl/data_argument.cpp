#include "server/ctl/data_argument.hpp"

#include <cstdlib>

#include "shared/system/typed_path.hpp"

namespace tutti {

std::string usual_data_dir() {
  const char* given = std::getenv("TUTTI_DATA");
  if (given != nullptr && *given != '\0') {
    // A text that is refused names a folder that the server has refused too, so none is found
    // there.
    const Result<std::filesystem::path> typed = path_as_typed(given);
    return typed ? typed->string() : given;
  }
  std::error_code ignored;
  return std::filesystem::is_directory("tutti-data", ignored) ? "tutti-data" : "/var/lib/tutti";
}

void data_option(Command command, std::string& data_dir) {
  data_dir = usual_data_dir();
  command.path_option(
      "--data", "DIR", data_dir,
      "The server's data folder. Default: $TUTTI_DATA, ./tutti-data or /var/lib/tutti");
}

}  // namespace tutti
