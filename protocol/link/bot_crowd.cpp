#include "protocol/link/bot_crowd.hpp"

#include <utility>

#include <fmt/format.h>

#include "shared/level_io/level_source.hpp"

namespace tutti {
namespace {

// Each bot is updated once a tick, as a game is once a frame, but not all at the same instant.
constexpr std::size_t kTurnsPerTick = 4;
constexpr std::ptrdiff_t kMaxJoiningAtOnce = 12;  // Fewer than a server takes from one address.
constexpr Duration kRankPatience = std::chrono::seconds{30};

bool has_joined(const BotCrowd::Bot& bot) { return bot.played || bot.client->session().room(); }

void hang_up_once_ranked(BotCrowd::Bot& bot, Instant now) {
  const bool may_come = now < bot.awaits_rank_until && bot.client->session().is_connected();
  if (may_come && bot.rank() == nullptr) return;
  bot.is_done = true;
  bot.client->close();
}

}  // namespace

BotCrowd::BotCrowd(EventLoop& loop, BotCrowdOptions options)
    : loop_(loop),
      options_(std::move(options)),
      levels_(std::make_shared<LevelFolders>()),
      timer_(loop) {
  timer_.arm_after({}, [this] { update(); });
}

void BotCrowd::connect_more() {
  const auto wanted = static_cast<std::size_t>(options_.count);
  std::ptrdiff_t joining = std::ranges::count_if(bots_, std::not_fn(has_joined));
  have_all_joined_ = joining == 0 && bots_.size() == wanted;
  for (; joining < kMaxJoiningAtOnce && bots_.size() < wanted; ++joining) {
    const std::size_t index = bots_.size();
    JoinRoom join = options_.join;
    join.room = room_name_from(join.room);
    if (options_.rooms > 1) join.room += fmt::format("-{}", index % options_.rooms + 1);
    const Hello hello{
        .name = fmt::format("{}{}", options_.name_prefix, options_.first_number + index),
        .password = options_.server_password.value_or(join.password),
        .bot = true};
    auto client = std::make_unique<OnlineClient>(
        loop_,
        OnlineOptions{options_.server,
                      options_.make_key(),
                      {hello, Simulation::for_a_bot, options_.is_load_test},
                      options_.server_key},
        levels_);
    hand_over_to_bot(client->session(), options_.style, options_.first_number + index);
    client->session().join(join);
    bots_.push_back({hello.name, join.room, std::move(client)});
  }
}

void BotCrowd::update() {
  const Instant now = loop_.now();
  if (!have_all_joined_ && !failure_) connect_more();
  for (std::size_t i = turn_++ % kTurnsPerTick; i < bots_.size(); i += kTurnsPerTick) {
    play(i, loop_.now());
  }
  next_turn_at_ = std::max(next_turn_at_ + time_of(Tick{1}) / int{kTurnsPerTick}, now);
  timer_.arm(next_turn_at_, [this] { update(); });
}

bool BotCrowd::should_ready(const ClientSession& session) const {
  if (!have_all_joined_ || !session.room()) return false;
  if (!options_.follows_people) return session.joined_match() == nullptr;
  return std::ranges::any_of(session.room()->members,
                             [](const MemberState& member) { return member.ready && !member.bot; });
}

void BotCrowd::play(std::size_t index, Instant now) {
  Bot& bot = bots_[index];
  if (bot.is_done) return;
  ClientSession& session = bot.client->session();
  if (should_ready(session)) bot.ready.press(session, now);
  bot.client->update();
  const std::optional<std::string> announced = session.take_announcement();
  if (announced && options_.on_announcement && std::cmp_less(index, options_.rooms)) {
    options_.on_announcement(*announced);
  }
  if (bot.played) return hang_up_once_ranked(bot, now);

  const JoinedMatch* match = session.joined_match();
  if (!options_.follows_people && match != nullptr && match->is_over()) {
    bot.played = match->header().id;
    if (session.is_rank_due()) bot.awaits_rank_until = now + kRankPatience;
    if (options_.on_match_over) options_.on_match_over(index, *match);
    return session.request(Request::leave_room);
  }
  std::optional<Error> fault = session.failure();
  const std::optional<Refusal> refusal = session.take_refusal();
  if (refusal && refusal->scope == RefusalScope::room) fault = Error{refusal->reason};
  if (fault && !failure_) failure_ = Error{fmt::format("{}: {}", bot.name, fault->message)};
}

bool BotCrowd::are_all_done() const {
  return have_all_joined_ && std::ranges::all_of(bots_, &Bot::is_done);
}

void BotCrowd::leave() {
  timer_.cancel();
  for (const Bot& bot : bots_) {
    if (!bot.played) bot.client->session().request(Request::leave_room);
    bot.client->close();
  }
}

bool BotCrowd::have_all_left() const {
  return std::ranges::all_of(bots_, [](const Bot& bot) { return bot.client->is_closed(); });
}

}  // namespace tutti
