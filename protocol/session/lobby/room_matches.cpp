#include "protocol/session/lobby/room.hpp"
#include "shared/core/byte_io.hpp"

// When a room's matches start and end, and who takes part.
namespace tutti {

std::optional<MatchNumber> Room::match_number() const {
  if (!match_) return std::nullopt;
  return match_->number;
}

bool Room::is_playing(const PublicKey& key) {
  const Member* member = roster_.find(key);
  return member != nullptr && member->seated;
}

void Room::tell_rank(const PublicKey& key, const RunRank& rank) {
  Member& member = *roster_.find(key);
  member.latest_rank = rank;
  if (member.awaited_rank == rank.match) member.awaited_rank.reset();
  if (member.is_connected()) context_.output.send(member.peer, encode_server_message(rank));
}

bool Room::can_play(const Member& member) const {
  return member.wants_to_play() && member.level == level().summary.id;
}

// People who play in a team with a bot are not ranked. So a bot joins them only if it comes from
// where the room's host or founder does, and they could see it before they readied.
void Room::bench_bots() {
  const bool spoils_a_run =
      is_team_mode(playlist_.settings().options.mode) && roster_.count([](const Member& member) {
        return !member.player.bot && member.wants_to_play();
      }) > 0;
  const Member* host = roster_.find(roster_.host());
  for (Member& member : roster_.members()) {
    const bool is_invited = host != nullptr && !member.came_unseen &&
                            (member.address == host->address || member.address == first_address_);
    const bool benched = spoils_a_run && member.player.bot && !is_invited;
    if (std::exchange(member.benched, benched) != benched) has_changed_ = true;
  }
}

bool Room::may_drop_in(const Member& member) const {
  const bool would_unrank_others = member.player.bot && match_->has_people;
  return is_team_mode(match_->mode) && playlist_.settings().drop_in && !member.watches() &&
         !would_unrank_others;
}

bool Room::may_open_a_board(const MatchHeader& header, Instant now) {
  if (is_standing()) return true;  // Its levels and rules are the operator's.
  const NewBoards& allowed = context_.config.new_boards;
  const MatchOptions& options = playlist_.settings().options;
  if (playlist_.is_at_upload() && !allowed.uploads) return false;
  if (options.seed != Seed{} && !allowed.chosen_seeds) return false;
  const int team = is_team_mode(options.mode) ? static_cast<int>(header.players.size()) : 1;
  return allowed.any_rules ||
         context_.rule_allowance.grants(
             {header.level, options.mode, options.lives, options.speed, team}, creator_, now);
}

RankingTerms Room::ranking_terms(const MatchHeader& header, Instant now) {
  const bool is_locked = !password_.empty() && !playlist_.settings().publish;
  RankingTerms terms{.is_private = is_locked || header.options.practice_from,
                     .new_board = NewBoard::never,
                     .team_counts_keys = true};
  if (!terms.is_private && may_open_a_board(header, now)) {
    terms.new_board =
        context_.config.new_boards.early_ends ? NewBoard::always : NewBoard::unless_ended_early;
  }
  return terms;
}

// A window counts once, however many play in it.
bool Room::are_half_ready() const {
  const int windows = roster_.count(
      [](const Member& member) { return member.wants_to_play() && !member.companion; });
  return 2 * roster_.count([&](const Member& member) {
    return member.ready && can_play(member) && !member.companion;
  }) >= windows;
}

void Room::consider_starting(Instant now) {
  bench_bots();
  const int players = roster_.count(std::mem_fn(&Member::wants_to_play));
  const int able = roster_.count([&](const Member& member) { return can_play(member); });
  const int ready =
      roster_.count([&](const Member& member) { return member.ready && can_play(member); });

  std::optional<Instant> start_at;
  // A vote that changes the level must not stop the timer, or one member could hold all up.
  const bool goes_on = start_at_ && roster_.count(std::mem_fn(&Member::ready)) > 0;
  if ((ready > 0 || goes_on) && !context_.is_draining) {
    const HubConfig& config = context_.config;
    const Instant latest = now + (are_half_ready() ? config.wait_for_few : config.wait_for_most);
    start_at = std::min(start_at_.value_or(latest), latest);
  }
  if (start_at != std::exchange(start_at_, start_at)) has_changed_ = true;

  const bool is_ordered = (std::exchange(host_says_start_, false) || is_restarting_) && able > 0 &&
                          !context_.is_draining;
  if (is_ordered || (start_at_ && ready > 0 && (ready == players || now >= *start_at_)))
    start_match(now);
}

void Room::start_match(Instant now) {
  HubOutput& output = context_.output;
  MatchHeader header = playlist_.header(output.random_bits());
  Bytes id;
  while (id.size() < sizeof(MatchId)) write_fixed(output.random_bits(), id);
  header.id = *MatchId::from_bytes(id);
  header.options.practice_from = context_.config.practice_from;

  // Those who never readied play too: being slow to press a key should not cost a whole song.
  for (Member& member : roster_.members()) {
    member.seated = member.started = can_play(member);
    if (member.seated && context_.config.keeps_boards) member.awaited_rank = header.id;
    if (member.seated) header.players.push_back(member.player);
  }
  // People come first, so that their colours do not depend on how many bots there are.
  std::ranges::stable_partition(header.players, std::not_fn(&PlayerInfo::bot));
  header.ranking = ranking_terms(header, now);
  clear_level_votes();
  make_all_unready();
  ++context_.latest_match.value;
  match_ = RunningMatch{context_.latest_match, header.id, header.options.mode, now,
                        !std::ranges::all_of(header.players, &PlayerInfo::bot)};
  start_at_.reset();
  has_changed_ = true;
  publish_not_before_ = {};
  MatchPlan plan{match_->number, name_, std::move(header), playlist_.current()};
  if (std::exchange(is_restarting_, false)) plan.countdown = kRestartCountdown;
  output.start_match(std::move(plan));
  ++context_.counters.matches_started;
  if (context_.config.max_match_length) limit_match(*context_.config.max_match_length);
}

Status Room::restart() {
  if (!context_.config.allows_restarts) return Error{"only a local game can be restarted"};
  if (match_) context_.output.command(match_->number, EndMatch{.at_once = true});
  is_restarting_ = true;
  return Ok{};
}

void Room::limit_match(Duration max_length) {
  match_->max_length = std::min(max_length, time_of(kMaxMatchTicks));
  context_.output.command(match_->number, LimitMatch{tick_at(*match_->max_length)});
  const double seconds = 100.0 * level().summary.seconds / playlist_.settings().options.speed;
  if (seconds > in_seconds(max_length)) {
    announce("This server ends a match after " + span_in_words(max_length) +
             ", which is before this level's end");
  }
}

void Room::attach_those_with_the_level() {
  for (Member& member : roster_.members()) {
    if (!member.is_connected() || member.level != level().summary.id) continue;
    if (member.attachment && member.attachment->match == match_->number) continue;
    if (member.kicked_until && !member.seated) continue;
    if (may_drop_in(member)) member.seated = true;
    const ChannelId channel{++context_.channels_opened << 8 | lane_of(match_->number)};
    member.attachment = {match_->number, channel};
    context_.output.command(match_->number,
                            Attach{channel, member.peer, member.player, member.seated});
  }
}

void Room::relay(PeerId peer, Tunnelled tunnelled) {
  // This goes on after the result, while the client fetches the end of the log.
  const std::optional<Member::Attachment>& attachment = roster_.find(peer)->attachment;
  if (!attachment || attachment->channel != tunnelled.channel) return;
  context_.output.command(attachment->match, std::move(tunnelled));
}

void Room::match_ended(const MatchOutcome& outcome, bool saved) {
  const std::vector<Standing>& standings = outcome.result.standings;
  for (std::size_t slot = 0; slot < standings.size(); ++slot) {
    Member* member = roster_.find(outcome.players[slot].key);
    const int rank = standings[slot].rank;
    if (member == nullptr || rank == 0) continue;
    // A point for taking part, and one for each player beaten.
    member->score += 1 + static_cast<int>(std::ranges::count_if(
                             standings, [&](const Standing& other) { return other.rank > rank; }));
  }
  for (Member& member : roster_.members()) {
    member.seated = member.started = member.voted_to_end = false;
  }
  make_all_unready();
  ++context_.counters.matches_ended;
  for (const int filled : outcome.filled_ticks) context_.counters.filled_ticks += filled;
  if (match_->max_length &&
      outcome.result.ticks > tick_at(*match_->max_length) + kCrossPlayerDelay) {
    announce("The match reached this server's limit of " + span_in_words(*match_->max_length));
  }
  if (outcome.was_too_heavy) {
    announce("The server ended the match, because it could not compute this level in time");
    context_.output.note(fmt::format(
        "match {} in room '{}' was ended, because level '{}' with {} players could not keep time",
        match_->number.value, name_, level().summary.name, outcome.players.size()));
  }
  latest_end_ = MatchEnd{match_->id, outcome.result, outcome.filled_ticks, saved};
  broadcast(*latest_end_);
  match_.reset();
  previous_level_ = level().summary.name;
  playlist_.advance();
  has_changed_ = true;
}

}  // namespace tutti
