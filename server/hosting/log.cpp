#include "server/hosting/log.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "shared/core/text.hpp"

namespace tutti {
namespace {

spdlog::logger& server_logger() {
  static spdlog::logger logger = [] {
    spdlog::logger made{"tutti", std::make_shared<spdlog::sinks::stderr_sink_mt>()};
    made.set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
    return made;
  }();
  return logger;
}

}  // namespace

void log_info(std::string_view line) { server_logger().log(spdlog::level::info, printable(line)); }
void log_warning(std::string_view line) {
  server_logger().log(spdlog::level::warn, printable(line));
}
void log_warnings_only() { server_logger().set_level(spdlog::level::warn); }

}  // namespace tutti
