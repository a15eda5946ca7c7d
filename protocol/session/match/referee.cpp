#include "protocol/session/referee.hpp"

#include "shared/core/overloaded.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

constexpr Duration kForgetViewerAfter = 30s;
constexpr Duration kLingerAfterFinish = 10s;

Tick time_limit_of(const Level& level, const MatchOptions& options, Duration overtime) {
  const double seconds = to_seconds(level.length, level.fps) * 100 / options.speed;
  const double ticks = (seconds + in_seconds(overtime)) * kTicksPerSecond;
  const Tick latest = kMaxMatchTicks - kMaxRecordLead - kMaxRecordLead;
  return ticks < latest.index ? Tick{static_cast<std::int32_t>(ticks)} : latest;
}

// The list of a large match's players takes a while to reach all of them.
Duration countdown_of(const MatchHeader& header, const RefereeRules& rules) {
  constexpr std::ptrdiff_t kPlayersPerSecond = 256;
  return rules.countdown + 1s * (std::ssize(header.players) / kPlayersPerSecond);
}

// Gives `send` the range in pieces of at most `room` bytes, and an empty range once.
void in_pieces(const std::optional<LogRange>& range, std::size_t room, const auto& send) {
  if (!range) return;
  std::size_t begin = range->begin;
  do {
    const std::size_t end = std::min(begin + room, range->end);
    send(LogRange{begin, end});
    begin = end;
  } while (begin < range->end);
}

}  // namespace

Referee::Referee(const MatchHeader& header, std::shared_ptr<const BakedLevel> baked,
                 const RefereeRules& rules, const KeyPair& signer, RefereeOutput& output,
                 Instant now)
    : encoded_header_(encode_header(header)),
      baked_(std::move(baked)),
      rules_(rules),
      signer_(signer),
      output_(output),
      clock_(now, countdown_of(header, rules)),
      time_limit_(time_limit_of(baked_->level(), header.options, rules.overtime)),
      log_(header, baked_, clock_.instant_of(Tick{})),
      handled_(clock_.due()),
      sent_(handled_),
      attended_at_(clock_.instant_of(Tick{})) {}

void Referee::wake(Instant now) {
  // By now the clients have given up. Their runs count as far as they got, with nothing filled in.
  if (clock_.wake(now) > kAbandonAfter) log_.end_now();
}

void Referee::obey(const RefereeCommand& command, Instant now) {
  wake(now);
  std::visit(
      Overloaded{
          [&](const Attach& request) { attach(request); },
          [&](const Dismiss& request) { dismiss(request.key); },
          [&](const EndMatch& end) { end.at_once ? log_.end_now() : log_.end_soon(clock_.due()); },
          [&](const LimitMatch& limit) { time_limit_ = std::min(time_limit_, limit.end); },
          [&](const Tunnelled& sent) { receive(sent.channel, sent.packet, false, now); }},
      command);
}

void Referee::attach(const Attach& attach) {
  const Instant now = clock_.listening_time();
  // The key's working channel stays until the new one is heard, so that no input is lost between.
  drop_viewers_if([&](ChannelId, const Viewer& viewer) {
    return viewer.key == attach.player.key && !viewer.feed.was_heard();
  });
  std::optional<Slot> slot = log_.seat_of(attach.player.key);
  if (!slot && attach.wants_seat) slot = log_.add_newcomer(attach.player, clock_.due(), now);
  viewers_.add(attach.channel, Viewer{attach.peer, attach.player.key, slot, LogFeed{now}});
  output_.send_message(attach.peer, encode_match_start(encoded_header_, attach.channel, slot));
}

void Referee::dismiss(const PublicKey& key) {
  drop_viewers_if([&](ChannelId, const Viewer& viewer) { return viewer.key == key; });
  if (const std::optional<Slot> slot = log_.seat_of(key)) log_.remove(*slot, clock_.due());
}

void Referee::drop_viewers_if(const std::function<bool(ChannelId, const Viewer&)>& should_go) {
  viewers_.erase_if([&](ChannelId channel, const Viewer& viewer) {
    if (!should_go(channel, viewer)) return false;
    output_.close_channel(channel);
    return true;
  });
}

void Referee::receive_datagram(ChannelId channel, ByteView packet, Instant now) {
  wake(now);
  receive(channel, packet, true, now);
}

void Referee::receive(ChannelId channel, ByteView bytes, bool by_datagram, Instant now) {
  Viewer* const found = viewers_.find(channel);
  if (found == nullptr) return;
  if (!found->packets.take(now)) {
    ++counters_.packets_over_rate;
    return;
  }
  const InputPacket* packet = codec_.decode_input_packet(bytes);
  if (packet == nullptr) {
    ++counters_.malformed_packets;
    return;
  }
  if (!found->feed.was_heard()) {
    drop_viewers_if([&, key = found->key](ChannelId other, const Viewer& earlier) {
      return other != channel && earlier.key == key && earlier.feed.was_heard();
    });
  }
  Viewer& viewer = *viewers_.find(channel);  // That may have moved it.
  const Instant heard_at = clock_.listening_time();
  viewer.feed.hear(*packet, by_datagram, clock_.wire_time(), log_.bytes().size(), heard_at);
  // The channel, not the packet, says whose inputs these are.
  if (!viewer.slot) {
    if (!packet->inputs.empty()) ++counters_.inputs_without_seat;
  } else if (!log_.accept(*viewer.slot, *packet, clock_.due(), heard_at)) {
    ++counters_.inputs_too_early;
  }
}

