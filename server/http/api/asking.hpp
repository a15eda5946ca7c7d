#pragma once

#include "server/http/api/api.hpp"
#include "server/http/transport/json_reply.hpp"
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

// The `offset` and `limit` of a request.
class AskedPage {
 public:
  explicit AskedPage(const WebRequest& request);

  // One longer than was asked for, which tells whether more follow.
  [[nodiscard]] PageRange range() const { return {offset_, limit_ + 1}; }

  template <class T>
  [[nodiscard]] std::span<const T> cut_from(const std::vector<T>& all) const {
    const std::span<const T> rest =
        std::span{all}.subspan(std::min<std::size_t>(offset_, all.size()));
    return rest.first(std::min<std::size_t>(range().limit, rest.size()));
  }

  // `into` with the page under `name`, and "has_more". `items` are those of range().
  template <class Items, class Describe>
  [[nodiscard]] WebReply reply(const char* name, const Items& items, Describe describe,
                               WebJson into = WebJson::object()) const {
    WebJson list = WebJson::array();
    for (const auto& item : items) {
      if (std::ssize(list) < limit_) list.push_back(describe(item));
    }
    into[name] = std::move(list);
    into["has_more"] = std::ssize(items) > limit_;
    return json_reply(into);
  }

 private:
  int offset_;
  int limit_;
};

[[nodiscard]] WebJson public_player_json(const PlayerInfo& player);
// Without the seed.
[[nodiscard]] WebJson public_rules_json(const MatchOptions& options);

}  // namespace tutti
