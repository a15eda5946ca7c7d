#include "server/host/server.hpp"

#include <fmt/format.h>

#include "server/host/log.hpp"
#include "shared/core/byte_io.hpp"
#include "shared/level_io/images.hpp"

// How a server is put together, and how its parts reach each other.
namespace tutti {
namespace {

ListenerLimits listener_limits(const HostSettings& settings) {
  // Room for those who are about to be told, in words, that the server is full.
  constexpr std::size_t kTurnedAway = 64;
  ListenerLimits limits = settings.listener;
  limits.max_connections = settings.hub.max_connections + kTurnedAway;
  return limits;
}

HubConfig hub_config(const HostSettings& settings) {
  HubConfig config = settings.hub;
  config.keeps_boards = true;
  config.takes_reports = !settings.shares_data_dir;
  if (config.takes_reports)
    config.chat_kept_days =
        static_cast<std::uint16_t>(settings.keep_chat_for / std::chrono::days{1});
  return config;
}

std::size_t tick_threads_for(const HostSettings& settings) {
  if (settings.tick_threads > 0) return settings.tick_threads;
  return std::clamp(std::thread::hardware_concurrency(), 2U, 17U) - 1;
}

}  // namespace

Result<std::unique_ptr<Server>> Server::start(EventLoop& loop, const HostSettings& settings,
                                              std::function<void()> on_ended) {
  Result<ServerSockets> sockets =
      bind_server_sockets(settings.bind, settings.port, tick_threads_for(settings));
  if (!sockets) return sockets.error();
  Result<OpenedDataFolder> folder = open_data_folder(settings);
  if (!folder) return folder.error();
  return std::unique_ptr<Server>{
      new Server{loop, settings, *std::move(sockets), *std::move(folder), std::move(on_ended)}};
}

Server::Server(EventLoop& loop, HostSettings settings, ServerSockets sockets,
               OpenedDataFolder folder, std::function<void()> on_ended)
    : home_(loop),
      settings_(std::move(settings)),
      lock_(std::move(folder.lock)),
      identity_(folder.identity),
      signer_(folder.signer),
      port_(sockets.port),
      on_ended_(std::move(on_ended)),
      hub_(hub_config(settings_), *this),
      listener_(loop, std::move(sockets.stream), identity_, listener_limits(settings_),
                listener_callbacks()),
      bans_(loop, settings_.data_dir, hub_, std::move(folder.bans)),
      records_(loop, settings_, signer_.public_key(), hub_,
               [this](const EndedMatch& ended) { return leave_ranking_to_centre(ended); }),
      matches_(loop, std::move(sockets.datagrams), settings_.data_dir, match_callbacks()),
      advance_timer_(loop),
      report_timer_(loop) {
  if (!settings_.shares_data_dir)
    conduct_.emplace(loop, settings_.data_dir, hub_, settings_.keep_chat_for);
  if (settings_.answers_searches) beacon_.emplace(loop, settings_.bind, port_);
  upload_checker_.start_in_background();
  advance();
  report();
}

Server::~Server() = default;

void Server::reconfigure(const HostSettings& settings) {
  settings_ = settings;
  hub_.operate().reconfigure(hub_config(settings_));
  listener_.set_limits(listener_limits(settings_));
  if (conduct_) conduct_->keep_chat_for(settings_.keep_chat_for);
  records_.reconfigure(settings_, signer_.public_key());
}

void Server::sign_with(const KeyPair& key) {
  if (key.public_key() == signer_.public_key()) return;
  signer_ = key;
  log_info(fmt::format("new matches are signed with key={}", signer_.public_key().hex()));
  records_.reconfigure(settings_, signer_.public_key());
  take_status();
}

StreamListener::Callbacks Server::listener_callbacks() {
  return {.on_open =
              [this](StreamId id, const StreamPeer& peer) {
                secrets_[{id.value}] = peer.secret;
                hub_.open({id.value}, peer.key, {peer.address, origin_of(peer.address)},
                          home_.now());
              },
          .on_message = [this](StreamId id,
                               ByteView bytes) { hub_.receive({id.value}, bytes, home_.now()); },
          .on_close =
              [this](StreamId id, CloseReason why) {
                // The log is for those who got in, since anyone can connect without end.
                if (hub_.is_welcome({id.value})) {
                  log_info(fmt::format("peer {} is gone: {}", id.value, name_of(why)));
                }
                hub_.close({id.value}, home_.now());
                secrets_.erase({id.value});
              },
          .refusal_for =
              [](const Error& reason) {
                return encode_server_message(Refusal{RefusalScope::connection, reason.message});
              }};
}

MatchRunner::Callbacks Server::match_callbacks() {
  return {.send = [this](PeerId peer, ByteView message) { send(peer, message); },
          .on_ended =
              [this](const EndedMatch& ended) {
                last_match_at_ = home_.now();
                hub_.match_ended(ended.number, ended.outcome,
                                 ended.replay && !ended.outcome.was_abandoned);
                records_.rank(ended);
              }};
}

Origin Server::origin_of(const IpAddress& address) const {
  if (address.is_loopback() && settings_.listener.exempt_loopback) return {};
  return address.subscriber().text();
}

void Server::send(PeerId peer, ByteView message) { listener_.send({peer.value}, message); }
void Server::hang_up(PeerId peer) { listener_.close({peer.value}); }
void Server::note(std::string line) { log_info(line); }

std::uint64_t Server::random_bits() { return random_word(); }

void Server::start_match(MatchPlan plan) {
  matches_.start(std::move(plan), {settings_.referee, signer_});
}

void Server::command(MatchNumber match, RefereeCommand command) {
  const auto* attach = std::get_if<Attach>(&command);
  const LinkSecret secret = attach != nullptr ? secrets_.at(attach->peer) : LinkSecret{};
  matches_.command(match, std::move(command), secret);
}

void Server::check_upload(PeerId from, Bytes packed) {
  upload_checker_.post([this, from, packed = std::move(packed), limits = settings_.hub.uploads] {
    home_.post([this, from, level = tutti::check_upload(packed, limits, check_image_sizes)] {
      hub_.upload_checked(from, level);
    });
  });
}

void Server::look_up(PeerId asker, const PublicKey& key, RecordsQuery query) {
  if (has_centre()) return community_->look_up(asker, key, query);
  records_.look_up(asker, key, query);
}

bool Server::leave_ranking_to_centre(const EndedMatch& ended) {
  if (has_centre()) community_->fetch_ranks(ended.id, ended.outcome.players);
  return has_centre();
}

Status Server::answer(PeerId asker, const PeerAddress& from, const CentreQuestion& question) {
  if (community_ == nullptr) return Error{"this game belongs to no community"};
  const Result<std::vector<Bytes>> messages = community_->answer(question, from);
  if (!messages) return messages.error();
  for (const Bytes& message : *messages) send(asker, message);
  return Ok{};
}

}  // namespace tutti
