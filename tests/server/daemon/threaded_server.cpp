#include "tests/server/daemon/threaded_server.hpp"

#include "server/daemon/admin/admin_commands.hpp"

namespace tutti {
namespace {

constexpr std::string_view kSettingsFileName = "tutti.toml";

template <class T>
T value_or_throw(Result<T> result) {
  if (!result) throw std::runtime_error{result.error().message};
  return *std::move(result);
}

}  // namespace

struct ThreadedServer::Parts {
  Parts(ServerSettings settings, const SettingsSources& sources)
      : server(
            value_or_throw(Server::start(thread.loop(), settings, [this] { has_ended = true; }))),
        reloader(thread.loop(), *server, settings, sources),
        admin_commands(thread.loop(), *server, reloader) {
    thread.start();
  }
  ~Parts() { thread.finish(); }

  std::atomic<bool> has_ended = false;
  LoopThread thread;
  std::unique_ptr<Server> server;
  Reloader reloader;
  AdminCommands admin_commands;
};

ThreadedServer::ThreadedServer(const LevelTexts& levels, std::string_view toml,
                               const std::vector<std::string>& assignments)
    : ServerUnderTest(levels), assignments_(basic_settings()) {
  assignments_.insert(assignments_.end(), {"tick_threads=2", "countdown_ms=500"});
  assignments_.insert(assignments_.end(), assignments.begin(), assignments.end());
  folder().write(kSettingsFileName, toml);
  start();
}

ThreadedServer::~ThreadedServer() = default;

void ThreadedServer::start() {
  if (parts_) stop();
  const SettingsSources sources{.file = folder().path() / kSettingsFileName,
                                .assignments = assignments_};
  std::vector<std::string> warnings;
  parts_ = std::make_unique<Parts>(value_or_throw(load_settings(sources, warnings)), sources);
  has_started(parts_->server->port(), control().status()->signing_key.hex());
}

void ThreadedServer::stop() {
  parts_->thread.post([this] { parts_->server->end_now(); });
  await_end();
}

void ThreadedServer::await_end() {
  await_that([this] { return parts_->has_ended.load(); });
  parts_.reset();
}

Finished ThreadedServer::reload(std::string_view toml) const {
  folder().write(kSettingsFileName, toml);
  return admin({"reload"});
}

ServerControl& ThreadedServer::control() { return *parts_->server; }

}  // namespace tutti
