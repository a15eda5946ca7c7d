#include "shared/replay/log_to_replay.hpp"

#include <map>

#include "shared/core/overloaded.hpp"
#include "shared/replay/detail/log_order.hpp"
#include "shared/replay/log_codec.hpp"
#include "shared/replay/replay_writer.hpp"

namespace tutti {

Bytes replay_of_log(const MatchHeader& header, ByteView log,
                    const std::optional<MatchResult>& result) {
  ReplayWriter writer{header};
  std::map<Tick, TickEntries> unsealed;
  Tick written;
  std::optional<Hashes> last_hashes;
  const auto write_until = [&](const Seal& seal) {
    for (; written < seal.end; ++written) {
      const auto known = unsealed.extract(written);
      TickEntries entries = known ? std::move(known.mapped()) : TickEntries{};
      entries.tick = written;
      last_hashes = entries.hashes;
      writer.add(entries);
    }
  };
  const Overloaded sort_in{
      [&](const InputChange& change) { unsealed[change.tick].changes.push_back(change); },
      [&](const RosterRecord& roster) { unsealed[roster.tick].roster.push_back(roster); },
      [&](const HashRecord& taken) { unsealed[taken.tick].hashes = taken.hashes; }, write_until};

  LogDecoder decoder;
  LogOrder order{header};
  while (true) {
    const Result<std::optional<LogRecord>> record = decoder.decode(log);
    if (!record || !*record || !order.admit(**record)) break;
    std::visit(sort_in, **record);
  }
  if (result && result->ticks == written && last_hashes &&
      last_hashes->state == result->final_hash) {
    writer.finish(*result, nullptr);
  }
  return writer.take_bytes();
}

}  // namespace tutti
