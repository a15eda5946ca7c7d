#include <cstdlib>

#include <fmt/format.h>

#include "tests/protocol/session/expectations.hpp"

// An evening on a bad network, different for each seed. TUTTI_CHAOS_SEEDS=FIRST:COUNT picks others.
namespace tutti {
namespace {

Weather random_weather(Random& random) {
  const int delay = random.whole(1, 200);
  return {.delay = delay * 1ms,
          .jitter = random.whole(0, std::min(delay, 50)) * 1ms,
          .loss = random.chance(0.5F) ? random.between(0, 0.25F) : 0,
          .duplication = random.between(0, 0.1F),
          .blocks_udp = random.chance(0.1F)};
}

MatchOptions random_options(Random& random) {
  return {kModes.at(random.whole(0, static_cast<int>(kModes.size()) - 1)), random.whole(0, 2),
          random.whole(kMinSpeed, kMaxSpeed)};
}

class Evening {
 public:
  Evening(const HubConfig& config, std::uint64_t seed)
      : usual_(config), world_(config, {.countdown = 1s, .overtime = 10s}, seed) {
    for (int count = random().whole(2, 4); count > 0; --count) arrive();
  }

  void play() {
    for (int mishaps = 0; mishaps < 25; ++mishaps) {
      world_.run_for(random().whole(0, 2500) * 1ms);
      if (random().chance(0.2F)) operate();
      befall(world_.clients[random().whole(0, static_cast<int>(world_.clients.size()) - 1)]);
    }
  }

  // Once the network mends, everyone must get through one more match together: no room hangs.
  void expect_recovery() {
    world_.server.hub().operate().set_draining(false);
    world_.server.hub().operate().reconfigure(usual_);
    for (SimClient& client : world_.clients) {
      client.set_weather({});
      client.options.readies = false;
    }
    world_.run_for(20s);
    ASSERT_TRUE(world_.run_until([&] { return world_.server.hub().running_matches() == 0; }, 2min));
    world_.run_for(12s);
    for (SimClient& client : world_.clients) {
      if (const std::optional<Error>& failure = client.session().failure()) {
        EXPECT_THAT(failure->message, HasSubstr("the server is closing"));
        client.crash();
      }
      EXPECT_TRUE(!client.is_running() || client.match() == nullptr || client.has_finished());
      if (!client.is_running()) client.start();
      client.session().join({.room = "after", .settings = {.options = kZen}});
    }
    const std::size_t before = world_.server.matches().size();
    world_.run_for(5s);
    for (SimClient& client : world_.clients) client.options.readies = true;
    ASSERT_TRUE(world_.play_out(2min));
    for (const SimClient& client : world_.clients)
      expect_in_step(client, world_.server.matches().back());
    EXPECT_GT(world_.server.matches().size(), before);
  }

  void expect_sound_ending() {
    for (SimClient& client : world_.clients) client.crash();
    world_.run_for(90s);
    EXPECT_EQ(world_.server.hub().rooms(), usual_.standing_rooms.size());
    EXPECT_EQ(world_.server.open_channels(), 0U);
    EXPECT_EQ(world_.server.hub().counters().desyncs_reported, 0U);
    EXPECT_EQ(world_.server.hub().counters().floods, 0U);
    for (const SimMatch& match : world_.server.matches()) {
      const Verification checked = world_.verify(match);
      EXPECT_EQ(checked.verdict, Verdict::witnessed) << checked.reason;
    }
  }

  [[nodiscard]] std::size_t matches() const { return world_.server.matches().size(); }
  [[nodiscard]] bool has_had_a_rescue() const { return has_had_a_rescue_; }
  [[nodiscard]] int frames_in_a_rewind() const { return frames_in_a_rewind_; }

 private:
  Random& random() { return world_.random; }

  void arrive() {
    constexpr std::array kFrames{Duration{7ms}, time_of(Tick{1}), Duration{33ms}};
    JoinRoom join = join_with(random_options(random()));
    join.settings.drop_in = random().chance(0.7F);
    join.spectate = random().chance(0.15F);
    SimClient& client =
        world_.add({.client = {.simulation = random().chance(0.3F) ? Simulation::for_drawing
                                                                   : Simulation::for_a_bot},
                    .join = join,
                    .weather = random_weather(random()),
                    .clock_drift = random().between(-200e-6F, 200e-6F),
                    .frame = kFrames.at(random().whole(0, 2))});
    client.after_frame = [this, &client] { watch(client); };
  }

