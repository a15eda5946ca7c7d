#include "tests/support/netsim/sim_server.hpp"

#include "shared/level_io/images.hpp"

namespace tutti {
namespace {

// Work that the real server posts to another thread arrives a little later here too.
constexpr Duration kHandOver = std::chrono::microseconds{200};
constexpr Duration kDiskTime = std::chrono::milliseconds{15};

}  // namespace

class SimServer::MatchOutput final : public RefereeOutput {
 public:
  MatchOutput(SimServer& server, SimMatch& match) : server_(server), match_(match) {}

  void send_datagram(ChannelId channel, ByteView packet) override {
    const PeerId peer = server_.channels_.at(channel).peer;
    server_.lines_[peer.value - 1].send_datagram(channel, {packet.begin(), packet.end()});
  }
  void send_message(PeerId peer, Bytes message) override {
    server_.clock_.after(
        kHandOver, [this, peer, message = std::move(message)] { server_.send(peer, message); });
  }
  void close_channel(ChannelId channel) override { server_.channels_.erase(channel); }
  void append_to_replay(Bytes bytes) override { append(match_.replay, bytes); }
  void finish(MatchOutcome outcome) override {
    match_.outcome = std::move(outcome);
    server_.clock_.after(
        kDiskTime, [this] { server_.hub_.match_ended(match_.plan.number, *match_.outcome, true); });
  }

 private:
  SimServer& server_;
  SimMatch& match_;
};

SimServer::SimServer(FakeClock& clock, Random& random, HubConfig config, const RefereeRules& rules)
    : clock_(clock),
      random_(random),
      rules_(rules),
      upload_limits_(config.uploads),
      hub_(std::move(config), *this) {
  advance_hub();
}

SimServer::~SimServer() = default;

void SimServer::stall(Duration duration) {
  stalled_until_ = std::max(stalled_until_, clock_.now() + duration);
  held_datagrams_ = 0;
}

void SimServer::when_awake(std::function<void()> work) {
  if (clock_.now() >= stalled_until_ && held_work_.empty()) return work();
  held_work_.push_back(std::move(work));
  if (held_work_.size() == 1) wake_up();
}

// What was held keeps its order, even if the stall has been lengthened meanwhile.
void SimServer::wake_up() {
  if (clock_.now() < stalled_until_) return clock_.at(stalled_until_, [this] { wake_up(); });
  for (const std::function<void()>& work : std::exchange(held_work_, {})) work();
}

void SimServer::advance_hub() {
  if (clock_.now() < stalled_until_) return when_awake([this] { advance_hub(); });
  hub_.advance_to(clock_.now());
  clock_.after(Hub::kAdvanceInterval, [this] { advance_hub(); });
}

void SimServer::advance_match(Referee& referee) {
  if (clock_.now() < stalled_until_)
    return when_awake([this, &referee] { advance_match(referee); });
  referee.advance_to(clock_.now());
  if (referee.is_done()) return;
  clock_.at(referee.next_deadline(), [this, &referee] { advance_match(referee); });
}

PeerId SimServer::accept(const PublicKey& key, SimLine line, const Origin& origin,
                         const IpAddress& address) {
  lines_.push_back(std::move(line));
  const PeerId peer{lines_.size()};
  hub_.open(peer, key, {address, origin}, clock_.now());
  return peer;
}

void SimServer::receive_datagram(PeerId peer, ChannelId channel, ByteView packet) {
  if (clock_.now() < stalled_until_) {
    if (++held_datagrams_ > 40) return;
    return when_awake([this, peer, channel, held = Bytes{packet.begin(), packet.end()}] {
      receive_datagram(peer, channel, held);
    });
  }
  const auto found = channels_.find(channel);
  if (found == channels_.end() || found->second.peer != peer) return;
  found->second.referee->receive_datagram(channel, packet, clock_.now());
}

void SimServer::send(PeerId peer, ByteView message) {
  largest_message_ = std::max(largest_message_, message.size());
  lines_[peer.value - 1].send({message.begin(), message.end()});
}

void SimServer::hang_up(PeerId peer) { lines_[peer.value - 1].hang_up(); }

void SimServer::start_match(MatchPlan plan) {
  SimMatch& match = matches_.emplace_back(SimMatch{std::move(plan)});
  outputs_.push_back(std::make_unique<MatchOutput>(*this, match));
  match.start = clock_.now() + rules_.countdown;
  match.referee = std::make_unique<Referee>(match.plan.header, match.plan.level->baked,
                                            match.plan.rules_from(rules_), identity_,
                                            *outputs_.back(), clock_.now());
  advance_match(*match.referee);
}

void SimServer::command(MatchNumber match, RefereeCommand command) {
  const auto obey = [this, match, command = std::move(command)] {
    Referee& referee = *matches_[match.value - 1].referee;
    if (referee.is_done()) return;
    if (const auto* attach = std::get_if<Attach>(&command))
      channels_[attach->channel] = {attach->peer, &referee};
    referee.obey(command, clock_.now());
  };
  clock_.after(kHandOver, [this, obey] { when_awake(obey); });
}

void SimServer::check_upload(PeerId from, Bytes packed) {
  clock_.after(kDiskTime, [this, from, packed = std::move(packed)] {
    hub_.upload_checked(from, tutti::check_upload(packed, upload_limits_, check_image_sizes));
  });
}

void SimServer::look_up(PeerId asker, const PublicKey& key, RecordsQuery query) {
  clock_.after(records_delay,
               [this, asker, key, query] { hub_.looked_up(asker, records(key, query)); });
}

}  // namespace tutti
