#include "server/host/log.hpp"

#include <atomic>

#include "shared/core/text.hpp"
#include "shared/system/program_log.hpp"

namespace tutti {
namespace {

void print_warnings(LogLevel level, std::string_view line) {
  if (level != LogLevel::warning) return;
  print_warning(line);
}

std::atomic<LogSink> log_sink = print_warnings;

}  // namespace

void set_log_sink(LogSink sink) { log_sink = sink; }
void log_info(std::string_view line) { log_sink.load()(LogLevel::info, printable(line)); }
void log_warning(std::string_view line) { log_sink.load()(LogLevel::warning, printable(line)); }

}  // namespace tutti
