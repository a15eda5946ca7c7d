// The commands for moderators' accounts, players' reports and the chat that is kept.

#include <fmt/format.h>

#include "protocol/link/admin_call.hpp"
#include "protocol/messages/messages.hpp"
#include "server/ctl/records/moderator.hpp"
#include "server/ctl/records/store_report.hpp"
#include "server/ctl/subcommand.hpp"
#include "server/records/chat_log.hpp"
#include "server/records/conduct_json.hpp"
#include "server/records/queries.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

struct Appointment {
  std::string role = "moderator";
  std::string url;
};

// Only the running server knows its port. One that is not running will most likely have the usual.
std::string page_of_server(const std::string& data_dir) {
  const Result<std::string> answer =
      call_server(data_dir, "{\"command\": \"status\"}\n", std::chrono::seconds{5});
  const auto status = nlohmann::json::parse(answer ? *answer : "", nullptr, false);
  const std::string page = status.contains("result") ? status["result"].value("page", "") : "";
  return page.empty() ? "http://127.0.0.1:27116/" : page;
}

Status run_appointment(Store& store, const ModeratorFlags& flags, const Appointment& given) {
  const Role role = given.role == role_name(Role::runner) ? Role::runner : Role::moderator;
  if (given.role != role_name(role)) {
    return Error{fmt::format("a role is moderator or operator, not '{}'", printable(given.role)),
                 ErrorKind::usage};
  }
  std::string page = given.url.empty() ? page_of_server(flags.data) : given.url;
  if ((!page.starts_with("http://") && !page.starts_with("https://")) ||
      page.find_first_of("#? ") != std::string::npos) {
    return Error{
        fmt::format("--url takes the page's address, such as https://example.org/tutti/, not '{}'",
                    printable(page)),
        ErrorKind::usage};
  }
  if (!page.ends_with('/')) page += '/';

  const Result<ModeratorSecrets> secrets = add_moderator(store, flags.subject, role, flags.author);
  if (!secrets) return secrets.error();
  // A browser sends no fragment, so the secret reaches neither a proxy's log nor a chat's preview.
  const std::string link = printable(page) + "#sign-in/" + secrets->link;
  if (flags.json) {
    fmt::print("{}\n", nlohmann::ordered_json{{"token", secrets->token}, {"link", link}}.dump());
  } else {
    fmt::print(
        "Neither is shown again.\nlink   {}\n       It signs {} in once, within 3 days.\ntoken  "
        "{}\n       It signs them in again, and serves scripts.\n",
        link, flags.subject, secrets->token);
  }
  return Ok{};
}

void describe_moderators(Command command) {
  command.examples({"tuttictl moderators add NAME --reason 'keeps the boards'",
                    "tuttictl moderators add NAME --role operator --url https://example.org/tutti/ "
                    "--reason 'hosts it'",
                    "tuttictl moderators remove NAME --reason 'has left'",
                    "tuttictl moderators list"});
  const auto given = std::make_shared<Appointment>();
  Command add =
      command.subcommand("add", "Gives someone a token, and a link that signs them in once.");
  add.option("--role", "ROLE", given->role,
             "moderator, the default, or operator, who also runs the server");
  add.option("--url", "URL", given->url,
             "Where they reach the page. Default: where the server listens");
  ModeratorCommand{add}
      .subject("name", "NAME", "What the audit log calls them")
      .deciding()
      .creating()
      .does([given](Store& store, const ModeratorFlags& flags) {
        return run_appointment(store, flags, *given);
      });
  ModeratorCommand{command.subcommand("remove", "Ends someone's token, link and sessions at once.")}
      .subject("name", "NAME", "As `list` shows it")
      .deciding()
      .does([](Store& store, const ModeratorFlags& flags) {
        return print_decision(remove_moderator(store, flags.subject, flags.author), flags.json);
      });
  ModeratorCommand{command.subcommand("list", "Lists who may sign in.")}.does(
      [](Store& store, const ModeratorFlags& flags) {
        return print_moderators(list_moderators(store), flags);
      });
}

void describe_reports(Command command) {
  command.examples({"tuttictl reports", "tuttictl reports --about 8a88e3dd7409f195"});
  ModeratorCommand{command}
      .subject("--about", "PLAYER", "All reports of this fingerprint or key, settled ones too")
      .paged()
      .does([](Store& store, const ModeratorFlags& flags) -> Status {
        if (flags.subject.empty()) return print_reports(open_reports(store, flags.range), flags);
        const Result<PublicKey> key = resolve_player(store, flags.subject, Audience::moderators);
        if (!key) return key.error();
        return print_reports(reports_about(store, *key, flags.range), flags);
      });
}

void describe_settle(Command command) {
  command.examples({"tuttictl settle 4 --reason 'banned for a week'"});
  ModeratorCommand{command}
      .subject("report", "NUMBER", "As `tuttictl reports` shows it")
      .deciding()
      .does([](Store& store, const ModeratorFlags& flags) -> Status {
        const std::optional<std::int64_t> number = parse_whole(flags.subject);
        if (!number)
          return Error{fmt::format("'{}' is not a report's number", printable(flags.subject)),
                       ErrorKind::usage};
        return print_decision(settle_report(store, *number, flags.author), flags.json);
      });
}

void describe_chat(Command command) {
  command.examples(
      {"tuttictl chat --room main", "tuttictl chat --player 8a88e3dd7409f195 --limit 200"});
  const auto room = std::make_shared<std::string>();
  command.option("--room", "NAME", *room, "Only what was said in this room");
  ModeratorCommand{command}
      .subject("--player", "PLAYER", "Only what this fingerprint or key said")
      .paged()
      .does([room](Store& store, const ModeratorFlags& flags) -> Status {
        ChatFilter filter;
        if (!room->empty()) filter.room = room_name_from(*room);
        if (!flags.subject.empty()) {
          const Result<PublicKey> key = resolve_player(store, flags.subject, Audience::moderators);
          if (!key) return key.error();
          filter.speaker = *key;
        }
        return print_chat(kept_lines(store, filter, flags.range), flags);
      });
}

const Subcommand kModeratorsCommand{"moderators", "Says who may sign in to the web page.",
                                    describe_moderators};
const Subcommand kReportsCommand{
    "reports", "Lists players' open reports, with the chat around each.", describe_reports};
const Subcommand kSettleCommand{"settle", "Takes a report off the queue.", describe_settle};
const Subcommand kChatCommand{"chat", "Shows the latest chat that is kept.", describe_chat};

}  // namespace
}  // namespace tutti
