#include "protocol/session/lobby/uploads.hpp"

#include <fmt/format.h>

namespace tutti {
namespace {

constexpr Duration kUploadPatience = std::chrono::minutes{5};

}  // namespace

std::size_t Uploads::uploads_held() const {
  return uploads_being_checked_ +
         std::ranges::count_if(peers_.all(),
                               [](const auto& entry) { return entry.second.upload.has_value(); }) +
         std::ranges::count_if(rooms_.all(),
                               [](const auto& entry) { return entry.second.holds_upload(); });
}

Status Uploads::handle(Peer& peer, OfferLevel& offer, Instant now) {
  const UploadLimits& limits = context_.config.uploads;
  if (peer.room == nullptr) return not_in_a_room();
  if (limits.max_bytes == 0) return Error{"this server takes no uploads"};
  if (Status allowed = peer.room->may_configure(peer.id); !allowed) return allowed;
  peer.upload.reset();
  if (!peer.joins.take(now, Hub::kJoinRate.burst / 2)) {
    return context_.refusal(RefusalCause::upload_limit, "too many uploads; wait a moment");
  }
  if (uploads_held() - (peer.room->holds_upload() ? 1 : 0) >= limits.max_held) {
    return context_.refusal(
        RefusalCause::upload_limit,
        fmt::format("the server holds its limit of {} uploaded levels", limits.max_held));
  }
  peer.upload.emplace(offer.level, true, limits.max_bytes);
  peer.upload_deadline = now + kUploadPatience;
  uploaders_.insert(peer.id);
  return Ok{};
}

void Uploads::advance_to(Instant now) {
  std::erase_if(uploaders_, [&](PeerId id) {
    const Peer* peer = peers_.find(id);
    return peer == nullptr || !peer->upload;
  });
  for (const PeerId id : uploaders_) advance_upload(*peers_.find(id), now);
}

void Uploads::advance_upload(Peer& peer, Instant now) {
  if (now > peer.upload_deadline) {
    peer.upload.reset();
    return peers_.refuse(peer.id, RefusalScope::request, "the upload took over five minutes");
  }
  while (const std::optional<WantChunk> want = peer.upload->next_request(now))
    peers_.send(peer.id, *want);
}

Status Uploads::handle(Peer& peer, LevelChunk& chunk, Instant /*now*/) {
  if (!peer.upload) return Ok{};
  Status taken = peer.upload->receive(chunk);
  if (taken && !peer.upload->is_complete()) return taken;
  if (taken) {
    ++uploads_being_checked_;
    context_.output.check_upload(peer.id, peer.upload->take_bytes());
  }
  peer.upload.reset();
  return taken;
}

void Uploads::upload_checked(PeerId from, Result<std::shared_ptr<const OfferedLevel>> level) {
  --uploads_being_checked_;
  const Peer* peer = peers_.find(from);
  if (peer == nullptr || peer->room == nullptr) return;
  const Status played =
      level ? peer->room->play_upload(from, *std::move(level)) : Status{level.error()};
  if (!played)
    peers_.refuse(from, RefusalScope::request, "the level was refused: " + played.error().message);
}

}  // namespace tutti
