#pragma once

#include <thread>

#include "protocol/link/online_client.hpp"
#include "tests/e2e/bot_results.hpp"

namespace tutti {

// The limit only keeps a broken build from hanging the suite.
inline void await_that(const std::function<bool()>& holds) {
  const Instant limit = steady_now() + std::chrono::minutes{2};
  while (!holds()) {
    if (steady_now() > limit) throw std::runtime_error{"it never came to pass"};
    std::this_thread::sleep_for(std::chrono::milliseconds{4});
  }
}

inline json admin_json(const RunningServer& server, std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const Finished run = server.admin(arguments);
  if (run.status != 0) throw std::runtime_error{run.err};
  return json::parse(run.out);
}

// A person's client, which stands still in its matches.
class Guest {
 public:
  // Returns once it is in the room, or refused.
  Guest(const RunningServer& server, const std::string& name,
        const KeyPair& key = KeyPair::generate(), std::optional<PublicKey> pinned = {})
      : client_(loop_,
                {.server = {"127.0.0.1", server.port()},
                 .identity = key,
                 .client = {.hello = {.name = name}},
                 .server_key = pinned},
                levels_) {
    session().join({.room = "main", .settings = {{"bar"}, {.lives = 0}}});
    run_until([this] { return session().room() || session().failure(); });
  }

  ClientSession& session() { return client_.session(); }

  void run_until(const std::function<bool()>& holds) {
    await_that([&] {
      loop_.poll();
      client_.update();
      return holds();
    });
  }

  std::string await_refusal() {
    run_until([this] { return session().failure().has_value(); });
    return session().failure().value().message;
  }

  // Plays the room's first match.
  RunRank play() {
    run_until([this] { return session().level().has_value(); });
    session().request(Request::ready);
    run_until([this] { return session().match() && session().match()->end(); });
    const MatchId match = session().match()->header().id;
    run_until([&] { return session().rank_in(match) != nullptr; });
    return *session().rank_in(match);
  }

 private:
  EventLoop loop_;
  LevelCache levels_;
  OnlineClient client_;
};

}  // namespace tutti
