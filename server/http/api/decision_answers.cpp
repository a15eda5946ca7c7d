// What moderators decide and order.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "protocol/messages/messages.hpp"
#include "server/host/log.hpp"
#include "server/http/api/answers.hpp"
#include "server/http/api/asking.hpp"
#include "server/records/disk_reserve.hpp"
#include "server/records/queries.hpp"
#include "shared/core/text.hpp"

namespace tutti::answers {
namespace {

// A flat JSON object of texts and whole numbers.
class PostedFields {
 public:
  PostedFields(const WebRequest& request, std::initializer_list<std::string_view> known)
      : fields_(WebJson::parse(request.body, nullptr, false)) {
    if (!fields_.is_object())
      throw Refused{HttpStatus::bad_request, "The body must be a JSON object."};
    for (const auto& [name, value] : fields_.items()) {
      if (std::ranges::count(known, name) == 0)
        throw Refused{HttpStatus::bad_request,
                      fmt::format("There is no field '{}'; this takes {}.", printable(name, 80),
                                  fmt::join(known, ", "))};
      if (!value.is_string() && !value.is_number_integer())
        throw Refused{HttpStatus::bad_request,
                      fmt::format("'{}' must be a text or a whole number.", name)};
    }
  }

  // Empty if it is missing.
  [[nodiscard]] std::string text(const char* name) const {
    if (!fields_.contains(name)) return "";
    return fields_[name].is_string() ? fields_[name].get<std::string>() : fields_[name].dump();
  }

  [[nodiscard]] std::string reason() const {
    const std::string given{trimmed(text("reason"))};
    if (!given.empty() && given.size() <= kMaxReasonBytes) return printable(given, kMaxReasonBytes);
    throw Refused{HttpStatus::bad_request,
                  fmt::format("'reason' must be 1 to {} bytes.", kMaxReasonBytes)};
  }

  [[nodiscard]] std::int64_t number(const char* name, std::int64_t most) const {
    const std::int64_t given = parse_whole(text(name)).value_or(0);
    if (given >= 1 && given <= most) return given;
    throw Refused{HttpStatus::bad_request,
                  fmt::format("'{}' must be a whole number from 1 to {}.", name, most)};
  }

 private:
  WebJson fields_;
};

template <class T>
T granted(Result<T> result) {
  if (result || result.error().kind == ErrorKind::unreadable) return stored(std::move(result));
  throw Refused{
      result.error().kind == ErrorKind::usage ? HttpStatus::bad_request : HttpStatus::unprocessable,
      "That cannot be done: " + result.error().message + "."};
}

void require_operator(const Moderator& who, std::string_view deed) {
  if (who.role != Role::runner)
    throw Refused{HttpStatus::forbidden, fmt::format("Only an operator may {}.", deed)};
}

// An address can stand for a whole town, so it is for those who run the server.
BanTarget ban_target_for(ModeratorVisit& visit, std::string_view text) {
  const BanTarget target = granted(resolve_ban_target(visit.store, text));
  if (std::holds_alternative<AddressRange>(target))
    require_operator(visit.moderator, "ban or unban addresses");
  return target;
}

Result<Decision> undo_for(ModeratorVisit& visit, std::int64_t number, const Author& author) {
  const std::vector<Decision> found =
      stored(audit_log(visit.store, {}, {.limit = 1, .after = std::to_string(number + 1)}));
  if (!found.empty() && found.front().number == number) {
    const Decision& target = found.front();
    const bool is_on_a_player = target.action <= Action::unban &&
                                (RunId::parse(target.subject) || PublicKey::parse(target.subject));
    if (!is_on_a_player && target.action < Action::undo)
      require_operator(visit.moderator, "undo that");
  }
  return undo_decision(visit.store, number, author);
}

Result<Decision> make_decision(ModeratorVisit& visit, const PostedFields& posted,
                               const Author& author) {
  constexpr std::int64_t kCentury = std::int64_t{100} * 365 * 86'400;
  Store& store = visit.store;
  const std::string action = posted.text("action");
  const std::string target = posted.text("target");
  std::optional<UnixTime> until;
  if (!posted.text("seconds").empty()) until = author.at + posted.number("seconds", kCentury);
  if (until && action != "ban")
    throw Refused{HttpStatus::bad_request, "Only a ban takes 'seconds'."};

  if (action == "clear" || action == "strike") {
    const RunId run = granted(resolve_run(store, target, Audience::moderators));
    return action == "clear" ? clear_run(store, run, author) : strike_run(store, run, author);
  }
  if (action == "ban") return ban(store, ban_target_for(visit, target), until, author);
  if (action == "unban") return unban(store, ban_target_for(visit, target), author);
  if (action == "undo") return undo_for(visit, posted.number("target", INT32_MAX), author);
  if (action == "settle") return settle_report(store, posted.number("target", INT32_MAX), author);
  throw Refused{HttpStatus::bad_request,
                "'action' must be clear, strike, ban, unban, undo or settle."};
}

}  // namespace

WebReply decide(ApiContext& context, const WebRequest& request) {
  ModeratorVisit visit{context, request};
  const PostedFields posted{request, {"action", "target", "reason", "seconds"}};
  const Author author{visit.moderator.name, posted.reason()};
  const Decision made =
      granted(with_reserve(context.data_dir, [&] { return make_decision(visit, posted, author); }));
  log_info(fmt::format("moderator {}: {} {}", author.who, action_name(made.action), made.subject));
  return json_reply(decision_json(made));
}

WebReply order(ApiContext& context, const WebRequest& request) {
  const ModeratorVisit visit{context, request};
  const PostedFields posted{request, {"action", "server", "target", "reason", "seconds"}};
  const std::size_t index =
      std::ranges::find(kOrderNames, posted.text("action")) - kOrderNames.begin();
  if (index == kOrderNames.size())
    throw Refused{HttpStatus::bad_request,
                  fmt::format("'action' must be one of {}.", fmt::join(kOrderNames, ", "))};

  Order given{static_cast<OrderKind>(index), printable(posted.text("target"), kMaxLabelBytes),
              posted.reason(), visit.moderator.name};
  if (given.kind >= OrderKind::end)
    require_operator(visit.moderator, "end matches, close rooms or drain the server");
  if (given.kind <= OrderKind::unmute) {
    const std::optional<PublicKey> key = PublicKey::parse(given.target);
    if (!key)
      throw Refused{HttpStatus::bad_request, "'target' must be a player's key of 64 hex digits."};
    given.target = key->hex();
  }
  if (!posted.text("seconds").empty())
    given.seconds = static_cast<std::int32_t>(posted.number("seconds", kMaxMuteSeconds));
  return json_reply(
      {{"message", granted(context.community->give_order(posted.text("server"), given))}});
}

}  // namespace tutti::answers
