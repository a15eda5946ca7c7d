#include "server/daemon/admin/admin_target.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/records/key_search.hpp"
#include "server/records/pending_bans.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

constexpr std::size_t kDigitsOfAPresentKey = 4;
constexpr std::size_t kDigitsOfAKnownKey = 8;
constexpr std::size_t kReadingsShown = 8;

bool is_key_prefix(std::string_view text, std::size_t fewest_digits) {
  return text.size() >= fewest_digits && text.find_first_not_of("0123456789abcdef") == text.npos;
}

bool is_lookalike(std::string_view name) {
  return is_key_prefix(name, kDigitsOfAPresentKey) || AddressRange::parse(name);
}

bool may_be(const TargetQuery& query, TargetKind kind) {
  return query.kind == TargetKind::any || query.kind == kind;
}

// Each subject that the text may mean, with the words that tell it from the others.
using Readings = std::map<std::string, std::string>;

void add_key_reading(Readings& readings, const PublicKey& key, std::string_view what) {
  readings.try_emplace(key.hex(), fmt::format("{} {}", what, key.hex()));
}

Readings present_readings(const TargetQuery& query) {
  const bool may_be_key =
      may_be(query, TargetKind::key) && is_key_prefix(query.text, kDigitsOfAPresentKey);
  Readings readings;
  for (const PlayerSnapshot& present : query.present) {
    const PlayerInfo& player = present.player;
    if (may_be_key && player.key.hex().starts_with(query.text)) {
      add_key_reading(readings, player.key, "the key");
    } else if (may_be(query, TargetKind::name) && player.name == query.text) {
      add_key_reading(readings, player.key, "the name of");
    }
  }
  return readings;
}

void add_absent_readings(const TargetQuery& query, Readings& readings) {
  const Result<AddressRange> range = AddressRange::parse(query.text);
  if (range && may_be(query, TargetKind::address)) {
    readings.emplace(range->text(), "the address " + range->text());
  }
  if (!may_be(query, TargetKind::key)) return;
  if (const auto whole = PublicKey::parse(query.text)) add_key_reading(readings, *whole, "the key");
  if (!is_key_prefix(query.text, kDigitsOfAKnownKey)) return;
  for (const PublicKey& key : query.known_keys) {
    if (key.hex().starts_with(query.text)) add_key_reading(readings, key, "the key");
  }
}

Error nobody_fits(const TargetQuery& query, std::string_view what_else) {
  std::string message = fmt::format("no player here is '{}'{}", printable(query.text), what_else);
  if (!query.former_names.empty()) {
    message += fmt::format("; it was the name of {}", query.former_names.front().hex());
  }
  return {message};
}

// The name of a player who has left is never acted on, but it makes another reading doubtful.
Result<BanTarget> only_reading(const TargetQuery& query, Readings readings) {
  if (query.kind == TargetKind::any) {
    for (const PublicKey& key : query.former_names) {
      add_key_reading(readings, key, "a former name of");
    }
  }
  if (readings.size() == 1) return parse_ban_subject(readings.begin()->first);
  std::vector<std::string> shown;
  for (const auto& [subject, words] : readings) {
    if (shown.size() < kReadingsShown) shown.push_back(words);
  }
  return Error{fmt::format(
      "'{}' is ambiguous: give a whole key, or add --as name, --as key or --as address. It is {}",
      printable(query.text), fmt::join(shown, ", and "))};
}

}  // namespace

Result<TargetKind> parse_target_kind(std::string_view word) {
  constexpr std::array<std::string_view, 4> kWords{"", "name", "key", "address"};
  const auto found = std::ranges::find(kWords, word);
  if (found != kWords.end()) return static_cast<TargetKind>(found - kWords.begin());
  return Error{fmt::format("--as takes name, key or address, not '{}'", printable(word))};
}

Status TargetQuery::consult(Store& store) {
  if (is_key_prefix(text, kDigitsOfAKnownKey) && !PublicKey::parse(text)) {
    const Result<std::vector<PublicKey>> keys = recorded_keys_beginning(store, text);
    if (!keys) return keys.error();
    known_keys.insert(known_keys.end(), keys->begin(), keys->end());
  }
  if (is_lookalike(text) && text.size() <= kMaxNameBytes) {
    const Result<std::vector<PublicKey>> keys = recorded_keys_named(store, text);
    if (!keys) return keys.error();
    former_names.insert(former_names.end(), keys->begin(), keys->end());
  }
  return Ok{};
}

Result<PlayerInfo> find_present_player(const TargetQuery& query) {
  if (query.kind == TargetKind::address) return Error{"a kick takes a name or a key"};
  const Readings readings = present_readings(query);
  if (readings.empty()) return nobody_fits(query, "");
  const Result<BanTarget> only = only_reading(query, readings);
  if (!only) return only.error();
  const auto key_of = [](const PlayerSnapshot& present) { return present.player.key; };
  return std::ranges::find(query.present, std::get<PublicKey>(*only), key_of)->player;
}

Result<BanTarget> find_ban_target(const TargetQuery& query) {
  Readings readings = present_readings(query);
  add_absent_readings(query, readings);
  if (!readings.empty()) return only_reading(query, std::move(readings));
  if (query.kind == TargetKind::address) return AddressRange::parse(query.text).error();
  if (query.kind == TargetKind::name) return nobody_fits(query, "");
  if (query.kind == TargetKind::key) return nobody_fits(query, ", and it is no known key");
  return nobody_fits(query, ", and it is no known key, address or range such as 192.0.2.0/24");
}

void LookalikeNames::note(const std::vector<PlayerSnapshot>& players) {
  for (const PlayerSnapshot& present : players) {
    const PlayerInfo& player = present.player;
    if (!is_lookalike(player.name)) continue;
    if (bearers_.insert_or_assign(player.name, player.key).second) {
      oldest_first_.push_back(player.name);
    }
    if (oldest_first_.size() > kMaxNames) {
      bearers_.erase(oldest_first_.front());
      oldest_first_.pop_front();
    }
  }
}

std::optional<PublicKey> LookalikeNames::bearer_of(const std::string& name) const {
  const auto found = bearers_.find(name);
  return found == bearers_.end() ? std::nullopt : std::optional{found->second};
}

}  // namespace tutti
