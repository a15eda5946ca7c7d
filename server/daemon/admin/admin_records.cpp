#include <fmt/chrono.h>

#include "server/daemon/admin/admin_request.hpp"
#include "server/host/server_keys.hpp"
#include "server/records/disk_reserve.hpp"
#include "server/records/moderation.hpp"
#include "shared/core/text.hpp"

// The commands that need the database.
namespace tutti {
namespace {

std::string utc_text(UnixTime time) {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(time));
}

AdminJson decision_as_json(const Decision& decision) {
  return {{"decision", decision.number > 0 ? AdminJson(decision.number) : AdminJson()},
          {"target", decision.subject},
          {"since", utc_text(decision.author.at)},
          {"until", decision.until ? AdminJson(utc_text(*decision.until)) : AdminJson()},
          {"by", decision.author.who},
          {"reason", decision.author.reason}};
}

std::string decision_in_words(std::string_view verb, const Decision& made) {
  return fmt::format("{} {}{}", verb, made.subject,
                     made.until ? " until " + utc_text(*made.until) : "");
}

// The texts are checked here, because a ban takes effect even if the database never sees it.
Result<Author> author_from(std::string_view who, std::string_view reason) {
  if (reason.size() > kMaxReasonBytes) {
    return Error{fmt::format("a decision needs a reason of 1 to {} bytes", kMaxReasonBytes)};
  }
  const auto tidied = [](std::string_view text, std::size_t max_bytes, std::string_view if_empty) {
    return printable(trimmed(text).empty() ? if_empty : trimmed(text), max_bytes);
  };
  return Author{tidied(who, kMaxModeratorBytes, "admin"),
                tidied(reason, kMaxReasonBytes, "no reason given")};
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

void AdminCommands::with_ban_target(const Request& request,
                                    std::function<void(const BanTarget&)> act) {
  Result<TargetQuery> query = target_query(request);
  if (!query) return request.refuse(query.error());
  const KnownBans& bans = server_.bans().known();
  for (const std::vector<Decision>* list : {&bans.recorded, &bans.pending}) {
    for (const Decision& made : *list) {
      if (const auto key = PublicKey::parse(made.subject)) query->known_keys.push_back(*key);
    }
  }
  const auto consult = [asked = *query](Store& store) -> Result<TargetQuery> {
    TargetQuery fuller = asked;
    if (const Status read = fuller.consult(store); !read) return read.error();
    return fuller;
  };
  // Bans must work while the database does not.
  decisions_.ask(
      consult, [request, act = std::move(act), asked = *query](const Result<TargetQuery>& fuller) {
        const Result<BanTarget> target = find_ban_target(fuller ? *fuller : asked);
        if (!target) return request.refuse(target.error());
        act(*target);
      });
}

void AdminCommands::add_ban(const Request& request) {
  const Result<Author> author = author_from(request.text("who"), request.text("reason"));
  if (!author) return request.refuse(author.error());
  std::optional<UnixTime> until;
  if (const std::optional<std::int64_t> seconds = parse_whole(request.text("seconds"))) {
    constexpr std::int64_t kMillionDays = 86'400'000'000;  // The most that `--for` takes.
    until = author->at + std::clamp<std::int64_t>(*seconds, 1, kMillionDays);
  }
  const auto answer = [request](const Result<BanWatch::Banned>& banned) {
    if (!banned) return request.refuse(banned.error());
    AdminJson details = decision_as_json(banned->ban);
    if (!banned->why_pending.empty()) {
      details["warnings"].push_back("it holds, and enters the audit log once the database works: " +
                                    banned->why_pending);
    }
    request.confirm(decision_in_words("banned", banned->ban), details);
  };
  with_ban_target(request, [this, until, by = *author, answer](const BanTarget& target) {
    server_.bans().add(target, until, by, answer);
  });
}

void AdminCommands::lift_ban(const Request& request) {
  const Result<Author> author = author_from(request.text("who"), request.text("reason"));
  if (!author) return request.refuse(author.error());
  with_ban_target(request, [this, request, by = *author](const BanTarget& target) {
    server_.bans().lift(target, by, [request](const Result<Decision>& lifted) {
      if (!lifted) return request.refuse(lifted.error());
      request.confirm(decision_in_words("unbanned", *lifted), decision_as_json(*lifted));
    });
  });
}

template <class Work>
void AdminCommands::decide_trust(const Request& request, std::string_view verb, Work work) {
  const Result<Author> author = author_from(request.text("who"), request.text("reason"));
  if (!author) return request.refuse(author.error());
  const Result<PublicKey> key = whole_key(request.text("target"));
  if (!key) return request.refuse(key.error());
  decisions_.ask(
      [work, key = *key, by = *author](Store& store) {
        return with_reserve(store.data_dir(), [&] { return work(store, key, by); });
      },
      [request, verb](const Result<Decision>& made) {
        if (!made) return request.refuse(made.error());
        request.confirm(decision_in_words(verb, *made), decision_as_json(*made));
      });
}

void AdminCommands::trust(const Request& request) { decide_trust(request, "trusted", &trust_key); }

void AdminCommands::withdraw(const Request& request) {
  decide_trust(request, "withdrew", &withdraw_key);
}

void AdminCommands::show_bans(const Request& request) {
  decisions_.ask([](Store& store) { return bans_in_force(store, unix_now()); },
                 [this, request](const Result<std::vector<Decision>>& stored) {
                   const KnownBans& known = server_.bans().known();
                   AdminJson bans = AdminJson::array();
                   for (const auto* list : {&known.pending, stored ? &*stored : &known.recorded,
                                            &known.of_community}) {
                     for (const Decision& made : *list) {
                       if (!made.until || *made.until > unix_now())
                         bans.push_back(decision_as_json(made));
                     }
                   }
                   request.answer({{"bans", bans}});
                 });
}

void AdminCommands::show_keys(const Request& request) {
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

void AdminCommands::rotate_key(const Request& request) {
  if (const std::filesystem::path& file = server_.settings().signing_key_file; !file.empty()) {
    return request.refuse(
        {fmt::format("the key comes from {}: replace that file, and reload", file.string())});
  }
  const PublicKey former = server_.status()->signing_key;
  decisions_.ask(
      [former](Store& store) {
        return with_reserve(store.data_dir(), [&] { return replace_signing_key(store, former); });
      },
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

}  // namespace tutti
