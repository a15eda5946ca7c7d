#pragma once

#include "server/daemon/settings/settings.hpp"
#include "server/host/server.hpp"

namespace tutti {

struct ReloadReport {
  std::size_t levels = 0;
  std::vector<std::string> warnings;
  std::vector<std::string> needs_restart;  // The keys whose change has not taken effect.
};

// Reads the settings and levels again, on a thread of its own, and hands them to a server: all of
// them, or after a fault none.
class Reloader {
 public:
  using Done = std::function<void(const Result<ReloadReport>&)>;

  Reloader(EventLoop& loop, Server& server, ServerSettings at_start, SettingsSources sources);

  // On the loop's thread. All that are asked for while one is under way become one more.
  void reload(Done done = {});

 private:
  struct Loaded {
    ServerSettings settings;
    std::optional<KeyPair> signer;
    ReloadReport report;
  };

  void begin();
  [[nodiscard]] Result<Loaded> load(bool had_key_file) const;
  Result<ReloadReport> apply(const Result<Loaded>& loaded);

  Mailbox home_;
  Server& server_;
  const SettingsSources sources_;
  ServerSettings at_start_;
  bool is_loading_ = false;
  bool is_wanted_ = false;
  std::vector<Done> waiting_;
  LoopThread thread_;
};

}  // namespace tutti
