#include <csignal>

#include <fmt/format.h>

#include "server/community/community.hpp"
#include "server/daemon/admin/admin_commands.hpp"
#include "server/daemon/supervisors/agones.hpp"
#include "server/daemon/supervisors/systemd.hpp"
#include "server/host/log.hpp"
#include "server/http/http_server.hpp"
#include "shared/system/command_line.hpp"
#include "shared/system/descriptor_limit.hpp"
#include "shared/system/environment.hpp"

// tutti-server: a Server from server/host, and all that running one unattended takes. settings/
// reads and reloads the configuration, admin/ answers `tuttictl admin`, and supervisors/ speaks to
// systemd and Agones.
namespace tutti {
namespace {

constexpr std::chrono::seconds kLastPublishingTime{30};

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

SettingsSources sources_from(const ServerFlags& flags, std::size_t max_open_files) {
  SettingsSources sources{.file = flags.config,
                          .environment = environment_variables(),
                          .assignments = flags.assignments,
                          .max_open_files = max_open_files};
  std::vector<std::string>& assignments = sources.assignments;
  if (!flags.bind.empty()) assignments.push_back("bind=" + flags.bind);
  if (flags.port) assignments.push_back(fmt::format("port={}", *flags.port));
  if (flags.http_port) assignments.push_back(fmt::format("http_port={}", *flags.http_port));
  if (!flags.data.empty()) assignments.push_back("data=" + flags.data);
  for (const std::string& folder : flags.levels) assignments.push_back("levels=" + folder);
  return sources;
}

ExitStatus check_config(const ServerSettings& settings, std::size_t warnings) {
  Status sound = check_before_serving(settings);
  if (sound) sound = Publisher::check_url(settings.publish_url);
  flush_log();
  if (!sound) return report({sound.error().message, ErrorKind::usage});
  fmt::print("the configuration is fine, with {} levels{}\n", settings.hub.levels.size(),
             warnings == 0 ? "" : fmt::format(" and {} warnings", warnings));
  return ExitStatus::fine;
}

void obey_signals(EventLoop& loop, Server& server, Reloader& reloader, bool& is_hurried) {
  loop.on_signal({SIGHUP}, [&](int /*signal*/) { reloader.reload(); });
  loop.on_signal({SIGINT, SIGTERM}, [&, was_asked = false](int signal) mutable {
    is_hurried = std::exchange(was_asked, true) || signal == SIGINT;
    if (is_hurried) return server.end_now();
    server.shut_down();
  });
}

// A fleet's server has no disk that lasts.
void publish_before_exit(Publisher& publisher) {
  if (publisher.flush({})) return;
  log_info(fmt::format("publishing what is left, for up to {} s", kLastPublishingTime.count()));
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, SIG_DFL);  // No loop hears them.
  if (!publisher.flush(kLastPublishingTime)) log_warning("some matches stay in the publish queue");
}

ExitStatus serve(ServerSettings settings, const SettingsSources& sources) {
  for (const auto& level : settings.hub.levels) {
    log_info(fmt::format("offering level '{}' ({})", level->summary.name, level->summary.id.hex()));
  }

  EventLoop loop;
  const auto started = Server::start(loop, settings, [&loop] { loop.stop(); });
  if (!started) return report(started.error());
  give_way_to_ticks();  // Only now, or the tick threads would inherit it.
  Server& server = **started;
  settings.hub.levels.clear();  // Or they would be held for good.
  Reloader reloader{loop, server, settings, sources};
  AdminCommands admin{loop, server, reloader};
  bool is_hurried = false;
  obey_signals(loop, server, reloader, is_hurried);

  const auto publishing = Publisher::start(settings.data_dir, settings.publish_url);
  if (!publishing) return report(publishing.error());
  Publisher* publisher = publishing->get();
  auto community = Community::start(loop, server, publisher, AgonesAgent::is_wanted());
  if (!community) return report(community.error());
  auto http = HttpServer::start(settings.http, settings.data_dir, server, publisher, **community);
  if (!http) return report(http.error());
  if (*http) admin.set_page((*http)->url());
  const auto agones = AgonesAgent::start(
      server, {.idle_grace = settings.agones_idle,
               .has_unpublished = [=] { return publisher != nullptr && !publisher->flush({}); }});
  if (!agones) return report(agones.error());
  const auto systemd = SystemdNotifier::start(server);
  if (!systemd) return report(systemd.error());

  flush_log();
  fmt::print("listening port={} http={} key={}\n", server.port(), *http ? (*http)->port() : 0,
             server.status()->signing_key.hex());
  std::fflush(stdout);
  loop.run();
  http->reset();
  community->reset();
  if (publisher != nullptr && !is_hurried) publish_before_exit(*publisher);
  return ExitStatus::fine;
}

ExitStatus run_server(const ServerFlags& flags) {
  // Neither a log that nobody reads, nor a file at its limit, nor an early reload may end it.
  for (const int signal : {SIGPIPE, SIGXFSZ, SIGHUP}) std::signal(signal, SIG_IGN);
  const SettingsSources sources = sources_from(flags, raise_descriptor_limit());
  std::vector<std::string> warnings;
  Result<ServerSettings> settings = load_settings(sources, warnings);
  if (!settings) return report(settings.error());
  configure_log(settings->log);
  for (const std::string& warning : warnings) log_warning(warning);
  if (flags.check_config) return check_config(*settings, warnings.size());
  return serve(*std::move(settings), sources);
}

}  // namespace
}  // namespace tutti

int main(int argc, char** argv) {
  tutti::ServerFlags flags;
  tutti::CommandLine line{"tutti-server", "Hosts Tutti matches and keeps their replays."};
  tutti::Command root = line.root();
  root.path_option("--config", "FILE", flags.config,
                   "A TOML file of settings; TUTTI_* variables and flags override it");
  root.option("--bind", "ADDR", flags.bind, "The one address to listen on; all by default");
  root.option("--port", {0, 65535}, flags.port,
              "The game's TCP and UDP port; 27115 by default, 0 picks one");
  root.option("--http-port", {0, 65535}, flags.http_port,
              "The port of the status page and the API; 27116 by default, 0 picks one");
  root.option("--data", "DIR", flags.data,
              "The folder for keys, records and replays; tutti-data by default");
  root.option("--levels", "DIR", flags.levels, "A folder of levels to offer; may be repeated");
  root.option("--set", "KEY=VALUE", flags.assignments, "One setting; may be repeated");
  root.flag("--check-config", flags.check_config,
            "Check the settings, levels, keys and bans, and exit");
  root.examples({"tutti-server",
                 "tutti-server --port 27200 --levels ~/levels --data /var/lib/tutti",
                 "tutti-server --set name='Friday night' --set password_file=~/password",
                 "tutti-server --config tutti-server.toml --check-config"});
  root.action([&] { return tutti::run_server(flags); });
  const int status = line.run(argc, argv);
  // A writer that is stuck holds standard error, which an ordinary exit would wait for.
  if (!tutti::flush_log()) std::_Exit(status);
  return status;
}
