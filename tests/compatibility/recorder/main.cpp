// exchange_recorder LEVEL FILE: writes what passes between a server and one of its players.

#include <cstdio>

#include "shared/core/files.hpp"
#include "tests/support/netsim/exchange.hpp"

namespace tutti {
namespace {

Status record(const std::filesystem::path& level, const std::filesystem::path& file) {
  const Result<LoadedLevel> loaded = load_level(level);
  if (!loaded) return loaded.error();
  return write_file(file, encode_exchange(record_exchange(*loaded)));
}

}  // namespace
}  // namespace tutti

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: exchange_recorder LEVEL FILE");
  const tutti::Status recorded = tutti::record(argv[1], argv[2]);
  if (!recorded) throw std::runtime_error(recorded.error().message);
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
