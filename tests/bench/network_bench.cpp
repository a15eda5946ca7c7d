// What a match costs on the wire and how it bears a bad network, through the real session code on a
// simulated one. Bytes include IPv4 and UDP or TCP headers, sealing and TLS.

#include <numeric>

#include <fmt/format.h>

#include "tests/support/netsim/punctuality.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

const SimClientOptions kWanderer{.join = join_with({.lives = 0})};
const Weather kBadWifi{.delay = 125ms, .jitter = 30ms, .loss = 0.05F};

void must(bool holds) {
  if (!holds) throw std::runtime_error("a simulated match did not get that far");
}

struct Harm {
  int filled = 0;
  int corrections = 0;
  int desyncs = 0;
  int unfinished = 0;

  void add(const SimClient& client, const SimMatch& match) {
    const LiveMatch& seen = *client.match();
    filled += match.outcome->filled_ticks[seen.slot()->index];
    corrections += seen.corrections();
    desyncs += seen.desyncs();
    if (seen.confirmed().match().state_hash != match.outcome->result.final_hash) ++unfinished;
  }
  [[nodiscard]] std::string text() const {
    return fmt::format("{} filled ticks, {} corrections, {} desyncs, {} short of the final hash",
                       filled, corrections, desyncs, unfinished);
  }
};

Harm harm_to(const SimWorld& world, std::size_t first, std::size_t end) {
  Harm harm;
  for (std::size_t i = first; i < end; ++i) harm.add(world.clients[i], world.first_match());
  return harm;
}

void bad_wifi() {
  SimWorld world{config_with(sweeping_level(180))};
  SimClientOptions options = kWanderer;
  options.weather = kBadWifi;
  world.add_party(8, options);
  std::deque<Punctuality> watched;
  for (const SimClient& client : world.clients) watched.emplace_back(world, client);
  must(world.play_out());
  double on_time = 1;
  Duration lead{};
  for (const Punctuality& one : watched) {
    on_time = std::min(on_time, one.share_on_time());
    lead = std::max(lead, one.longest_lead());
  }
  fmt::print("250 ms round trip, 30 ms jitter, 5% loss, 8 players: {}\n",
             harm_to(world, 0, 8).text());
  fmt::print(
      "  worst player: {:.2f}% of inputs on time, lead {:.0f} ms over the one-way "
      "delay\n",
      100 * on_time, 1000 * in_seconds(lead - kBadWifi.delay));
}

void one_unlucky(std::string_view title, float loss, Duration outage) {
  SimWorld world{config_with(sweeping_level(180))};
  SimClientOptions options = kWanderer;
  options.weather = kBadWifi;
  SimClient& unlucky = world.add_party(8, options);
  unlucky.up.weather.loss = unlucky.down.weather.loss = loss;
  must(world.run_to(Tick{3600}));
  unlucky.set_down(true);
  world.run_for(outage);
  unlucky.set_down(false);
  must(world.play_out());
  fmt::print("{}, for one of those 8: {}\n  the others: {}\n", title, harm_to(world, 0, 1).text(),
             harm_to(world, 1, 8).text());
}

LoadedLevel level_of(int objects, int seconds) {
  Level level = *sweeping_level(seconds).level;
  for (int i = static_cast<int>(level.objects.size()); i < objects; ++i) {
    level.objects.push_back({.start = frames(i % (60 * seconds)), .duration = frames(30)});
  }
  return *adopt_level(std::move(level));
}

enum class Steering { keys, stick, cursor, leaping_cursor };

void take_the_controls(SimClient& client, Steering steering, Random& random) {
  if (steering == Steering::stick) {
    // A thumb that never rests: it moves to a neighbouring position on two ticks in three.
    client.session().set_input_source([&, direction = 0](const Match&, Timeline&, Slot) mutable {
      direction = (direction + kStickDirections + random.whole(-1, 1)) % kStickDirections;
      return Input::moving(stick_position(direction, kStickTilts));
    });
  } else if (steering == Steering::leaping_cursor) {
    // No hand can do this: the cursor is anywhere else on every tick.
    client.session().set_input_source([&](const Match&, Timeline&, Slot) {
      return Input::pointing({random.between(-1, 1), random.between(-1, 1)});
    });
  }
}