  void watch(const SimClient& client) {
    ASSERT_TRUE(!world_.server.hub().operate().is_draining() ||
                matches() == started_before_draining_);
    const LiveMatch* match = client.match();
    if (match == nullptr) return;
    frames_in_a_rewind_ += match->confirmed().match().is_rewinding() ? 1 : 0;
    has_had_a_rescue_ |= std::ranges::any_of(match->confirmed().match().avatars, &Avatar::rescuing);
    if (match->end() != nullptr && match->confirmed().match().finished) {
      ASSERT_EQ(match->confirmed().match().state_hash, match->end()->result.final_hash);
    }
  }

  void befall(SimClient& client) {
    if (!client.is_running()) return client.start();
    ClientSession& session = client.session();
    switch (random().whole(0, 15)) {
      case 0: return world_.clients.size() < 7 ? arrive() : client.cut_stream();
      case 1: return client.crash();
      case 2: return client.start();
      case 3: return client.cut_stream();
      case 4: return client.set_weather(random_weather(random()));
      case 5: return client.stall(random().whole(50, 4000) * 1ms);
      case 6: return partition(random().chance(0.5F) ? client.up : client.down);
      case 7: return session.request(Request::leave_room);
      case 8: return session.join({.room = random().chance(0.8F) ? "main" : "side"});
      case 9: return session.request(random().chance(0.5F) ? Request::spectate : Request::play);
      case 10:
        return session.request(random().chance(0.5F) ? Request::vote_to_end : Request::start);
      case 11:
        return session.configure({{random().chance(0.5F) ? "first" : "short", "first"},
                                  random_options(random()),
                                  random().chance(0.7F)});
      case 12: return world_.server.stall(random().whole(50, 8000) * 1ms);
      case 13: return session.vote_for_level(random().chance(0.5F) ? "first" : "short");
      case 14: return session.rename(std::to_string(random().whole(1, 9)));
      default: return session.kick({static_cast<std::uint64_t>(random().whole(1, 10))});
    }
  }

  void operate() {
    Hub& hub = world_.server.hub();
    if (hub.operate().is_draining() || random().chance(0.3F)) {
      started_before_draining_ = matches();
      return hub.operate().set_draining(!hub.operate().is_draining());
    }
    HubConfig config = usual_;
    if (random().chance(0.3F)) config.levels.pop_back();
    if (random().chance(0.3F)) config.levels.front() = offer_level("first", sweeping_level(5));
    if (random().chance(0.3F)) config.max_match_length = random().whole(1, 8) * 1s;
    if (random().chance(0.5F)) config.standing_rooms = {{"main", {{}, random_options(random())}}};
    hub.operate().reconfigure(std::move(config));
  }

  void partition(SimRoute& route) {
    route.weather.is_down = true;
    world_.clock.after(random().whole(100, 18'000) * 1ms,
                       [&route] { route.weather.is_down = false; });
  }

  HubConfig usual_;
  SimWorld world_;
  std::size_t started_before_draining_ = 0;
  int frames_in_a_rewind_ = 0;
  bool has_had_a_rescue_ = false;
};

TEST(Chaos, NoSeedDesyncsAClientHangsARoomOrSpoilsAReplay) {
  std::uint64_t first = 1;
  std::uint64_t count = 300;
  if (const char* chosen = std::getenv("TUTTI_CHAOS_SEEDS")) {
    const std::string text = chosen;
    first = std::stoull(text);
    count = std::stoull(text.substr(text.find(':') + 1));
  }
  HubConfig config = config_with(sweeping_level(8));
  config.levels.push_back(offer_level("short", sweeping_level(2)));
  config.standing_rooms = {{"side", {{"short", "first"}, {Mode::coop, 1}, true}}};
  config.wait_for_few = 2s;
  config.wait_for_most = 4s;

  std::size_t matches = 0;
  std::uint64_t evenings_with_a_wipe = 0;
  std::uint64_t evenings_with_a_rescue = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    Evening evening{config, seed};
    evening.play();
    evening.expect_recovery();
    evening.expect_sound_ending();
    ASSERT_FALSE(HasFailure()) << "run it again with TUTTI_CHAOS_SEEDS=" << seed << ":1";
    matches += evening.matches();
    evenings_with_a_wipe += evening.frames_in_a_rewind() > 0 ? 1 : 0;
    evenings_with_a_rescue += evening.has_had_a_rescue() ? 1 : 0;
  }
  EXPECT_GE(evenings_with_a_rescue, count / 20);
  EXPECT_GE(evenings_with_a_wipe, count / 10);
  fmt::print("{} matches in {} evenings, {} of them with a wipe and {} with a rescue\n", matches,
             count, evenings_with_a_wipe, evenings_with_a_rescue);
}

}  // namespace
}  // namespace tutti
