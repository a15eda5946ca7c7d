#include "server/host/matches/match_runner.hpp"

#include <fmt/format.h>

#include "protocol/link/server_sockets.hpp"
#include "server/host/log.hpp"
#include "server/records/level_archive.hpp"
#include "server/records/replay_store.hpp"

namespace tutti {
namespace {

void log_tick_counters(const TickCounters& counters) {
  const DatagramCounters& datagrams = counters.datagrams;
  const RefereeCounters& packets = counters.packets;
  log_info(fmt::format(
      "datagrams: received={} sent={} bad_size={} unknown_channel={} forged={} replayed={} "
      "malformed={} over_rate={} too_early={} without_seat={} address_changes={}",
      datagrams.received, datagrams.sent, datagrams.dropped_bad_size,
      datagrams.dropped_unknown_channel, datagrams.dropped_forged, datagrams.dropped_replayed,
      packets.malformed_packets, packets.packets_over_rate, packets.inputs_too_early,
      packets.inputs_without_seat, datagrams.address_changes));
  log_info(fmt::format("tick threads: ticks={} over_4ms_late={}",
                       counters.tick_lateness.count_over(),
                       counters.tick_lateness.count_over(std::chrono::milliseconds{4})));
}

}  // namespace

// A replay, and the level that it needs. It belongs to the disk thread.
struct MatchRunner::Record {
  MatchNumber number;
  MatchId id;
  StoredReplay replay;
  Status level_archived = Ok{};

  Result<std::filesystem::path> finish() {
    if (const Status stored = replay.finish(); !stored) return stored.error();
    if (!level_archived) return level_archived.error();
    return replay.path();
  }
};

MatchRunner::MatchRunner(EventLoop& loop, std::vector<Socket> sockets,
                         std::filesystem::path data_dir, Callbacks callbacks)
    : home_(loop),
      data_dir_(std::move(data_dir)),
      callbacks_(std::move(callbacks)),
      heartbeats_(sockets.size(), {.at = loop.now()}) {
  disk_.start_in_background();
  for (Socket& socket : sockets) {
    const auto on_heartbeat = [this, index = threads_.size()](Instant at,
                                                              const TickCounters& counters) {
      home_.post([this, index, beat = Heartbeat{at, counters}] { heartbeats_[index] = beat; });
    };
    threads_.push_back(std::make_unique<TickThread>(loop.clock(), std::move(socket), on_heartbeat));
  }
}

MatchRunner::~MatchRunner() {
  TickCounters all;
  for (const auto& thread : threads_) all += thread->finish();
  disk_.finish();
  log_tick_counters(all);
}

TickThread& MatchRunner::thread_of(MatchNumber match) {
  return *threads_[datagram_port_of({lane_of(match)}, threads_.size())];
}

void MatchRunner::start(MatchPlan plan, const MatchTerms& terms) {
  plan.header.started_at = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  log_info(fmt::format("match {} starts in room '{}': level '{}', {}, {} players, seed {}",
                       plan.number.value, plan.room, plan.level->summary.name,
                       mode_name(plan.header.options.mode), plan.header.players.size(),
                       plan.header.options.seed.value));
  ++counters_.started;
  const auto record = std::make_shared<Record>(
      Record{plan.number, plan.header.id, StoredReplay{data_dir_, plan.header}});
  disk_.post([this, record, level = plan.level] {
    record->level_archived = archive_level(data_dir_, level->summary.id, level->without_media);
  });
  TickThread& thread = thread_of(plan.number);
  thread.start_match(std::move(plan), terms, outlets(record));
}

MatchOutlets MatchRunner::outlets(const std::shared_ptr<Record>& record) {
  return {
      [this](PeerId peer, Bytes message) {
        home_.post([this, peer, message = std::move(message)] { callbacks_.send(peer, message); });
      },
      [this, record](Bytes bytes) {
        disk_.post([record, bytes = std::move(bytes)] { record->replay.append(bytes); });
      },
      // Players hear of a result only once it is stored, or known not to be.
      [this, record](MatchOutcome outcome, bool was_heavy) {
        disk_.post([this, record, was_heavy, outcome = std::move(outcome)] {
          const EndedMatch ended{record->number, record->id, outcome, record->finish(), was_heavy};
          home_.post([this, ended] { conclude(ended); });
        });
      }};
}

void MatchRunner::conclude(const EndedMatch& ended) {
  const MatchResult& result = ended.outcome.result;
  log_info(fmt::format("match {} ends: ticks={} final_hash={} replay={}", ended.number.value,
                       result.ticks.index, result.final_hash.hex(),
                       ended.replay ? ended.replay->string() : "none"));
  if (!ended.replay) {
    ++counters_.not_saved;
    log_warning(
        fmt::format("match {} is not saved: {}", ended.number.value, ended.replay.error().message));
  }
  fault_.follow(ended.replay);
  ++counters_.ended;
  for (const int filled : ended.outcome.filled_ticks) counters_.filled_ticks += filled;
  callbacks_.on_ended(ended);
}

void MatchRunner::command(MatchNumber match, RefereeCommand command, const LinkSecret& secret) {
  thread_of(match).command(match, std::move(command), secret);
}

void MatchRunner::answer_queries(QueryReplies replies) {
  threads_[query_port_of(threads_.size())]->answer_queries(std::move(replies));
}

void MatchRunner::describe(ServerStatus& status) const {
  for (const Heartbeat& beat : heartbeats_) {
    status.heartbeats.push_back(beat.at);
    status.ticks += beat.counters;
  }
  status.matches = counters_;
  if (!fault_.text().empty()) status.storage_fault = fault_.text();
}

}  // namespace tutti
