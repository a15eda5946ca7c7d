#include "server/http/api/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>

#include "protocol/messages/member_messages.hpp"
#include "shared/system/environment.hpp"

namespace tutti {
namespace {

using MetricLabels = std::vector<prometheus::ClientMetric::Label>;
using prometheus::MetricType;

// The counting is done where things happen, so a scrape only writes the totals down.
class MetricSheet {
 public:
  void begin(MetricType type, const std::string& name, const std::string& help) {
    families_.push_back({"tutti_" + name, help, type});
  }

  void sample(auto value, MetricLabels labels = {}) {
    prometheus::ClientMetric& metric = families_.back().metric.emplace_back();
    metric.label = std::move(labels);
    metric.counter.value = metric.gauge.value = static_cast<double>(value);
  }

  void gauge(const std::string& name, const std::string& help, auto value) {
    begin(MetricType::Gauge, name, help);
    sample(value);
  }

  void counter(const std::string& name, const std::string& help, std::uint64_t value) {
    begin(MetricType::Counter, name, help);
    sample(value);
  }

  void counters(const std::string& name, const std::string& help, const std::string& label,
                const std::map<std::string, std::uint64_t>& values) {
    begin(MetricType::Counter, name, help);
    for (const auto& [which, value] : values) sample(value, {{label, which}});
  }

  void histogram(const std::string& name, const std::string& help, const DurationHistogram& times) {
    begin(MetricType::Histogram, name, help);
    auto& made = families_.back().metric.emplace_back().histogram;
    made.sample_sum = in_seconds(times.sum);
    for (std::size_t index = 0; index < times.counts.size(); ++index) {
      made.sample_count += times.counts[index];
      made.bucket.push_back({made.sample_count, index < DurationHistogram::kBounds.size()
                                                    ? in_seconds(DurationHistogram::kBounds[index])
                                                    : std::numeric_limits<double>::infinity()});
    }
  }

  [[nodiscard]] std::string text() const {
    return static_cast<const prometheus::Serializer&>(prometheus::TextSerializer{})
        .Serialize(families_);
  }

