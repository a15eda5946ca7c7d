#include <fmt/chrono.h>

#include "server/hosting/admin_request.hpp"
#include "server/hosting/server_keys.hpp"
#include "server/store/backup.hpp"
#include "server/store/moderation.hpp"
#include "shared/core/text.hpp"

// The commands that need the database.
namespace tutti {
namespace {

std::string utc_text(UnixTime time) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(time));
}

AdminJson decision_as_json(const Decision& decision) {
  return {{"decision", decision.number},
          {"target", decision.subject},
          {"since", utc_text(decision.author.at)},
          {"until", decision.until ? AdminJson(utc_text(*decision.until)) : AdminJson()},
          {"by", decision.author.who},
          {"reason", decision.author.reason}};
}

Result<PublicKey> whole_key(std::string_view text) {
  if (const std::optional<PublicKey> key = PublicKey::parse(text)) return *key;
  return Error{fmt::format("'{}' is not a key of 64 hex digits", printable(text))};
}

// The database goes first: a crash between the two leaves a trusted key that nobody holds.
Result<KeyPair> replace_signing_key(Store& store, const PublicKey& former) {
  const KeyPair fresh = KeyPair::generate();
  if (const Status adopted = adopt_own_key(store, fresh.public_key()); !adopted) {
    return adopted.error();
  }
  const Status saved = save_signing_key(store.data_dir(), fresh);
  if (saved) return fresh;
  (void)adopt_own_key(store, former);  // The next start does it too.
  return saved.error();
}

}  // namespace

template <class Work>
void AdminDesk::decide(const Request& request, std::string_view verb, Work work) {
  const std::string reason = request.text("reason");
  const Author author{request.text("who"), reason.empty() ? "no reason given" : reason};
  decisions_.ask([work, author, target = request.text("target")](
                     Store& store) -> Result<Decision> { return work(store, target, author); },
                 [this, request, verb](const Result<Decision>& decision) {
                   if (!decision) return request.refuse(decision.error());
                   server_.bans().refresh([request, verb, made = *decision] {
                     const std::string until = made.until ? " until " + utc_text(*made.until) : "";
                     request.confirm(fmt::format("{} {}{}", verb, made.subject, until),
                                     decision_as_json(made));
                   });
                 });
}

void AdminDesk::add_ban(const Request& request) {
  std::optional<UnixTime> until;
  if (const std::optional<std::int64_t> seconds = parse_whole(request.text("seconds"))) {
    constexpr std::int64_t kMillionDays = 86'400'000'000;  // The most that `--for` takes.
    until = unix_now() + std::clamp<std::int64_t>(*seconds, 1, kMillionDays);
  }
  const Result<PlayerSnapshot> present =
      server_.hub().find_player(request.text("target"), steady_now());
  // Names come last, so that nobody draws a ban away by being named after a key or an address.
  decide(
      request, "banned",
      [until, present](Store& store, std::string_view text, const Author& by) -> Result<Decision> {
        const Result<BanTarget> target = resolve_ban_target(store, text);
        if (target) return ban(store, *target, until, by);
        if (present) return ban(store, present->player.key, until, by);
        return Error{present.error().message + ", and " + target.error().message};
      });
}

void AdminDesk::lift_ban(const Request& request) {
  decide(request, "unbanned",
         [](Store& store, std::string_view text, const Author& by) -> Result<Decision> {
           const Result<BanTarget> target = resolve_ban_target(store, text);
           return target ? unban(store, *target, by) : target.error();
         });
}

void AdminDesk::trust(const Request& request) {
  decide(request, "trusted",
         [](Store& store, std::string_view text, const Author& by) -> Result<Decision> {
           const Result<PublicKey> key = whole_key(text);
           return key ? trust_key(store, *key, by) : key.error();
         });
}

void AdminDesk::withdraw(const Request& request) {
  decide(request, "withdrew",
         [](Store& store, std::string_view text, const Author& by) -> Result<Decision> {
           const Result<PublicKey> key = whole_key(text);
           return key ? withdraw_key(store, *key, by) : key.error();
         });
}

void AdminDesk::show_bans(const Request& request) {
  decisions_.ask([](Store& store) { return bans_in_force(store, unix_now()); },
                 [request](const Result<std::vector<Decision>>& decisions) {
                   if (!decisions) return request.refuse(decisions.error());
                   AdminJson bans = AdminJson::array();
                   for (const Decision& made : *decisions) bans.push_back(decision_as_json(made));
                   request.answer({{"bans", bans}});
                 });
}

void AdminDesk::show_keys(const Request& request) {
  decisions_.ask([](Store& store) { return witness_keys(store); },
                 [request](const Result<std::vector<WitnessKey>>& witnesses) {
                   if (!witnesses) return request.refuse(witnesses.error());
                   AdminJson keys = AdminJson::array();
                   for (const WitnessKey& witness : *witnesses) {
                     keys.push_back({{"witness", witness.key.hex()},
                                     {"trusted", witness.trusted},
                                     {"signs_here", witness.is_own},
                                     {"matches", witness.matches},
                                     {"reason", witness.decision.author.reason}});
                   }
                   request.answer({{"keys", keys}});
                 });
}

void AdminDesk::rotate_key(const Request& request) {
  if (const std::filesystem::path& file = server_.settings().signing_key_file; !file.empty()) {
    return request.refuse(
        {fmt::format("the key comes from {}: replace that file, and reload", file.string())});
  }
  const PublicKey former = server_.status()->signing_key;
  decisions_.ask([former](Store& store) { return replace_signing_key(store, former); },
                 [this, request, former](const Result<KeyPair>& fresh) {
                   if (!fresh) return request.refuse(fresh.error());
                   server_.sign_with(*fresh);
                   const std::string key = fresh->public_key().hex();
                   request.confirm(fmt::format("the signing key is now {}; {} stays trusted until "
                                               "it is withdrawn",
                                               key, former.hex()),
                                   {{"key", key}, {"former_key", former.hex()}});
                 });
}

void AdminDesk::backup(const Request& request) {
  const std::filesystem::path folder = request.text("target");
  if (!folder.is_absolute()) return request.refuse({"a backup needs an absolute path"});
  if (backups_.waiting() > 0) return request.refuse({"another backup is being made"});
  backups_.ask([folder](Store& store) { return back_up(store, folder); },
               [request, folder](const Result<BackupReport>& made) {
                 if (!made) return request.refuse(made.error());
                 request.confirm(
                     fmt::format("backed up {} files of {} to {}", made->files,
                                 byte_size(made->bytes), folder.string()),
                     {{"folder", folder.string()}, {"files", made->files}, {"bytes", made->bytes}});
               });
}

}  // namespace tutti
