#include <fmt/format.h>

#include "server/host/log.hpp"
#include "server/host/server.hpp"

// How a server drains and ends, and what it says of itself meanwhile.
namespace tutti {

void Server::drain() {
  home_.post([this] { (void)enter(ServerPhase::draining); });
}

void Server::shut_down() {
  home_.post([this] { (void)enter(ServerPhase::stopping); });
}

void Server::advertise(const FleetPlace& place) {
  home_.post([this, place] { advertised_ = place; });
}

HostPort Server::public_address() const {
  HostPort address = advertised_.value_or(FleetPlace{}).address;
  const HostPort& stated = settings_.public_address;
  if (!stated.host.empty()) address.host = stated.host;
  if (stated.port != 0) address.port = stated.port;
  if (address.port == 0) address.port = port_;
  return address;
}

Status Server::enter(ServerPhase phase) {
  if (phase == phase_) return Ok{};
  if (phase_ == ServerPhase::stopping) return Error{"the server is shutting down"};
  phase_ = phase;
  hub_.operate().set_draining(phase != ServerPhase::serving);
  if (phase == ServerPhase::stopping) {
    stop_asked_at_ = home_.now();
    wind_down_at_ = stop_asked_at_ + settings_.drain_limit;
    log_info(fmt::format("shutting down: {} running matches get up to {} s", hub_.running_matches(),
                         settings_.drain_limit / std::chrono::seconds{1}));
  } else {
    log_info(phase == ServerPhase::draining ? "draining: no new match starts" : "serving again");
  }
  take_status();
  return Ok{};
}

Result<std::string> Server::obey(const Order& order) {
  const bool drains = order.kind == OrderKind::drain;
  Result<std::string> done = std::string{drains ? "no new match starts" : "matches may start"};
  if (!drains && order.kind != OrderKind::resume) {
    done = hub_.operate().obey(order, home_.now());
  } else if (const Status entered = enter(drains ? ServerPhase::draining : ServerPhase::serving);
             !entered) {
    done = entered.error();
  }
  if (!done) return done;
  log_info(fmt::format("moderator {}: {}", order.who, *done));
  if (conduct_) conduct_->note(order);
  take_status();
  return done;
}

void Server::end_now() {
  settings_.drain_limit = {};
  ranking_patience_ = {};
  (void)enter(ServerPhase::stopping);
  wind_down_at_ = home_.now();
}

void Server::advance() {
  using namespace std::chrono_literals;
  const Instant now = home_.now();
  hub_.advance_to(now);
  if (phase_ != ServerPhase::stopping || !is_ready_to_end(now)) {
    return advance_timer_.arm_after(Hub::kAdvanceInterval, [this] { advance(); });
  }
  // Players get a moment to fetch the end of their match, and then one to read why they go.
  advance_timer_.arm(last_match_at_ + 500ms, [this] {
    hub_.operate().dismiss_all("the server is shutting down", home_.now());
    await_last_stream(home_.now() + 1s);
  });
}

bool Server::is_ready_to_end(Instant now) {
  if (hub_.running_matches() == 0) {
    const bool is_busy = records_.waiting() > 0 || (conduct_ && conduct_->is_busy()) ||
                         (community_ != nullptr && community_->is_busy());
    return !is_busy || now >= std::max(last_match_at_, stop_asked_at_) + ranking_patience_;
  }
  if (now >= wind_down_at_) {
    log_info(fmt::format("cutting {} matches short", hub_.running_matches()));
    wind_down_at_ = Instant::max();
    hub_.operate().wind_down();
  }
  return false;
}

void Server::await_last_stream(Instant deadline) {
  if (listener_.open_streams() == 0 || home_.now() > deadline) return on_ended_();
  advance_timer_.arm_after(std::chrono::milliseconds{10},
                           [this, deadline] { await_last_stream(deadline); });
}

void Server::set_reloading(bool is_reloading) {
  is_reloading_ = is_reloading;
  take_status();
}

std::shared_ptr<const ServerStatus> Server::status() const {
  const std::lock_guard lock{status_mutex_};
  return status_;
}

std::shared_ptr<const ServerStatus> Server::take_status() {
  const HubConfig& config = settings_.hub;
  const auto status = std::make_shared<ServerStatus>();
  status->version = program_version();
  status->signing_key = signer_.public_key();
  status->identity = identity_.public_key();
  status->port = port_;
  status->public_address = public_address();
  if (community_ != nullptr) status->community = community_->status();
  status->started_at = started_at_;
  status->taken_at = home_.now();
  status->phase = phase_;
  status->is_reloading = is_reloading_;
  status->hub = hub_.operate().snapshot(status->taken_at);
  status->name = config.name;
  status->message_of_the_day = config.message_of_the_day;
  status->has_password = !config.password.empty();
  status->max_players = config.max_connections;
  status->max_rooms = config.max_rooms;
  status->max_room_players = config.max_room_members;
  status->levels = status->hub.levels;
  status->hub_counters = hub_.counters();
  status->connections = hub_.connections();
  status->running_matches = hub_.running_matches();
  status->streams = listener_.counters();
  // Each of these may replace the fault, and the last is the gravest.
  status->storage_fault = bans_.fault();
  records_.describe(*status);
  matches_.describe(*status);

  const std::lock_guard lock{status_mutex_};
  return status_ = status;
}

void Server::report() {
  matches_.answer_queries(
      query_replies_for(take_status()->hub, public_address().port, identity_.public_key()));
  report_timer_.arm_after(ServerStatus::kInterval, [this] { report(); });
}

}  // namespace tutti
