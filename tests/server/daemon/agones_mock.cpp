#include "tests/server/daemon/agones_mock.hpp"

#include <fmt/format.h>
#include <netinet/in.h>
#include <nlohmann/json.hpp>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace tutti {
namespace {

using MockModel = AgonesMock::Model;
using MockJson = nlohmann::json;

void insist(bool holds, const char* rule) {
  if (!holds) throw std::runtime_error(rule);
}

int bound_to_loopback(std::uint16_t port) {
  const int socket = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  const int yes = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEPORT, &yes, sizeof yes);
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  insist(::bind(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0,
         "the mock cannot bind");
  return socket;
}

// Empty if the client gave up first.
std::string whole_request_from(int socket) {
  constexpr std::string_view kLength = "Content-Length: ";
  std::string text;
  for (std::array<char, 4096> piece{};;) {
    const ssize_t size = recv(socket, piece.data(), piece.size(), 0);
    if (size <= 0) return {};
    text.append(piece.data(), size);
    const std::size_t head = text.find("\r\n\r\n");
    if (head == std::string::npos) continue;
    const std::size_t field = text.find(kLength);
    const std::size_t body = field < head ? std::stoul(text.substr(field + kLength.size())) : 0;
    if (text.size() >= head + 4 + body) return text;
  }
}

MockJson mock_counter(const MockModel& model) {
  return {{"count", std::to_string(model.rooms)},
          {"capacity", std::to_string(model.room_capacity)}};
}

MockJson mock_list(const MockModel& model) {
  return {{"values", model.players}, {"capacity", std::to_string(model.player_capacity)}};
}

MockJson mock_record(MockModel& model) {
  ++model.reads;
  MockJson record = {{"object_meta", {{"name", "tutti-1"}, {"annotations", MockJson::object()}}},
                     {"status", {{"state", model.state}, {"address", "127.0.0.1"}}}};
  record["status"]["ports"] = {{{"name", "other"}, {"port", 1}},
                               {{"name", "game-tcp"}, {"port", model.outside_port}},
                               {{"name", "game-udp"}, {"port", model.outside_port}}};
  record["object_meta"]["labels"]["current"] = model.is_current ? "true" : "false";
  if (model.allocations > 0) {
    record["object_meta"]["annotations"]["agones.dev/last-allocated"] =
        std::to_string(model.allocations);
  }
  if (model.declares_names) {
    record["status"]["counters"]["rooms"] = mock_counter(model);
    record["status"]["lists"]["players"] = mock_list(model);
  }
  if (!model.coming_states.empty()) {
    model.state = model.coming_states.front();
    model.coming_states.erase(model.coming_states.begin());
  }
  return record;
}

void mock_transition(MockModel& model, const std::string& path) {
  if (path == "/ready") {
    insist(model.state == "Scheduled", "only a scheduled server may become ready");
    insist(model.heartbeats > 0, "heartbeats come before ready");
    model.coming_states = {"RequestReady", "Ready"};
  } else if (path == "/allocate") {
    insist(model.state == "Ready", "only a ready server may allocate itself");
    model.coming_states = {"Allocated"};
    ++model.allocations;
  } else {
    insist(path == "/shutdown", "no such path");
    model.coming_states = {"Shutdown"};
  }
  model.transitions.push_back(path);
}

MockJson mock_named(MockModel& model, const std::string& path, const MockJson* patch) {
  insist(model.declares_names, "the name is not declared");
  insist(patch == nullptr || patch->size() == 1, "a capacity is the manifest's to set");
  if (path == "/v1beta1/counters/rooms") {
    const std::int64_t count =
        patch != nullptr ? std::stoll(patch->at("count").get<std::string>()) : model.rooms;
    insist(count >= 0 && count <= model.room_capacity, "the count is out of range");
    model.rooms = count;
    return mock_counter(model);
  }
  insist(path == "/v1beta1/lists/players", "the name is not declared");
  insist(patch == nullptr, "the sidecar's role forbids it to look up the fleet");
  return mock_list(model);
}

MockJson mock_list_change(MockModel& model, const std::string& verb, const MockJson& body) {
  insist(model.declares_names, "the name is not declared");
  insist(body.size() == 1, "the body holds only a value");
  const std::string value = body.at("value");
  if (verb == "addValue") {
    insist(model.players.size() < model.player_capacity, "the list is full");
    insist(model.players.insert(value).second, "the value is there already");
  } else {
    insist(verb == "removeValue", "no such path");
    insist(model.players.erase(value) == 1, "the value is not there");
  }
  return mock_list(model);
}

MockJson mock_reply(MockModel& model, const std::string& request) {
  std::string method;
  std::string path;
  std::istringstream{request} >> method >> path;
  const std::string text = request.substr(request.find("\r\n\r\n") + 4);
  if (method == "GET") {
    insist(text.empty(), "a GET has no body");
    return path == "/gameserver" ? mock_record(model) : mock_named(model, path, nullptr);
  }
  insist(request.find("Content-Type: application/json\r\n") != std::string::npos, "not JSON");
  const MockJson body = MockJson::parse(text);
  if (method == "PATCH") return mock_named(model, path, &body);
  insist(method == "POST", "no such method");
  if (path.starts_with("/v1beta1/lists/players:"))
    return mock_list_change(model, path.substr(path.find(':') + 1), body);
  insist(body == MockJson::object(), "the body must be {}");
  if (path == "/health") {
    ++model.heartbeats;
  } else {
    mock_transition(model, path);
  }
  return MockJson::object();
}

std::string http_response(int status, const std::string& body) {
  return fmt::format("HTTP/1.1 {} Mock\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{}",
                     status, body.size(), body);
}

}  // namespace