 private:
  std::vector<prometheus::MetricFamily> families_;
};

void write_storage_metrics(MetricSheet& sheet, const StorageFigures& storage) {
  sheet.gauge("memory_resident_bytes", "The memory that the server holds.", resident_bytes());
  if (storage.space) {
    sheet.gauge("disk_free_bytes", "What the data folder can still take.",
                storage.space->available);
    sheet.gauge("disk_size_bytes", "The size of the data folder's disk.", storage.space->capacity);
  }
  if (storage.publish_queue)
    sheet.gauge("publish_queue_length", "Matches that wait to be published.",
                *storage.publish_queue);
  if (storage.flagged_runs)
    sheet.gauge("flags_waiting", "Flagged runs that wait for a moderator.", *storage.flagged_runs);
  if (storage.open_reports)
    sheet.gauge("reports_waiting", "Players' reports that wait for a moderator.",
                *storage.open_reports);
}

void write_state_metrics(MetricSheet& sheet, const ServerStatus& status) {
  sheet.begin(MetricType::Gauge, "build_info", "Always 1; the labels name the version.");
  sheet.sample(1, {{"version", status.version}, {"rules_version", std::to_string(kRulesVersion)}});
  sheet.gauge("uptime_seconds", "Time since the server started.", in_seconds(status.uptime()));
  sheet.gauge("healthy", "1 unless a loop is stuck.", status.is_healthy(steady_now()));
  sheet.gauge("draining", "1 while the server starts no match.", status.is_draining());
  sheet.gauge("storage_failing", "1 while results cannot be kept.", !status.storage_fault.empty());
  sheet.gauge("connections", "Open game connections.", status.connections);
  sheet.gauge("players", "Players and spectators.", status.hub.players.size());
  sheet.gauge("max_players", "The limit on players.", status.max_players);
  sheet.gauge("rooms", "Rooms.", status.hub.rooms.size());
  sheet.gauge("max_rooms", "The limit on rooms.", status.max_rooms);
  sheet.gauge("running_matches", "Matches being played.", status.running_matches);
}

void write_match_metrics(MetricSheet& sheet, const ServerStatus& status) {
  sheet.counter("matches_started_total", "Matches started.", status.matches.started);
  sheet.counter("matches_ended_total", "Matches ended.", status.matches.ended);
  sheet.counter("matches_unsaved_total", "Matches whose replay could not be stored.",
                status.matches.not_saved);
  sheet.histogram("tick_duration_seconds", "The work of one match's turn on its tick thread.",
                  status.ticks.tick_time);
  sheet.histogram("tick_lateness_seconds", "How long after its time a tick's work was done.",
                  status.ticks.tick_lateness);
  sheet.histogram("heavy_tick_lateness_seconds", "The same for heavy matches alone.",
                  status.ticks.heavy_tick_lateness);
  sheet.gauge("tick_delay_seconds", "The delay of the match that is furthest behind now.",
              in_seconds(status.tick_delay(steady_now())));
  sheet.gauge("heavy_matches", "Matches that run on a thread of their own.",
              status.ticks.heavy_matches);
  sheet.counter("filled_ticks_total", "Inputs that the server made up, in matches that have ended.",
                status.matches.filled_ticks);
  sheet.counter("desyncs_total", "Desyncs that clients reported.",
                status.hub.counters.desyncs_reported);
}

void write_datagram_metrics(MetricSheet& sheet, const ServerStatus& status) {
  const DatagramCounters& udp = status.ticks.datagrams;
  const RefereeCounters& packets = status.ticks.packets;
  sheet.counters("received_bytes_total", "Game traffic received.", "transport",
                 {{"udp", udp.bytes_received}, {"tcp", status.streams.bytes_received}});
  sheet.counters("sent_bytes_total", "Game traffic sent.", "transport",
                 {{"udp", udp.bytes_sent}, {"tcp", status.streams.bytes_sent}});
  sheet.counter("datagrams_received_total", "Datagrams accepted.", udp.received);
  sheet.counter("datagrams_sent_total", "Datagrams sent.", udp.sent);
  sheet.counters("datagrams_dropped_total", "Datagrams dropped, coming or going.", "cause",
                 {{"bad_size", udp.dropped_bad_size},
                  {"unknown_channel", udp.dropped_unknown_channel},
                  {"forged", udp.dropped_forged},
                  {"replayed", udp.dropped_replayed},
                  {"no_address", udp.unsent_no_address},
                  {"send_error", udp.unsent_error}});
  sheet.counters("packets_dropped_total", "Authentic packets dropped, whole or in part.", "cause",
                 {{"malformed", packets.malformed_packets},
                  {"over_rate", packets.packets_over_rate + status.hub.counters.packets_over_rate},
                  {"too_early", packets.inputs_too_early},
                  {"no_seat", packets.inputs_without_seat}});
}

void write_connection_metrics(MetricSheet& sheet, const ServerStatus& status) {
  const ListenerCounters& tcp = status.streams;
  const HubCounters& hub = status.hub.counters;
  sheet.counter("connections_opened_total", "Game connections opened.", tcp.opened);
  sheet.counters("connections_dropped_total", "Game connections refused or broken off.", "cause",
                 {{"accept_error", tcp.accept_errors},
                  {"server_full", tcp.refused_server_full},
                  {"address_full", tcp.refused_address_full},
                  {"handshake_displaced", tcp.handshakes_displaced},
                  {"handshake_failed", tcp.handshakes_failed},
                  {"handshake_timeout", tcp.handshakes_timed_out},
                  {"message_too_large", tcp.messages_too_large},
                  {"slow_reader", tcp.slow_readers},
                  {"lost", tcp.connections_lost},
                  {"malformed_message", hub.malformed_messages},
                  {"flood", hub.floods},
                  {"timeout", hub.timeouts}});
  sheet.begin(MetricType::Counter, "refusals_total", "Players' requests that ran into a rule.");
  for (std::size_t cause = 0; cause < hub.refusals.size(); ++cause) {
    sheet.sample(hub.refusals[cause], {{"cause", std::string{kRefusalCauseNames[cause]}}});
  }
}

// Each is there from the start, since a counter that first appears at 1 shows no increase.
std::map<std::string, std::uint64_t> zero_for_each_verdict() {
  std::map<std::string, std::uint64_t> counts;
  for (int verdict = 0; verdict <= static_cast<int>(Verdict::consistent); ++verdict) {
    counts.emplace(verdict_name(static_cast<Verdict>(verdict)), 0);
  }
  return counts;
}

void write_ranking_metrics(MetricSheet& sheet, const RankingCounters& ranking) {
  auto verdicts = zero_for_each_verdict();
  for (const auto& [verdict, count] : ranking.verdicts) {
    verdicts[std::string{verdict_name(verdict)}] = count;
  }
  sheet.counters("verifications_total", "This server's matches, played again for the boards.",
                 "verdict", verdicts);
  sheet.histogram("verification_duration_seconds", "Playing one again and recording it.",
                  ranking.time);
  sheet.gauge("verifications_waiting", "Matches that wait to be played again.", ranking.waiting);
  sheet.counter("verification_failures_total", "Matches that the database could not take.",
                ranking.failures);
}

void write_community_metrics(MetricSheet& sheet, const CommunityStatus& community,
                             const HttpCounters::Totals& http) {
  if (community.is_member) {
    sheet.gauge("centre_in_touch", "1 while the centre answers and trusts this member.",
                community.trouble.empty());
  }
  sheet.gauge("listed", "1 while this server is in its community's list.",
              community.listing == "listed");
  sheet.gauge("listed_servers", "Servers in this centre's list.", community.listed_servers);
  sheet.gauge("room_codes", "Rooms to which this centre has given a code.", community.room_codes);
  sheet.counter("announcements_total", "Announcements that were taken.", community.announcements);

  // An oversized message is refused before the community sees it.
  auto refusals = community.refusals;
  const auto oversized = http.requests.find({std::string{kMemberPath}, 413});
  refusals["oversized"] = oversized != http.requests.end() ? oversized->second : 0;
  sheet.counters("community_refusals_total",
                 "Members' messages and games' questions that were refused.", "cause", refusals);
}

void write_http_metrics(MetricSheet& sheet, const HttpCounters::Totals& http) {
  sheet.begin(MetricType::Counter, "http_requests_total", "HTTP requests answered.");
  for (const auto& [kind, count] : http.requests) {
    sheet.sample(count, {{"route", kind.first}, {"code", std::to_string(kind.second)}});
  }
  auto verdicts = http.verifications;
  verdicts.merge(zero_for_each_verdict());
  verdicts.emplace("stopped", 0);
  sheet.counters("http_verifications_total", "Replays posted to be verified.", "verdict", verdicts);
}

}  // namespace

void HttpCounters::count_request(std::string_view route, int status) {
  const std::scoped_lock lock{mutex_};
  ++totals_.requests[{std::string{route}, status}];
}

void HttpCounters::count_verification(const std::string& verdict) {
  const std::scoped_lock lock{mutex_};
  ++totals_.verifications[verdict];
}

HttpCounters::Totals HttpCounters::totals() const {
  const std::scoped_lock lock{mutex_};
  return totals_;
}

std::string metrics_text(const ServerStatus& status, const HttpCounters::Totals& http,
                         const Publisher* publisher, const StorageFigures& storage) {
  MetricSheet sheet;
  write_state_metrics(sheet, status);
  write_match_metrics(sheet, status);
  write_datagram_metrics(sheet, status);
  write_connection_metrics(sheet, status);
  write_ranking_metrics(sheet, status.ranking);
  write_community_metrics(sheet, status.community, http);
  write_http_metrics(sheet, http);
  if (publisher != nullptr) {
    const PublishCounters& attempts = publisher->counters();
    sheet.counters("publish_attempts_total", "Attempts to publish a match.", "outcome",
                   {{"published", attempts.published.load()},
                    {"postponed", attempts.postponed.load()},
                    {"refused", attempts.refused.load()}});
  }
  write_storage_metrics(sheet, storage);
  return sheet.text();
}

}  // namespace tutti
