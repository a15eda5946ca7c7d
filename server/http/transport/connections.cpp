#include "server/http/transport/connections.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/link/socket.hpp"

namespace tutti {

WebConnections::WebConnections(const WebLimits& limits, WebServer::Observer observer)
    : limits_(limits),
      observer_(std::move(observer)),
      watchdog_([this](const std::stop_token& stop) { enforce_deadlines(stop); }) {}

WebConnections::Client& WebConnections::arrive(int socket) {
  const std::scoped_lock lock{mutex_};
  Client& newcomer = clients_.emplace_back(Client{socket});
  enter(newcomer, Step::head, limits_.head_time);
  std::size_t open = 0;
  Client* slowest = &newcomer;
  for (Client& client : clients_) {
    if (client.step == Step::cut) continue;
    ++open;
    if (client.step != Step::answering && client.heard_at < slowest->heard_at) slowest = &client;
  }
  if (open > limits_.connections) cut(*slowest);
  arrival_.notify_one();
  return newcomer;
}

void WebConnections::leave(Client& client) {
  const std::scoped_lock lock{mutex_};
  let_go(client);
  clients_.remove_if([&](const Client& other) { return &other == &client; });
}

bool WebConnections::enter(Client& client, Step step, Clock::duration time) {
  if (client.step >= Step::refused) return false;
  client.step = step;
  client.heard_at = Clock::now();
  client.deadline = client.heard_at + time;
  return true;
}

bool WebConnections::begin_body(Client& client, std::string_view route) {
  const std::scoped_lock lock{mutex_};
  client.route = route;
  return enter(client, Step::body, limits_.body_time);
}

std::optional<Bytes> WebConnections::begin_answering(Client& client) {
  const std::scoped_lock lock{mutex_};
  if (!enter(client, Step::answering, {})) return std::nullopt;
  return std::move(client.body);
}

bool WebConnections::begin_reply(Client& client, HttpStatus status, std::size_t size) {
  const std::scoped_lock lock{mutex_};
  let_go(client);
  const auto time = limits_.reply_time + std::chrono::seconds{size / limits_.reply_rate};
  if (!enter(client, Step::reply, time)) return false;
  observer_(client.route, static_cast<int>(status));
  return true;
}

void WebConnections::add_to_body(Client& client, ByteView piece) {
  const std::scoped_lock lock{mutex_};
  if (!hold(client, piece.size())) return;
  append(client.body, piece);
  client.heard_at = Clock::now();
}

bool WebConnections::hold(Client& client, std::size_t bytes) {
  const std::scoped_lock lock{mutex_};
  if (client.step >= Step::refused) return false;
  // Memory counts by how long it has been held, so neither a large upload that is quick nor a small
  // one that is slow makes way for those that stall, even if they send a byte now and then.
  const auto burden = [now = Clock::now()](const Client& other) {
    const bool can_go = other.step == Step::body;
    return can_go ? static_cast<double>(other.bytes_held) *
                        static_cast<double>((now - other.arrived_at).count())
                  : 0;
  };
  while (bytes_held_ + bytes > limits_.bytes_held) {
    Client& heaviest = *std::ranges::max_element(clients_, {}, burden);
    Client& loser = burden(heaviest) > 0 ? heaviest : client;
    refuse(loser, refusal(HttpStatus::unavailable, "Too many uploads are under way; try again."));
    if (&loser == &client) return false;
  }
  bytes_held_ += bytes;
  client.bytes_held += bytes;
  return true;
}

void WebConnections::note_progress(Client& client) {
  const std::scoped_lock lock{mutex_};
  client.heard_at = Clock::now();
}

// What the client still sends is read for a while: closing on unread bytes could lose our answer.
void WebConnections::refuse(Client& client, const WebReply& reply) {
  const std::scoped_lock lock{mutex_};
  if (!enter(client, Step::refused, limits_.head_time)) return;
  let_go(client);
  const int status = static_cast<int>(reply.status);
  observer_(client.route, status);
  std::string head =
      fmt::format("HTTP/1.1 {} \r\nContent-Length: {}\r\n", status, reply.body.size());
  for (const auto& [name, value] : headers_of(reply))
    head += fmt::format("{}: {}\r\n", name, value);
  send_last_words(client.socket, head + "\r\n" + reply.body);
}

void WebConnections::let_go(Client& client) {
  client.body = Bytes{};
  bytes_held_ -= std::exchange(client.bytes_held, 0);
}

void WebConnections::cut(Client& client) {
  client.step = Step::cut;
  let_go(client);
  cut_stream(client.socket);
}

void WebConnections::enforce_deadlines(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (arrival_.wait(lock, stop, [&] { return !clients_.empty(); }) && !stop.stop_requested()) {
    for (Client& client : clients_) {
      if (Clock::now() < client.deadline) continue;
      if (client.step == Step::head) {
        refuse(client, refusal(HttpStatus::request_timeout, "The request did not arrive in time."));
      } else if (client.step == Step::body) {
        refuse(client, refusal(HttpStatus::request_timeout, "The body did not arrive in time."));
      } else if (client.step != Step::answering) {
        cut(client);
      }
    }
    arrival_.wait_for(lock, stop, std::chrono::milliseconds{50}, [] { return false; });
  }
}

}  // namespace tutti
