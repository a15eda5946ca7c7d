#include "server/host/startup.hpp"

#include <fmt/format.h>

#include "server/host/log.hpp"
#include "server/host/server_keys.hpp"
#include "server/records/audit_preview.hpp"
#include "server/records/decision_file.hpp"
#include "server/records/disk_reserve.hpp"
#include "server/records/pending_bans.hpp"

namespace tutti {
namespace {

Error missing_bans(const Error& why) {
  return {"the server does not start without its bans: " + why.message, ErrorKind::usage};
}

// Whether it holds a file that only a server that has run there leaves behind.
bool has_been_served_from(const std::filesystem::path& data_dir) {
  std::error_code fault;
  const bool has_replays = !std::filesystem::is_empty(data_dir / "replays", fault) && !fault;
  return has_replays || std::filesystem::exists(data_dir / kReserveFile, fault);
}

Status check_bans_are_whole(AuditPreview& preview) {
  if (!preview.whole) return preview.whole;
  const std::filesystem::path& data_dir = preview.store.data_dir();
  const Result<std::vector<Decision>> latest = audit_log(preview.store, {}, {.limit = 1});
  if (!latest) return latest.error();
  if (!preview.has_database && latest->empty() && has_been_served_from(data_dir)) {
    return Error{fmt::format(
        "{} has been used, but {} and {} are both missing or empty; put either back from a backup, "
        "or run `tuttictl rebuild` to go on with no bans",
        data_dir.string(), kDatabaseFile, kDecisionFile)};
  }
  const Result<std::vector<Decision>> pending = read_pending_bans(data_dir);
  if (!pending) return pending.error();
  return Ok{};
}

Result<std::vector<Decision>> read_community_bans(const HostSettings& settings) {
  if (settings.publish_url.empty()) return std::vector<Decision>{};
  return read_pending_bans(settings.data_dir, kCommunityBansFile);
}

// A moderator may trust and ban keys before the first start, so not every decision is history.
Status check_identity_is_kept(const HostSettings& settings, Store& decisions) {
  if (has_identity(settings)) return Ok{};
  const Result<std::vector<WitnessKey>> keys = witness_keys(decisions);
  if (!keys) return keys.error();
  const bool has_trusted_itself = std::ranges::any_of(
      *keys, [](const WitnessKey& key) { return key.decision.author.who == "server"; });
  if (!has_trusted_itself && !has_been_served_from(settings.data_dir)) return Ok{};
  return Error{fmt::format(
      "{} has history but no {}, and players who know this server refuse any other key; put the "
      "file back, name it in identity_key_file, or run `tuttictl new-identity` to accept a new one",
      settings.data_dir.string(), kIdentityKeyFile)};
}

Status find_fault_before_serving(const HostSettings& settings) {
  if (Status usable = check_data_folder(settings.data_dir); !usable) return usable;
  Result<AuditPreview> preview = preview_audit_log(settings.data_dir);
  if (!preview) return preview.error();
  if (const Status whole = check_bans_are_whole(*preview); !whole) {
    return missing_bans(whole.error());
  }
  if (const auto copied = read_community_bans(settings); !copied)
    return missing_bans(copied.error());
  if (Status kept = check_identity_is_kept(settings, preview->store); !kept) return kept;
  return check_key_files(settings);
}

// A key file that cannot be read is left as it is, since it may yet be mended.
KeyPair key_or_stand_in(const Result<KeyPair>& loaded, const KeyPair& stand_in) {
  if (loaded) return *loaded;
  log_warning(loaded.error().message + "; another key is used for now");
  return stand_in;
}

OpenedDataFolder open_folder_of_game(const HostSettings& settings) {
  const KeyPair identity = key_or_stand_in(load_identity(settings), KeyPair::generate());
  return {std::nullopt, identity, key_or_stand_in(load_signing_key(settings, identity), identity),
          salvage_bans(settings.data_dir)};
}

}  // namespace

Status check_before_serving(const HostSettings& settings) {
  const Status sound = find_fault_before_serving(settings);
  // This kind's exit status tells systemd that trying again mends nothing.
  return sound ? sound : Error{sound.error().message, ErrorKind::usage};
}

Result<OpenedDataFolder> open_data_folder(const HostSettings& settings) {
  if (settings.shares_data_dir) return open_folder_of_game(settings);
  if (const Status sound = check_before_serving(settings); !sound) return sound.error();
  Result<FolderLock> lock = lock_data_folder(settings.data_dir);
  if (!lock) return lock.error();
  const Result<KeyPair> identity = load_identity(settings);
  if (!identity) return identity.error();
  const Result<KeyPair> signer = load_signing_key(settings, *identity);
  if (!signer) return signer.error();
  Result<KnownBans> bans = load_bans(settings.data_dir);
  if (!bans) return missing_bans(bans.error());
  Result<std::vector<Decision>> copied = read_community_bans(settings);
  if (!copied) return missing_bans(copied.error());
  bans->of_community = *std::move(copied);
  fill_reserve(settings.data_dir);
  return OpenedDataFolder{*std::move(lock), *identity, *signer, *std::move(bans)};
}

}  // namespace tutti
