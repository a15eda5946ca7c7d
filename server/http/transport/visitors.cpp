#include "server/http/transport/visitors.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/link/socket.hpp"

namespace tutti {

Visitors::Visitors(const WebLimits& limits, WebServer::Observer observer)
    : limits_(limits),
      observer_(std::move(observer)),
      watchdog_([this](const std::stop_token& stop) { enforce_deadlines(stop); }) {}

Visitors::Visitor& Visitors::arrive(int socket) {
  const std::scoped_lock lock{mutex_};
  Visitor& newcomer = visitors_.emplace_back(Visitor{socket});
  enter(newcomer, Step::head, limits_.head_time);
  std::size_t open = 0;
  Visitor* slowest = &newcomer;
  for (Visitor& visitor : visitors_) {
    if (visitor.step == Step::cut) continue;
    ++open;
    if (visitor.step != Step::answering && visitor.heard_at < slowest->heard_at) slowest = &visitor;
  }
  if (open > limits_.connections) cut(*slowest);
  arrival_.notify_one();
  return newcomer;
}

void Visitors::leave(Visitor& visitor) {
  const std::scoped_lock lock{mutex_};
  let_go(visitor);
  visitors_.remove_if([&](const Visitor& other) { return &other == &visitor; });
}

bool Visitors::enter(Visitor& visitor, Step step, Clock::duration time) {
  if (visitor.step >= Step::refused) return false;
  visitor.step = step;
  visitor.heard_at = Clock::now();
  visitor.deadline = visitor.heard_at + time;
  return true;
}

bool Visitors::begin_body(Visitor& visitor, std::string_view route) {
  const std::scoped_lock lock{mutex_};
  visitor.route = route;
  return enter(visitor, Step::body, limits_.body_time);
}

std::optional<Bytes> Visitors::begin_answering(Visitor& visitor) {
  const std::scoped_lock lock{mutex_};
  if (!enter(visitor, Step::answering, {})) return std::nullopt;
  return std::move(visitor.body);
}

bool Visitors::begin_reply(Visitor& visitor, HttpStatus status, std::size_t size) {
  const std::scoped_lock lock{mutex_};
  let_go(visitor);
  const auto time = limits_.reply_time + std::chrono::seconds{size / limits_.reply_rate};
  if (!enter(visitor, Step::reply, time)) return false;
  observer_(visitor.route, static_cast<int>(status));
  return true;
}

void Visitors::add_to_body(Visitor& visitor, ByteView piece) {
  const std::scoped_lock lock{mutex_};
  if (!hold(visitor, piece.size())) return;
  append(visitor.body, piece);
  visitor.heard_at = Clock::now();
}

bool Visitors::hold(Visitor& visitor, std::size_t bytes) {
  const std::scoped_lock lock{mutex_};
  if (visitor.step >= Step::refused) return false;
  const auto is_short = [&] { return bytes_held_ + bytes > limits_.bytes_held; };
  const auto turn_away = [&](Visitor& uploader) {
    refuse(uploader,
           refusal(HttpStatus::unavailable, "Too many uploads are under way; try again."));
  };
  // The oldest goes, and not the one that is silent longest, or a byte now and then would save it.
  for (Visitor& other : visitors_) {
    if (is_short() && &other != &visitor && other.step == Step::body && other.bytes_held > 0) {
      turn_away(other);
    }
  }
  if (is_short()) {
    turn_away(visitor);
    return false;
  }
  bytes_held_ += bytes;
  visitor.bytes_held += bytes;
  return true;
}

void Visitors::note_progress(Visitor& visitor) {
  const std::scoped_lock lock{mutex_};
  visitor.heard_at = Clock::now();
}

// What it still sends is read for a while, since closing on unread bytes could lose our answer.
void Visitors::refuse(Visitor& visitor, const WebReply& reply) {
  const std::scoped_lock lock{mutex_};
  if (!enter(visitor, Step::refused, limits_.head_time)) return;
  let_go(visitor);
  const int status = static_cast<int>(reply.status);
  observer_(visitor.route, status);
  std::string head =
      fmt::format("HTTP/1.1 {} \r\nContent-Length: {}\r\n", status, reply.body.size());
  for (const auto& [name, value] : headers_of(reply))
    head += fmt::format("{}: {}\r\n", name, value);
  send_last_words(visitor.socket, head + "\r\n" + reply.body);
}

void Visitors::let_go(Visitor& visitor) {
  visitor.body = Bytes{};
  bytes_held_ -= std::exchange(visitor.bytes_held, 0);
}

void Visitors::cut(Visitor& visitor) {
  visitor.step = Step::cut;
  let_go(visitor);
  cut_stream(visitor.socket);
}

void Visitors::enforce_deadlines(const std::stop_token& stop) {
  std::unique_lock lock{mutex_};
  while (arrival_.wait(lock, stop, [&] { return !visitors_.empty(); }) && !stop.stop_requested()) {
    for (Visitor& visitor : visitors_) {
      if (Clock::now() < visitor.deadline) continue;
      if (visitor.step == Step::head) {
        refuse(visitor,
               refusal(HttpStatus::request_timeout, "The request did not arrive in time."));
      } else if (visitor.step == Step::body) {
        refuse(visitor, refusal(HttpStatus::request_timeout, "The body did not arrive in time."));
      } else if (visitor.step != Step::answering) {
        cut(visitor);
      }
    }
    arrival_.wait_for(lock, stop, std::chrono::milliseconds{50}, [] { return false; });
  }
}

}  // namespace tutti
