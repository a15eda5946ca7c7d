#include "tests/support/netsim/sim_world.hpp"

#include <fmt/format.h>

namespace tutti {

using namespace std::chrono_literals;

LoadedLevel sweeping_level(int seconds, Color harmless_color) {
  Level level{.name = "Sweeps", .length = frames(60.0 * seconds)};
  level.objects.push_back({.id = "harmless", .color = {{{}, Paint{.colors = {harmless_color}}}}});
  for (int second = 0; second < seconds; ++second) {
    const LevelTime start = frames(60.0 * second);
    if (second > 0 && second % 2 == 0)
      level.checkpoints.push_back({start, "", Vec2{}, second % 6 == 0});
    level.objects.push_back({.start = start,
                             .duration = frames(90),
                             .collider = CatalogueShape{},
                             .position = {{frames(0), RandomRect{{-10, -4}, {-10, 4}}},
                                          {frames(90), RandomRect{{10, -4}, {10, 4}}}},
                             .size = {{{}, Vec2{0.6F, 4}}}});
  }
  return *adopt_level(std::move(level));
}

HubConfig config_with(const LoadedLevel& level) {
  return {.levels = {offer_level("first", level)}};
}

JoinRoom join_with(const MatchOptions& options) { return {.settings = {.options = options}}; }

JoinRoom join_with_drop_in(int lives) {
  return {.settings = {.options = {Mode::coop, lives}, .drop_in = true}};
}

SimWorld::SimWorld(HubConfig config, const RefereeRules& rules, std::uint64_t seed)
    : random(seed), server(clock, random, std::move(config), rules) {}

SimClient& SimWorld::add(SimClientOptions options) {
  std::string& name = options.client.hello.name;
  if (name.empty()) name = "player " + std::to_string(clients.size() + 1);
  return clients.emplace_back(clock, random, server, std::move(options));
}

SimClient& SimWorld::add_party(int count, SimClientOptions options) {
  const bool readies = std::exchange(options.readies, false);
  const std::size_t first = clients.size();
  for (int i = 0; i < count; ++i) {
    SimClient& client = add(options);
    // One at a time, so that their slots are in this order.
    if (!run_until([&] { return client.session().level().has_value(); })) {
      throw std::runtime_error("a client never got into its room");
    }
  }
  for (std::size_t i = first; i < clients.size(); ++i) clients[i].options.readies = readies;
  return clients[first];
}

void SimWorld::add_throng(int count, int simulating, SimClientOptions options) {
  const bool readies = std::exchange(options.readies, false);
  for (int i = 0; i < count; ++i) {
    options.client.is_load_test = i >= simulating;
    options.client.hello.name = fmt::format("{:_>{}}", i, kMaxNameBytes);
    add(options);
  }
  const auto has_level = [](SimClient& client) { return client.session().level().has_value(); };
  if (!run_until([&] { return std::ranges::all_of(clients, has_level); }, 60s)) {
    throw std::runtime_error("a client never got into its room");
  }
  for (SimClient& client : clients) client.options.readies = readies;
}

bool SimWorld::run_until(const std::function<bool()>& is_reached, Duration limit) {
  const Instant end = clock.now() + limit;
  while (!is_reached() && clock.now() < end) clock.run_for(5ms);
  return is_reached();
}

bool SimWorld::run_to(Tick tick) {
  return run_until([&] {
    return !server.matches().empty() &&
           first_match().referee->log().playback().match().tick >= tick;
  });
}

bool SimWorld::play_out(Duration limit) {
  return run_until(
      [&] {
        bool all_over = true;
        for (SimClient& client : clients) {
          if (client.session().joined_match() != nullptr) client.options.readies = false;
          if (client.is_running() && !client.has_finished()) all_over = false;
        }
        return all_over;
      },
      limit);
}

Verification SimWorld::verify(const SimMatch& match) const {
  const auto find_level = [&](const LevelId&) { return Result{match.plan.level->baked}; };
  return verify_replay(match.replay, find_level, std::span{&server.key(), 1});
}

}  // namespace tutti
