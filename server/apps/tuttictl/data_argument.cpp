#include "server/apps/tuttictl/data_argument.hpp"

#include <cstdlib>
#include <filesystem>

namespace tutti {

void data_option(Command command, std::string& data_dir) {
  const char* given = std::getenv("TUTTI_DATA");
  std::error_code ignored;
  data_dir = given != nullptr && *given != '\0'                     ? given
             : std::filesystem::is_directory("tutti-data", ignored) ? "tutti-data"
                                                                    : "/var/lib/tutti";
  command.option("--data", "DIR", data_dir,
                 "The server's data folder. Default: $TUTTI_DATA, ./tutti-data or /var/lib/tutti");
}

}  // namespace tutti