// The first eight simulate the match, and only their corrections and hashes are counted.
void traffic(int players, Steering steering, const Weather& weather, int objects = 100) {
  constexpr int kSeconds = 20;
  constexpr int kSimulating = 8;
  constexpr std::array kNames{"keys", "sticks", "cursors", "leaping cursors"};
  HubConfig config = config_with(level_of(objects, kSeconds + 2));
  config.max_room_members = kMaxRoomMembers;
  SimWorld world{config};
  SimClientOptions options = kWanderer;
  options.weather = weather;
  if (steering == Steering::cursor) options.style = BotStyle::cursor;
  world.add_throng(players, kSimulating, options);
  for (SimClient& client : world.clients) take_the_controls(client, steering, world.random);
  must(world.run_to(Tick{60}));
  for (SimClient& client : world.clients) client.up.traffic = client.down.traffic = {};
  world.run_for(kSeconds * 1s);
  std::size_t down = 0;
  std::size_t up = 0;
  for (const SimClient& client : world.clients) {
    down = std::max(down, client.down.traffic.bytes);
    up = std::max(up, client.up.traffic.bytes);
  }
  must(world.play_out());

  const SimMatch& match = world.first_match();
  Harm harm = harm_to(world, 0, kSimulating);
  harm.filled = std::reduce(match.outcome->filled_ticks.begin(), match.outcome->filled_ticks.end());
  fmt::print(
      "{} on {}, {} ms, {:.0f}% loss, {} objects: at most {:.2f} kB/s down, {:.2f} up; {}; a "
      "replay of {} kB, {}\n",
      players, kNames.at(static_cast<std::size_t>(steering)), 2 * weather.delay / 1ms,
      100 * weather.loss, objects, static_cast<double>(down) / kSeconds / 1000,
      static_cast<double>(up) / kSeconds / 1000, harm.text(), match.replay.size() / 1000,
      verdict_name(world.verify(match).verdict));
}

void late_join(Duration round_trip) {
  SimWorld world{config_with(sweeping_level(200))};
  world.add_party(8, kWanderer);
  must(world.run_to(Tick{180 * 60}));
  SimClient& late = world.add({.client = {}, .weather = {.delay = round_trip / 2}});
  must(world.run_until([&] { return late.session().level().has_value(); }));
  const Instant had_level = world.clock.now();
  const Instant began = std::chrono::steady_clock::now();
  must(world.run_until([&] { return late.match() != nullptr && !late.match()->is_catching_up(); }));
  fmt::print(
      "joining 3 minutes into 8 players' match, {} ms round trip: caught up in {:.2f} s, plus "
      "{:.3f} s of computing\n",
      round_trip / 1ms, in_seconds(world.clock.now() - had_level),
      in_seconds(std::chrono::steady_clock::now() - began));
}

void measure_network() {
  bad_wifi();
  one_unlucky("25% loss", 0.25F, 0s);
  one_unlucky("a 2 s outage", kBadWifi.loss, 2s);
  const Weather near{.delay = 25ms};
  const Weather far{.delay = 125ms};
  traffic(8, Steering::keys, near, 100'000);
  for (const Steering steering :
       {Steering::keys, Steering::stick, Steering::cursor, Steering::leaping_cursor}) {
    traffic(8, steering, near);
    traffic(256, steering, far);
  }
  traffic(256, Steering::cursor, kBadWifi);
  traffic(kMaxPlayers, Steering::keys, kBadWifi);
  late_join(50ms);
  late_join(250ms);
}

}  // namespace
}  // namespace tutti

int main() try { tutti::measure_network(); } catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
