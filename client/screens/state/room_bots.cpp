#include "client/screens/state/room_bots.hpp"

#include "protocol/link/bot_crowd.hpp"

namespace tutti {
namespace {

Status run_room_bot(BotCrowdOptions options, const std::stop_token& stop) {
  constexpr Duration kTurn = std::chrono::milliseconds{20};
  EventLoop loop;
  BotCrowd crowd{loop, std::move(options)};
  while (!stop.stop_requested() && !crowd.failure()) loop.run_for(kTurn);
  crowd.leave();
  for (const Instant limit = loop.now() + 25 * kTurn; !crowd.have_all_left() && loop.now() < limit;)
    loop.run_for(kTurn);
  if (crowd.failure() && !stop.stop_requested()) return *crowd.failure();
  return Ok{};
}

}  // namespace

Status RoomBots::add(const RoomEntrance& entrance) {
  if (bots_.size() >= kMaxBots) return Error{fmt::format("you can add up to {} bots", kMaxBots)};
  std::size_t number = 1;
  while (std::ranges::count(bots_, number, &Running::number) > 0) ++number;
  const KeyPair key = KeyPair::generate();
  BotCrowdOptions options{.server = entrance.invite.server,
                          .server_key = entrance.invite.key,
                          .server_password = entrance.server_password,
                          .join = {.room = entrance.invite.room,
                                   .password = entrance.room_password,
                                   .create = Create::never},
                          .name_prefix = "Bot ",
                          .first_number = number,
                          .make_key = [key] { return key; },
                          .style = BotStyle::casual,
                          .follows_people = true};
  Running& bot = bots_.emplace_back(Running{fingerprint_of(key.public_key()), number});
  bot.outcome =
      std::async(std::launch::async, run_room_bot, std::move(options), bot.stop.get_token());
  return Ok{};
}

bool RoomBots::has(const Fingerprint& bot) const {
  return std::ranges::count(bots_, bot, &Running::fingerprint) > 0;
}

void RoomBots::remove(const Fingerprint& bot) {
  for (Running& running : bots_) {
    if (running.fingerprint == bot) running.stop.request_stop();
  }
}

void RoomBots::remove_all() {
  for (Running& running : bots_) running.stop.request_stop();
}

std::optional<Error> RoomBots::take_failure() {
  const auto gone = std::ranges::find_if(bots_, [](const Running& bot) {
    return bot.outcome.wait_for(Duration{}) == std::future_status::ready;
  });
  if (gone == bots_.end()) return std::nullopt;
  const Status outcome = gone->outcome.get();
  bots_.erase(gone);
  return outcome ? std::nullopt : std::optional{outcome.error()};
}

}  // namespace tutti
