#include "protocol/session/client_replay.hpp"

#include "shared/replay/replay_writer.hpp"

namespace tutti {

Bytes replay_of(const JoinedMatch& match) {
  Playback playback{match.header(), match.level().baked};
  ReplayWriter writer{match.header()};
  LogDecoder decoder;
  for (ByteView log = match.log(); !playback.match().finished;) {
    const Result<bool> can_step = decoder.feed(log, playback);
    if (!can_step || !*can_step) break;
    // The file keeps the server's hashes, so that it stays true even if this client went astray.
    const TickEntries* stored = playback.upcoming(playback.match().tick);
    writer.add(stored != nullptr ? *stored : TickEntries{playback.match().tick});
    playback.step();
  }
  const MatchEnd* end = match.end();
  if (end != nullptr && end->result.ticks == playback.match().tick)
    writer.finish(end->result, nullptr);
  return writer.take_bytes();
}

}  // namespace tutti
