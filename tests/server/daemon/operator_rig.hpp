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

inline json admin_json(const ServerUnderTest& server, std::vector<std::string> arguments) {
  arguments.emplace_back("--json");
  const Finished run = server.admin(arguments);
  if (run.status != 0) throw std::runtime_error{run.err};
  return json::parse(run.out);
}

struct GuestOptions {
  KeyPair key = KeyPair::generate();
  std::optional<PublicKey> pinned;
  std::string password;
  std::string room = "main";
};

// A person's client, which stands still in its matches.
class Guest {
 public:
  // Returns once it is in the room, or refused.
  Guest(const ServerUnderTest& server, const std::string& name, const GuestOptions& options = {})
      : client_(loop_,
                {.server = {"127.0.0.1", server.port()},
                 .identity = options.key,
                 .client = {.hello = {.name = name, .password = options.password}},
                 .server_key = options.pinned},
                levels_) {
    session().join({.room = options.room, .settings = {{"bar"}, {.lives = 0}}});
    run_until([this] { return session().room() || refusal_; });
  }

  [[nodiscard]] bool is_in_room() { return session().room() && !refusal_; }
  ClientSession& session() { return client_.session(); }

  void run_until(const std::function<bool()>& holds) {
    await_that([&] {
      loop_.poll();
      client_.update();
      if (const std::optional<Refusal> told = session().take_refusal()) refusal_ = told->reason;
      if (const std::optional<Error>& failure = session().failure()) refusal_ = failure->message;
      return holds();
    });
  }

  std::string await_refusal() {
    run_until([this] { return refusal_.has_value(); });
    return refusal_.value();
  }

  // These three are for the room's first match.
  void start_match() {
    run_until([this] { return session().level().has_value(); });
    session().request(Request::ready);
    run_until([this] { return session().match() != nullptr; });
  }

  RunRank play() {
    start_match();
    return await_rank();
  }

  RunRank await_rank() {
    run_until([this] { return session().match() && session().match()->end(); });
    const MatchId match = session().match()->header().id;
    run_until([&] { return session().rank_in(match) != nullptr; });
    return *session().rank_in(match);
  }

 private:
  EventLoop loop_;
  LevelCache levels_;
  OnlineClient client_;
  std::optional<std::string> refusal_;
};

}  // namespace tutti
