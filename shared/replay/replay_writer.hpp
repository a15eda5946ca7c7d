#pragma once

#include "shared/core/key_pair.hpp"
#include "shared/replay/log_record.hpp"
#include "shared/replay/match_result.hpp"

namespace tutti {

inline constexpr std::string_view kReplayExtension = ".tuttireplay";

// Makes a replay file's bytes while its match runs. Whatever has been taken so far is a readable
// prefix, so a killed server loses only the last seconds.
class ReplayWriter {
 public:
  explicit ReplayWriter(const MatchHeader& header);
  ReplayWriter(ReplayWriter&&) noexcept;
  ReplayWriter& operator=(ReplayWriter&&) noexcept;
  ~ReplayWriter();

  // Every tick, in order, as Playback::step gives it.
  void add(const TickEntries& entries);
  // `signer` is null where no server saw the inputs arrive.
  void finish(const MatchResult& result, const KeyPair* signer);

  // The bytes that are ready to be appended to the file; often none.
  [[nodiscard]] Bytes take_bytes();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace tutti
