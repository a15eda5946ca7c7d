#include "shared/system/process_start.hpp"

#include <csignal>

namespace tutti {

std::vector<std::string> start_process(int argc, const char* const* argv) {
  return {argv, argv + argc};
}

bool has_no_standard_error() { return false; }

void survive_broken_pipes() { std::signal(SIGPIPE, SIG_IGN); }

}  // namespace tutti
