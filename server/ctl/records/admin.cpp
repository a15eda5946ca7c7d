#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "protocol/link/admin_call.hpp"
#include "server/ctl/data_argument.hpp"
#include "server/ctl/records/moderator.hpp"
#include "server/ctl/subcommand.hpp"
#include "server/records/backup.hpp"
#include "shared/core/text.hpp"

namespace tutti {
namespace {

using AdminJson = nlohmann::ordered_json;

struct AdminFlags {
  std::string data;
  bool json = false;
  std::string target;
  std::string target_kind;
  std::string room;
  std::string reason;
  std::string duration;
};

struct AdminVerb {
  std::string name;
  std::string summary;
  std::string target;  // The word for its one argument, if it has one.
  std::string target_help;
  bool takes_reason = false;
};

std::vector<AdminVerb> admin_verbs() {
  const std::string whom = "A key, a fingerprint, an address or a range such as 192.0.2.0/24";
  return {
      {"status", "Shows the server's state, keys and totals."},
      {"rooms", "Lists the rooms."},
      {"players", "Lists the players."},
      {"say", "Sends players a line of chat.", "TEXT", "What to say"},
      {"kick", "Disconnects a player, who may come back.", "PLAYER", "A name, fingerprint or key",
       true},
      {"mute", "Keeps a player from chatting for a while.", "PLAYER", "A name, fingerprint or key",
       true},
      {"unmute", "Lets a player chat again.", "PLAYER", "A name, fingerprint or key", true},
      {"end", "Ends a room's match. Its runs count as far as they came.", "ROOM", "Its name", true},
      {"close", "Ends a room's match, and puts everyone out of it.", "ROOM", "Its name", true},
      {"ban", "Disconnects a key or addresses, and keeps them out.", "WHOM",
       whom + ", or a present player's name", true},
      {"unban", "Lifts a ban.", "WHOM", whom, true},
      {"bans", "Lists the bans in force."},
      {"reload", "Reads the settings and levels again, as SIGHUP does."},
      {"drain", "Lets running matches finish, and starts no other."},
      {"resume", "Ends a drain."},
      {"backup", "Copies the data folder while the server runs.", "FOLDER",
       "A new or an empty folder"},
      {"rotate-key", "Signs new matches with a fresh key. Players notice nothing."},
      {"keys", "Lists the keys whose replays count here."},
      {"trust", "Lets the replays that a key has signed count here.", "KEY", "64 hex digits", true},
      {"withdraw", "Takes a key's runs off the leaderboards.", "KEY", "64 hex digits", true},
  };
}

std::string admin_cell(const AdminJson& value) {
  if (value.is_boolean()) return value.get<bool>() ? "yes" : "no";
  const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
  return value.is_null() || text.empty() ? "-" : printable(text);
}

void print_admin_table(const std::string& title, const AdminJson& rows) {
  if (rows.empty()) return fmt::print("no {}\n", title);
  std::vector<std::string> lines(rows.size() + 1);
  for (const auto& column : rows.front().items()) {
    if (column.key() == "key") continue;  // Its fingerprint is there.
    std::vector<std::string> cells{column.key()};
    for (const AdminJson& row : rows) cells.push_back(admin_cell(row.at(column.key())));
    std::size_t width = 0;
    for (const std::string& cell : cells) width = std::max(width, graphemes(cell).size());
    for (std::size_t i = 0; i < cells.size(); ++i)
      lines[i] += fmt::format("{:{}}  ", cells[i], width);
  }
  for (const std::string& line : lines) fmt::print("{}\n", trimmed(line));
}

void print_admin_result(const AdminJson& result) {
  if (result.contains("message")) {
    for (const AdminJson& warning : result.value("warnings", AdminJson::array())) {
      fmt::print(stderr, "warning: {}\n", admin_cell(warning));
    }
    return fmt::print("{}\n", admin_cell(result["message"]));
  }
  for (const auto& field : result.items()) {
    if (field.value().is_array()) {
      print_admin_table(field.key(), field.value());
    } else {
      fmt::print("{:16} {}\n", field.key(), admin_cell(field.value()));
    }
  }
}

Result<std::string> admin_request(const std::string& verb, const AdminFlags& flags) {
  AdminJson request{{"command", verb},         {"who", user_name()}, {"target", flags.target},
                    {"as", flags.target_kind}, {"room", flags.room}, {"reason", flags.reason}};
  if (!flags.duration.empty()) {
    const Result<std::int64_t> seconds = parse_duration(flags.duration);
    if (!seconds) return seconds.error();
    request["seconds"] = std::to_string(*seconds);
  }
  std::string line = request.dump(-1, ' ', false, AdminJson::error_handler_t::replace) + "\n";
  if (line.size() <= kMaxAdminRequestBytes) return line;
  return Error{"the arguments are over " + byte_size(kMaxAdminRequestBytes), ErrorKind::usage};
}

Result<AdminJson> ask_server(const std::string& verb, const AdminFlags& flags) {
  const Result<std::string> request = admin_request(verb, flags);
  if (!request) return request.error();
  const Result<std::string> answer =
      call_server(flags.data, *request, std::chrono::seconds{verb == "reload" ? 0 : 60});
  if (!answer) return answer.error();
  const AdminJson reply = AdminJson::parse(*answer, nullptr, false);
  if (reply.contains("error")) return Error{admin_cell(reply["error"])};
  if (!reply.contains("result")) return Error{"the server hung up without an answer"};
  return Result<AdminJson>(reply["result"]);
}

// This process makes the copy. The server may see other folders than the operator does, such as a
// /tmp of its own.
Result<AdminJson> back_up_running_server(const AdminFlags& flags) {
  if (const Result<AdminJson> status = ask_server("status", flags); !status) return status.error();
  Result<Store> store = Store::open(flags.data, Store::IfMissing::refuse);
  const Result<BackupReport> made = store ? back_up(*store, flags.target) : store.error();
  if (!made) return Error{made.error().message};
  const std::string folder = std::filesystem::absolute(flags.target).string();
  const std::string message =
      fmt::format("backed up {} files of {} to {}", made->files, byte_size(made->bytes), folder);
  return Result<AdminJson>(AdminJson{
      {"folder", folder}, {"files", made->files}, {"bytes", made->bytes}, {"message", message}});
}

ExitStatus run_admin(const std::string& verb, const AdminFlags& flags) {
  const Result<AdminJson> result =
      verb == "backup" ? back_up_running_server(flags) : ask_server(verb, flags);
  if (!result) return report(result.error());
  if (flags.json) {
    fmt::print("{}\n", result->dump(-1, ' ', false, AdminJson::error_handler_t::replace));
  } else {
    print_admin_result(*result);
  }
  return ExitStatus::fine;
}

void add_verb_options(Command command, const AdminVerb& verb, AdminFlags& flags) {
  if (verb.name == "backup") {
    command.path_option(verb.target, "", flags.target, verb.target_help);
  } else if (!verb.target.empty()) {
    command.option(verb.target, "", flags.target, verb.target_help);
  }
  if (verb.takes_reason) command.option("--reason", "TEXT", flags.reason, "Why");
  if (verb.name == "say") command.option("--room", "NAME", flags.room, "Only to this room");
  if (verb.name == "ban") {
    command.option("--for", "TIME", flags.duration, "Such as 30m, 12h or 7d; for good by default");
  }
  if (verb.name == "mute")
    command.option("--for", "TIME", flags.duration, "Such as 10m or 2h; 30m by default");
  if (verb.target == "PLAYER" || verb.name == "ban" || verb.name == "unban") {
    command.option("--as", "KIND", flags.target_kind,
                   "How to read an ambiguous argument: name, key or address");
  }
}

void describe_admin(Command admin) {
  const auto flags = std::make_shared<AdminFlags>();
  const auto add_common_options = [&](Command command) {
    data_option(command, flags->data);
    command.flag("--json", flags->json, "Print the result as JSON");
  };
  add_common_options(admin);
  for (const AdminVerb& verb : admin_verbs()) {
    Command command = admin.subcommand(verb.name, verb.summary);
    add_verb_options(command, verb, *flags);
    add_common_options(command);
    command.action([flags, name = verb.name] { return run_admin(name, *flags); });
  }
  admin.examples({"tuttictl admin status", "tuttictl admin --data /var/lib/tutti players --json",
                  "tuttictl admin say 'Restart in five minutes'",
                  "tuttictl admin ban 192.0.2.0/24 --for 7d --reason flooding",
                  "tuttictl admin backup /var/backups/tutti-friday"});
}

const Subcommand kAdminCommand{"admin", "Talks to a server that runs on this machine.",
                               describe_admin};

}  // namespace
}  // namespace tutti
