#include "server/records/records.hpp"

#include <fmt/format.h>

#include "shared/core/hash.hpp"
#include "shared/core/lines.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

struct StatusWords {
  std::string_view name;
  std::string_view text;
};

constexpr std::array<StatusWords, 12> kStatusWords{{
    {"ranked", "ranked"},
    {"joined-late", "joined late"},
    {"too-many-filled-ticks", "too many inputs arrived late"},
    {"bot-teammates", "played in a team with bots"},
    {"struck", "struck by a moderator"},
    {"player-banned", "the player is banned"},
    {"witness-withdrawn", "its server is no longer trusted"},
    {"replay-removed", "its replay is gone"},
    {"not-best", "not a personal best"},
    {"private", "the match is private"},
    {"purged", "purged by a moderator"},
    {"no-board", "uploads, chosen seeds and early ends open no leaderboard"},
}};

}  // namespace

BoardId BoardTerms::id() const {
  const std::string terms =
      fmt::format("{} {} {} {} {} {} {} {}", level.hex(), rules_version, mode_name(options.mode),
                  options.lives, options.speed, options.seed.value, team_size, bots);
  const Digest digest = sha256(bytes_of(terms));
  return *BoardId::from_bytes(ByteView{digest.bytes}.first(sizeof(BoardId)));
}

std::string BoardTerms::text() const {
  std::string text{mode_name(options.mode)};
  if (team_size > 0) text += fmt::format(" of {}", team_size);
  text += options.lives == 0   ? ", zen"
          : options.lives == 1 ? ", 1 life"
                               : fmt::format(", {} lives", options.lives);
  if (options.speed != MatchOptions{}.speed) text += fmt::format(", {}x", options.speed / 100.0);
  if (options.seed != Seed{}) text += fmt::format(", seed {}", options.seed.value);
  if (rules_version != rules_version_of(options)) text += fmt::format(", rules {}", rules_version);
  if (bots) text += ", bots";
  return text;
}

std::string RunId::text() const { return fmt::format("{}:{}", match.hex(), slot.index); }

std::optional<RunId> RunId::parse(std::string_view text) {
  const std::optional<MatchId> match = MatchId::parse(take_until(':', text));
  const std::int64_t slot = parse_whole(text).value_or(-1);
  if (!match || slot < 0 || slot >= kMaxPlayers) return std::nullopt;
  return RunId{*match, {static_cast<std::uint16_t>(slot)}};
}

std::optional<RunId> RunFlag::other_run() const {
  return RunId::parse(std::string_view{detail}.substr(detail.rfind(' ') + 1));
}

std::string_view status_name(RunStatus status) {
  return kStatusWords.at(static_cast<std::size_t>(status)).name;
}

std::string_view status_text(RunStatus status) {
  return kStatusWords.at(static_cast<std::size_t>(status)).text;
}

}  // namespace tutti
