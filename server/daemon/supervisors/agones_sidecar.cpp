#include "server/daemon/supervisors/agones_sidecar.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "server/http/web_client.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::chrono::seconds kSidecarPatience{1};
constexpr std::size_t kMaxSidecarReply = std::size_t{2} << 20;  // Above Kubernetes' own limit.
constexpr const char* kRoomsPath = "/v1beta1/counters/rooms";
constexpr const char* kPlayersPath = "/v1beta1/lists/players";

Result<std::string> call_sidecar(std::uint16_t port, const char* method, const char* path,
                                 std::string_view body = {}) {
  Result<WebAnswer> answer = WebClient::for_url(fmt::format("http://127.0.0.1:{}", port))
                                 ->ask({method,
                                        path,
                                        bytes_of(body),
                                        kSidecarPatience,
                                        {},
                                        "application/json",
                                        kMaxSidecarReply});
  if (!answer) {
    return Error{fmt::format("{} {} on port {}: {}", method, path, port, answer.error().message)};
  }
  if (answer->status / 100 != 2) {
    return Error{fmt::format("{} {}: status {}: {}", method, path, answer->status,
                             printable(answer->body, 200))};
  }
  return std::move(answer->body);
}

Status tell_sidecar(std::uint16_t port, const char* method, const char* path,
                    const nlohmann::json& body = nlohmann::json::object()) try {
  const Result<std::string> reply = call_sidecar(port, method, path, body.dump());
  if (!reply) return reply.error();
  return Ok{};
} catch (const std::exception& fault) {  // A destructor calls this too.
  return Error{fmt::format("{} {}: {}", method, path, fault.what())};
}

// The API quotes its 64-bit numbers, and may leave out a zero.
std::int64_t amount_in(const nlohmann::json& object, const char* key) {
  const std::int64_t amount = parse_whole(object.value(key, "0")).value_or(0);
  return std::clamp<std::int64_t>(amount, 0, std::numeric_limits<std::int32_t>::max());
}

AgonesState agones_state_named(const std::string& name) {
  for (const char* early : {"PortAllocation", "Creating", "Starting", "Scheduled"}) {
    if (name == early) return AgonesState::starting;
  }
  if (name == "Ready" || name == "Reserved") return AgonesState::ready;
  if (name == "Allocated") return AgonesState::allocated;
  if (name == "Shutdown") return AgonesState::shut_down;
  return AgonesState::waiting;  // RequestReady, Unhealthy, Error: the next move is Agones' own.
}

// A port of both protocols may be listed twice, with "-tcp" and "-udp" after its name.
HostPort outside_address_in(const nlohmann::json& status) {
  const Result<HostPort> node = HostPort::parse(status.value("address", ""));
  HostPort address{node ? node->host : "", 0};
  for (const nlohmann::json& port : status.value("ports", nlohmann::json::array())) {
    const std::string name = port.value("name", "");
    if (address.port == 0 || name == "game" || name.starts_with("game-"))
      address.port = port.value("port", std::uint16_t{0});
  }
  return address;
}

// Throws if a reply is not what the API documents.
Result<AgonesRecord> read_agones_record(std::uint16_t port) {
  using Pointer = nlohmann::json::json_pointer;
  const Result<std::string> text = call_sidecar(port, "GET", "/gameserver");
  if (!text) return text.error();
  const auto server = nlohmann::json::parse(*text);
  AgonesRecord record{
      .state = agones_state_named(server.at("status").at("state")),
      .last_allocated =
          server.value(Pointer{"/object_meta/annotations/agones.dev~1last-allocated"}, ""),
      .place = {outside_address_in(server.at("status")),
                server.value(Pointer{"/object_meta/labels/current"}, "") == "false"}};

  // The record lags behind our writes; these two paths do not.
  if (server.contains(Pointer{"/status/counters/rooms"})) {
    const Result<std::string> reply = call_sidecar(port, "GET", kRoomsPath);
    if (!reply) return reply.error();
    const auto counter = nlohmann::json::parse(*reply);
    record.rooms = {amount_in(counter, "count"), amount_in(counter, "capacity")};
  }
  if (server.contains(Pointer{"/status/lists/players"})) {
    const Result<std::string> reply = call_sidecar(port, "GET", kPlayersPath);
    if (!reply) return reply.error();
    const auto list = nlohmann::json::parse(*reply);
    record.players = {list.value("values", std::set<std::string>{}), amount_in(list, "capacity")};
  }
  return record;
}

}  // namespace

Result<AgonesRecord> AgonesSidecar::read() const {
  try {
    return read_agones_record(port_);
  } catch (const nlohmann::json::exception& error) {
    return Error{"an answer cannot be read: " + printable(error.what(), 200)};
  }
}

Status AgonesSidecar::report_health() const { return tell_sidecar(port_, "POST", "/health"); }

Status AgonesSidecar::request(AgonesRequest request) const {
  const char* path = request == AgonesRequest::ready      ? "/ready"
                     : request == AgonesRequest::allocate ? "/allocate"
                                                          : "/shutdown";
  return tell_sidecar(port_, "POST", path);
}

Status AgonesSidecar::set_rooms(std::int64_t count) const {
  return tell_sidecar(port_, "PATCH", kRoomsPath, {{"count", std::to_string(count)}});
}

// A cluster refuses a PATCH of a list, although the sidecar's local mode takes it.
Status AgonesSidecar::change_players(const std::vector<std::string>& gone,
                                     const std::vector<std::string>& added) const {
  for (const auto& [verb, values] : {std::pair{":removeValue", &gone}, {":addValue", &added}}) {
    const std::string path = std::string{kPlayersPath} + verb;
    for (const std::string& value : *values) {
      if (Status sent = tell_sidecar(port_, "POST", path.c_str(), {{"value", value}}); !sent)
        return sent;
    }
  }
  return Ok{};
}

}  // namespace tutti