bool Referee::advance_to(Instant now, const std::function<bool()>& has_time) {
  wake(now);
  const Tick tick = clock_.due();
  if (tick <= handled_) return true;
  handled_ = tick;

  if (tick >= time_limit_) log_.end_soon(tick);
  const bool has_kept_up = log_.seal(tick, clock_.overdue(rules_.grace), has_time);
  if (log_.playback().match().tick > tick) clock_.settle();
  // Sending on fixed ticks keeps matches that began apart from ever falling into step.
  const bool is_time_to_send =
      tick - sent_ >= send_interval_ || tick.index % send_interval_.value == 0;
  if (!is_time_to_send) return has_kept_up;
  sent_ = tick;
  watch_presence(clock_.listening_time());
  send_to_all(clock_.listening_time());
  report_progress(clock_.listening_time());
  return has_kept_up;
}

void Referee::end_as_too_heavy() {
  if (log_.playback().match().finished) return;
  is_too_heavy_ = true;
  log_.end_now();
}

void Referee::abandon() {
  drop_viewers_if([](ChannelId, const Viewer&) { return true; });
  if (finished_at_) return;
  finished_at_ = clock_.listening_time();
  is_too_heavy_ = true;
  MatchOutcome unfinished = outcome();
  unfinished.result.ticks = log_.playback().sealed();
  unfinished.result.final_hash = {};
  for (Standing& standing : unfinished.result.standings) standing.rank = 0;
  unfinished.was_abandoned = true;
  output_.append_to_replay(log_.replay().take_bytes());
  output_.finish(std::move(unfinished));
}

void Referee::watch_presence(Instant now) {
  log_.disconnect_those_silent_since(now - kDisconnectAfter, clock_.due());
  if (log_.is_anyone_connected()) attended_at_ = now;
  if (now - attended_at_ > kAbandonAfter) log_.end_soon(clock_.due());

  drop_viewers_if([&](ChannelId, const Viewer& viewer) {
    if (!finished_at_) return now - viewer.feed.heard_at() > kForgetViewerAfter;
    return viewer.feed.acknowledged() == log_.bytes().size() ||
           now - *finished_at_ > kLingerAfterFinish;
  });
}

void Referee::send_to_all(Instant now) {
  log_.publish_seal();
  marks_.mark(log_.bytes().size());
  viewers_.for_each([&](ChannelId channel, Viewer& viewer) { send_to(channel, viewer, now); });
}

void Referee::send_to(ChannelId channel, Viewer& viewer, Instant now) {
  const std::size_t room = rules_.max_packet_bytes - kLogPacketOverhead -
                           (clock_.paused() == WireTime{} ? 0 : kPauseOverhead);
  const LogFeed::Plan plan = viewer.feed.plan(marks_, room, now);
  const auto packet_with = [&](LogRange range) {
    return codec_.encode(
        LogPacket{.time = clock_.wire_time(),
                  .paused = clock_.paused(),
                  .slowest_transit = plan.slowest_transit,
                  .hears_datagrams = plan.hears_datagrams,
                  .next_input = viewer.slot ? log_.next_input(*viewer.slot) : Tick{},
                  .log_offset = static_cast<std::uint32_t>(range.begin),
                  .log = log_.bytes().subspan(range.begin, range.size()),
                  .number = viewer.datagrams_sent});
  };
  const auto by_datagram = [&](LogRange range) {
    output_.send_datagram(channel, packet_with(range));
    ++viewer.datagrams_sent;
  };
  in_pieces(plan.repair, room, by_datagram);
  in_pieces(plan.datagrams, room, by_datagram);
  in_pieces(plan.tunnel, kChunkBytes, [&](LogRange range) {
    const ByteView packet = packet_with(range);
    output_.send_message(viewer.peer,
                         encode_server_message(Tunnelled{channel, {packet.begin(), packet.end()}}));
  });
}

void Referee::report_progress(Instant now) {
  if (finished_at_) return;
  if (!log_.playback().match().finished) {
    Bytes ready = log_.replay().take_bytes();
    if (!ready.empty()) output_.append_to_replay(std::move(ready));
    return;
  }

  finished_at_ = now;
  MatchOutcome ended = outcome();
  log_.replay().finish(ended.result, &signer_);
  output_.append_to_replay(log_.replay().take_bytes());
  output_.finish(std::move(ended));
}

MatchOutcome Referee::outcome() const {
  const Playback& playback = log_.playback();
  // Someone who joined in the last second never got an avatar.
  const std::size_t avatars = playback.match().avatars.size();
  const std::span<const PlayerInfo> players = playback.players().first(avatars);
  const std::span<const int> filled = playback.filled_ticks().first(avatars);
  return {result_of(playback.match(), baked_->level()),
          {players.begin(), players.end()},
          {filled.begin(), filled.end()},
          is_too_heavy_};
}

}  // namespace tutti
