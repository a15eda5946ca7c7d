#include <csignal>

#include <fmt/core.h>

#include "protocol/link/descriptor_limit.hpp"
#include "server/hosting/level_library.hpp"
#include "server/hosting/log.hpp"
#include "server/hosting/server.hpp"
#include "shared/core/command_line.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

struct ServerFlags {
  std::string config;
  std::string bind;
  std::optional<int> port;
  std::optional<int> http_port;
  std::string data;
  std::vector<std::string> levels;
  std::vector<std::string> assignments;
  bool check_config = false;
};

Result<ServerSettings> settings_from(const ServerFlags& flags) {
  ServerSettings settings;
  if (!flags.config.empty()) {
    if (Status read = apply_settings_file(settings, flags.config); !read) return read.error();
  }
  std::vector<std::string> assignments = flags.assignments;
  if (!flags.bind.empty()) assignments.push_back("bind=" + flags.bind);
  if (flags.port) assignments.push_back(fmt::format("port={}", *flags.port));
  if (!flags.data.empty()) assignments.push_back("data=" + flags.data);
  for (const std::string& folder : flags.levels) assignments.push_back("levels=" + folder);

  for (const std::string_view assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos) {
      return Error{fmt::format("--set takes KEY=VALUE, not '{}'", printable(assignment)),
                   ErrorKind::usage};
    }
    const Status applied =
        apply_setting(settings, assignment.substr(0, equals), assignment.substr(equals + 1));
    if (!applied) return applied.error();
  }
  auto levels = load_level_library(settings.level_dirs);
  if (!levels) return levels.error();
  settings.hub.levels = *std::move(levels);
  return settings;
}

ExitStatus serve(const ServerFlags& flags) {
  std::signal(SIGPIPE, SIG_IGN);  // A log that nobody reads must not end the matches.
  Result<ServerSettings> settings = settings_from(flags);
  if (!settings) return report(settings.error());
  if (flags.check_config) {
    fmt::print("the configuration is fine, with {} levels\n", settings->hub.levels.size());
    return ExitStatus::fine;
  }
  if (flags.http_port) log_warning("--http-port has no effect: this version serves no HTTP");
  for (const auto& level : settings->hub.levels) {
    log_info(fmt::format("offering level '{}' ({})", level->summary.name, level->summary.id.hex()));
  }

  raise_descriptor_limit();

  EventLoop loop;
  const Result<std::unique_ptr<Server>> server = Server::start(loop, *std::move(settings));
  if (!server) return report(server.error());
  loop.on_signal({SIGINT, SIGTERM}, [&](int /*signal*/) {
    log_info("shutting down");
    (*server)->shut_down([&] { loop.stop(); });
  });
  flush_log();
  fmt::print("listening port={} http=0 key={}\n", (*server)->port(), (*server)->key().hex());
  std::fflush(stdout);
  loop.run();
  return ExitStatus::fine;
}

}  // namespace
}  // namespace tutti

int main(int argc, char** argv) {
  tutti::ServerFlags flags;
  tutti::CommandLine line{"tutti-server", "Hosts Tutti matches and keeps their replays."};
  tutti::Command root = line.root();
  root.option("--config", "FILE", flags.config, "A TOML file of settings");
  root.option("--bind", "ADDR", flags.bind, "The one address to listen on; all by default");
  root.option("--port", {0, 65535}, flags.port, "For TCP and UDP; 27115 by default, 0 picks one");
  root.option("--http-port", {0, 65535}, flags.http_port, "Reserved: this version serves no HTTP");
  root.option("--data", "DIR", flags.data,
              "For the key, replays and played levels; tutti-data by default");
  root.option("--levels", "DIR", flags.levels, "A folder of levels to offer; may be repeated");
  root.option("--set", "KEY=VALUE", flags.assignments, "One setting; may be repeated");
  root.flag("--check-config", flags.check_config, "Check the settings and levels, and exit");
  root.examples({"tutti-server",
                 "tutti-server --port 27200 --levels ~/levels --data /var/lib/tutti",
                 "tutti-server --set name='Friday night' --set password=sesame"});
  root.action([&] { return tutti::serve(flags); });
  const int status = line.run(argc, argv);
  // A writer that is stuck holds standard error, which an ordinary exit would wait for.
  if (!tutti::flush_log()) std::_Exit(status);
  return status;
}