AgonesMock::AgonesMock(Mode mode) : reservation_(bound_to_loopback(0)), model_{.mode = mode} {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(reservation_, reinterpret_cast<sockaddr*>(&address), &size);
  port_ = ntohs(address.sin_port);
  thread_ = std::thread{[this] { serve(); }};
}

AgonesMock::~AgonesMock() {
  is_over_ = true;
  thread_.join();
  close(reservation_);
}

std::string AgonesMock::answer(Model& model, const std::string& request) {
  if (request.starts_with("POST /v1beta1/lists/")) {
    ++model.list_writes;
    if (model.fails_list_writes) return http_response(500, "{}");
  }
  try {
    return http_response(200, mock_reply(model, request).dump());
  } catch (const std::exception& error) {
    model.violations.push_back(fmt::format("{}: {}", error.what(), request));
    return http_response(400, MockJson{{"message", error.what()}}.dump());
  }
}

void AgonesMock::serve() {
  pollfd listener{.fd = -1, .events = POLLIN};
  std::vector<int> left_hanging;
  while (!is_over_) {
    const bool is_absent = model().mode == Mode::absent;
    if (is_absent && listener.fd >= 0) close(std::exchange(listener.fd, -1));
    if (!is_absent && listener.fd < 0) listen(listener.fd = bound_to_loopback(port_), 16);
    if (model().mode == Mode::trickling) {
      for (const int client : left_hanging) send(client, " ", 1, MSG_NOSIGNAL);
    }
    if (poll(&listener, 1, 10) <= 0) continue;

    const int client = accept4(listener.fd, nullptr, nullptr, SOCK_CLOEXEC);
    const std::string request = whole_request_from(client);
    const std::scoped_lock lock{mutex_};
    if (model_.mode != Mode::answering) ++model_.unanswered;
    if (model_.mode == Mode::trickling) {
      const std::string_view head = "HTTP/1.1 200 OK\r\nContent-Length: 999999\r\n\r\n";
      send(client, head.data(), head.size(), MSG_NOSIGNAL);
    }
    if (model_.mode == Mode::hanging || model_.mode == Mode::trickling) {
      left_hanging.push_back(client);
      continue;
    }
    if (!request.empty() && model_.mode != Mode::absent) {
      const std::string response = model_.mode == Mode::babbling
                                       ? http_response(200, R"({"status": {"state": 7}})")
                                       : answer(model_, request);
      send(client, response.data(), response.size(), MSG_NOSIGNAL);
    }
    close(client);
  }
  for (const int client : left_hanging) close(client);
  if (listener.fd >= 0) close(listener.fd);
}

}  // namespace tutti
