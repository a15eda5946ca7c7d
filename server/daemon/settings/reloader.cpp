#include "server/daemon/settings/reloader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/host/log.hpp"
#include "server/host/server_keys.hpp"

namespace tutti {

Reloader::Reloader(EventLoop& loop, Server& server, ServerSettings at_start,
                   SettingsSources sources)
    : home_(loop), server_(server), sources_(std::move(sources)), at_start_(std::move(at_start)) {
  at_start_.hub.levels.clear();  // Or they would be held for good.
  thread_.start();
}

void Reloader::reload(Done done) {
  if (done) waiting_.push_back(std::move(done));
  is_wanted_ = true;
  if (!is_loading_) begin();
}

void Reloader::begin() {
  is_wanted_ = false;
  is_loading_ = true;
  server_.set_reloading(true);
  const bool had_key_file = !server_.settings().signing_key_file.empty();
  thread_.post([this, had_key_file, waiting = std::exchange(waiting_, {})] {
    home_.post([this, waiting, loaded = load(had_key_file)] {
      const Result<ReloadReport> report = apply(loaded);
      is_loading_ = false;
      server_.set_reloading(false);
      for (const Done& done : waiting) done(report);
      if (is_wanted_) begin();
    });
  });
}

Result<Reloader::Loaded> Reloader::load(bool had_key_file) const {
  ReloadReport report;
  Result<ServerSettings> settings = load_settings(sources_, report.warnings);
  if (!settings) return settings.error();
  report.levels = settings->hub.levels.size();
  report.needs_restart = changes_needing_restart(at_start_, *settings);
  settings->data_dir = at_start_.data_dir;
  settings->publish_url = at_start_.publish_url;
  Loaded loaded{.settings = *std::move(settings), .report = std::move(report)};
  // The server's own key is not read again: it may be being rotated.
  if (had_key_file || !loaded.settings.signing_key_file.empty()) {
    const Result<KeyPair> signer = load_signing_key(loaded.settings, server_.identity());
    if (!signer) return signer.error();
    loaded.signer = *signer;
  }
  return loaded;
}

Result<ReloadReport> Reloader::apply(const Result<Loaded>& loaded) {
  if (!loaded) {
    const Error refusal{"not reloaded, so the old settings stay: " + loaded.error().message};
    log_warning(refusal.message);
    return refusal;
  }
  const ReloadReport& report = loaded->report;
  configure_log(loaded->settings.log);
  server_.reconfigure(loaded->settings);
  if (const std::optional<KeyPair>& signer = loaded->signer) server_.sign_with(*signer);
  for (const std::string& warning : report.warnings) log_warning(warning);
  if (!report.needs_restart.empty()) {
    log_warning(fmt::format("only a restart changes {}", fmt::join(report.needs_restart, ", ")));
  }
  log_info(fmt::format("reloaded, with {} levels", report.levels));
  return report;
}

}  // namespace tutti
