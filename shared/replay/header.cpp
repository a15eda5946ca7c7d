#include "shared/replay/header.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/replay/detail/stored_table.hpp"

namespace tutti {
namespace {

constexpr std::int64_t kNoPractice = -1;

Error bad_header(std::string_view why) {
  return {fmt::format("the match's header is damaged: {}", why)};
}

template <class AnyId>
bool read_id(const flatbuffers::Vector<std::uint8_t>& stored, AnyId& id) {
  const std::optional<AnyId> read = AnyId::from_bytes({stored.data(), stored.size()});
  id = read.value_or(AnyId{});
  return read.has_value();
}

bool read_text(const flatbuffers::String& stored, std::size_t max_bytes, std::string& text) {
  const std::string_view raw{stored.c_str(), stored.size()};
  if (raw.size() > max_bytes || !is_utf8(raw)) return false;
  text = printable(raw, max_bytes);
  return true;
}

Status read_players(const flatbuffers::Vector<flatbuffers::Offset<stored::Player>>& stored,
                    std::vector<PlayerInfo>& players) {
  if (stored.size() < 1 || stored.size() > kMaxPlayers) {
    return bad_header(
        fmt::format("a match has 1 to {} players, not {}", kMaxPlayers, stored.size()));
  }
  for (const stored::Player* entry : stored) {
    PlayerInfo& player = players.emplace_back(PlayerInfo{.bot = entry->bot() != 0});
    if (!read_id(*entry->key(), player.key)) return bad_header("a player's key has the wrong size");
    if (!read_text(*entry->name(), kMaxNameBytes, player.name)) {
      return bad_header("a player's name is too long or not UTF-8");
    }
  }
  return Ok{};
}

}  // namespace

Bytes encode_header(const MatchHeader& header) {
  flatbuffers::FlatBufferBuilder builder;
  const auto add_id = [&](const auto& id) {
    return builder.CreateVector(id.bytes.data(), id.bytes.size());
  };
  std::vector<flatbuffers::Offset<stored::Player>> players;
  for (const PlayerInfo& player : header.players) {
    const auto name = builder.CreateString(printable(player.name, kMaxNameBytes));
    players.push_back(stored::CreatePlayer(builder, name, add_id(player.key), player.bot ? 1 : 0));
  }
  // One by one, since compilers evaluate arguments in different orders.
  const auto id = add_id(header.id);
  const auto level = add_id(header.level);
  const auto title = builder.CreateString(printable(header.level_title, kMaxTitleBytes));
  const MatchOptions& options = header.options;
  const RankingTerms& ranking = header.ranking;
  builder.Finish(stored::CreateHeader(
      builder, header.rules_version(), id, level, title, static_cast<std::uint8_t>(options.mode),
      options.lives, options.speed, options.seed.value,
      static_cast<std::uint8_t>(header.seed_source), header.started_at,
      builder.CreateVector(players), ranking.is_private ? 1 : 0,
      static_cast<std::uint8_t>(ranking.new_board), ranking.team_counts_keys ? 1 : 0,
      options.practice_from ? options.practice_from->units : kNoPractice));
  return finished_bytes(builder);
}

Result<MatchHeader> decode_header(ByteView bytes) {
  const StoredTable<stored::Header> stored{bytes};
  if (!stored) return bad_header("it is not a sound FlatBuffer");
  if (stored->rules_version() > kRulesVersion) {
    return Error{fmt::format("the match follows rules version {}, and this program knows none "
                             "above {}: update it",
                             stored->rules_version(), kRulesVersion),
                 ErrorKind::unsupported};
  }
  MatchHeader header{.options = {static_cast<Mode>(stored->mode()),
                                 stored->lives(),
                                 stored->speed(),
                                 {stored->seed()}},
                     .seed_source = static_cast<SeedSource>(stored->seed_source()),
                     .started_at = stored->started_at(),
                     .ranking = {.is_private = stored->is_private() != 0,
                                 .new_board = static_cast<NewBoard>(stored->new_board()),
                                 .team_counts_keys = stored->team_counts_keys() != 0}};
  if (stored->practice_from() != kNoPractice)
    header.options.practice_from = LevelTime{stored->practice_from()};
  if (!read_id(*stored->id(), header.id) || !read_id(*stored->level(), header.level)) {
    return bad_header("an id has the wrong size");
  }
  if (!read_text(*stored->level_title(), kMaxTitleBytes, header.level_title)) {
    return bad_header("the level's title is too long or not UTF-8");
  }
  if (const Status valid = check_options(header.options); !valid)
    return bad_header(valid.error().message);
  if (stored->rules_version() < header.rules_version()) {
    return bad_header(fmt::format("rules version {} lacks its options", stored->rules_version()));
  }
  if (header.options.seed == Seed{}) return bad_header("it has no seed");
  if (header.seed_source > SeedSource::chosen) return bad_header("the seed's source is unknown");
  if (header.ranking.new_board > NewBoard::never) return bad_header("its terms are unknown");
  if (header.started_at < 0) return bad_header("it starts before 1970");
  if (const Status read = read_players(*stored->players(), header.players); !read)
    return read.error();
  return header;
}

}  // namespace tutti
