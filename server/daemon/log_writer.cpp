#include "server/daemon/log_writer.hpp"

#include <thread>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>
#include <spdlog/async.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "server/host/log.hpp"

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
  std::atomic<bool> as_json = false;
  std::atomic<bool> warnings_only = false;
};

ServerLog& server_log() {
  static ServerLog* const log = [] {
    auto* made = new ServerLog;
    made->logger->set_pattern("%v");  // The format can change, which a pattern in use cannot.
    return made;
  }();
  return *log;
}

std::string log_time() {
  using namespace std::chrono_literals;
  const auto now = std::chrono::system_clock::now();
  return fmt::format("{:%Y-%m-%dT%H:%M:%S}.{:03}Z",
                     fmt::gmtime(std::chrono::system_clock::to_time_t(now)),
                     now.time_since_epoch() / 1ms % 1000);
}

// Destructors log too, so a line that cannot be made is only reported.
void write_log_line(LogLevel severity, std::string_view message) try {
  ServerLog& log = server_log();
  if (severity == LogLevel::info && log.warnings_only) return;
  const char* level = severity == LogLevel::info ? "info" : "warning";
  const std::string line = log.as_json
                               ? fmt::format(R"({{"time":"{}","level":"{}","message":{}}})",
                                             log_time(), level, nlohmann::json(message).dump())
                               : fmt::format("{} {} {}", log_time(), level, message);
  log.logger->log(spdlog::level::info, line);
} catch (...) {
  std::fputs("a line of the log was lost\n", stderr);
}

}  // namespace

void configure_log(const LogSettings& settings) {
  server_log().as_json = settings.as_json;
  server_log().warnings_only = settings.warnings_only;
  set_log_sink(write_log_line);
}

bool flush_log() {
  ServerLog& log = server_log();
  if (const std::size_t lost = log.writer->overrun_counter(); lost > 0) {
    log_warning(fmt::format("{} lines were dropped because nothing read the log", lost));
  }
  log.logger->flush();  // It queues behind the last line, so once it is taken that line is out.
  for (int waited = 0; waited < 500 && log.writer->queue_size() > 0; ++waited) {
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return log.writer->queue_size() == 0;
}

}  // namespace tutti
