#include "server/hosting/log.hpp"

#include <thread>

#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxWaitingLines = 4096;

// A reader that has stopped must cost lines, never ticks or the exit. So lines are written on a
// thread of their own, and this is never destroyed: that would wait for the thread.
struct ServerLog {
  std::shared_ptr<spdlog::details::thread_pool> writer =
      std::make_shared<spdlog::details::thread_pool>(kMaxWaitingLines, 1);
  std::shared_ptr<spdlog::logger> logger = std::make_shared<spdlog::async_logger>(
      "tutti", std::make_shared<spdlog::sinks::stderr_sink_st>(), writer,
      spdlog::async_overflow_policy::overrun_oldest);
};

ServerLog& server_log() {
  static ServerLog* const log = [] {
    auto* made = new ServerLog;
    made->logger->set_pattern("%Y-%m-%dT%H:%M:%S.%eZ %l %v", spdlog::pattern_time_type::utc);
    return made;
  }();
  return *log;
}

}  // namespace

void log_info(std::string_view line) {
  server_log().logger->log(spdlog::level::info, printable(line));
}
void log_warning(std::string_view line) {
  server_log().logger->log(spdlog::level::warn, printable(line));
}
void log_warnings_only() { server_log().logger->set_level(spdlog::level::warn); }

bool flush_log() {
  ServerLog& log = server_log();
  if (const std::size_t lost = log.writer->overrun_counter(); lost > 0) {
    log.logger->warn("{} lines were dropped because nothing read the log", lost);
  }
  log.logger->flush();  // It queues behind the last line, so once it is taken that line is out.
  for (int waited = 0; waited < 500 && log.writer->queue_size() > 0; ++waited) {
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return log.writer->queue_size() == 0;
}

}  // namespace tutti
