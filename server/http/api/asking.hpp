#pragma once

#include "server/http/api/api.hpp"
#include "server/http/transport/json_reply.hpp"
#include "server/records/conduct_json.hpp"
#include "server/records/records.hpp"

// What the answers share. Whatever cannot give what is asked throws a Refused, which the route
// catches, so that an answer reads as its happy path.
namespace tutti {

inline constexpr int kMaxApiPageSize = 200;

struct Refused {
  HttpStatus status = HttpStatus::bad_request;
  std::string sentence;
};

// Logs the cause, which may name paths, and keeps it from the client.
[[nodiscard]] Refused storage_failure(const Error& error);

template <class T>
T stored(Result<T> result) {
  if (!result) throw storage_failure(result.error());
  return *std::move(result);
}

template <class T>
T existing(std::optional<T> thing, std::string_view what) {
  if (!thing) throw Refused{HttpStatus::not_found, "There is no such " + std::string{what} + "."};
  return *std::move(thing);
}

template <class SomeId>
SomeId asked_id(const WebRequest& request, const std::string& name) {
  if (const std::optional<SomeId> id = SomeId::parse(request.parameter(name))) return *id;
  const std::string digits = std::to_string(2 * SomeId{}.bytes.size());
  throw Refused{HttpStatus::bad_request, "'" + name + "' must be " + digits + " hex digits."};
}

// One of a limited number of turns at some work.
class Turn {
 public:
  explicit Turn(Quota& turns);

 private:
  Quota::Share share_;
};

// A turn, and a connection to the records for as long as it lasts.
struct RecordsVisit {
  RecordsVisit(const ApiContext& context, Quota& turns);
  explicit RecordsVisit(ApiContext& context) : RecordsVisit(context, context.queries) {}

  Turn turn;
  Store store;
};

// A moderator's turn at the records. It refuses a request that has no good token or session.
struct ModeratorVisit : RecordsVisit {
  ModeratorVisit(ApiContext& context, const WebRequest& request)
      : ModeratorVisit(context, request, context.moderations) {}
  ModeratorVisit(ApiContext& context, const WebRequest& request, Quota& turns);

  Moderator moderator;

 private:
  ModeratorVisit(ApiContext& context, const WebRequest& request, Quota& turns,
                 const std::string& secret);
};

// Behind a proxy, it is whom the proxy names.
[[nodiscard]] IpAddress caller_of(const ApiContext& context, const WebRequest& request);
// Refuses a request that bears none, or whose address has guessed too often.
[[nodiscard]] std::string borne_secret(ApiContext& context, const WebRequest& request);
// Counts the guess.
[[nodiscard]] Refused wrong_secret(ApiContext& context, const WebRequest& request,
                                   std::string_view secret);

// A mistyped filter would otherwise give an answer that looks right.
void refuse_other_parameters(const WebRequest& request,
                             std::initializer_list<std::string_view> known);
[[nodiscard]] PublicKey asked_player(Store& store, const WebRequest& request, Audience audience);

// The `after`, `offset` and `limit` of a request.
class AskedPage {
 public:
  explicit AskedPage(const WebRequest& request);

  // One longer than was asked for, which tells whether more follow.
  [[nodiscard]] PageRange range() const { return {offset_, limit_ + 1, after_}; }

  template <class T>
  [[nodiscard]] std::span<const T> cut_from(const std::vector<T>& all) const {
    const std::span<const T> rest =
        std::span{all}.subspan(std::min<std::size_t>(offset_, all.size()));
    return rest.first(std::min<std::size_t>(range().limit, rest.size()));
  }

  // `into` with the page under `name`, "has_more", and the cursor "next". `items` are those of
  // range().
  template <class Items, class Describe>
  [[nodiscard]] WebReply reply(const char* name, const Items& items, Describe describe,
                               WebJson into = WebJson::object()) const {
    WebJson list = WebJson::array();
    for (const auto& item : items) {
      if (std::ssize(list) < limit_) list.push_back(describe(item));
    }
    into[name] = std::move(list);
    into["has_more"] = std::ssize(items) > limit_;
    into["next"] = std::ssize(items) > limit_ ? WebJson(cursor_of(items[limit_ - 1])) : WebJson{};
    return json_reply(into);
  }

 private:
  static std::string cursor_of(const RoomSnapshot& room) { return room.summary.name; }
  static std::string cursor_of(const Board& board) {
    return std::to_string(board.size) + "." + board.id.hex();
  }
  static std::string cursor_of(const RecordedMatch& match) { return match.id.hex(); }
  static std::string cursor_of(const RunRecord& run) { return run.id.text(); }
  static std::string cursor_of(const Decision& decision) { return std::to_string(decision.number); }
  static std::string cursor_of(const KeptReport& kept) { return std::to_string(kept.number); }

  std::string after_;
  int offset_;
  int limit_;
};

[[nodiscard]] WebJson public_run_json(const RunRecord& run);
// Without the seed.
[[nodiscard]] WebJson public_rules_json(const MatchOptions& options);

}  // namespace tutti
