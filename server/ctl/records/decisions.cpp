#include <fmt/format.h>

#include "server/ctl/records/moderator.hpp"
#include "server/ctl/records/store_report.hpp"
#include "server/ctl/subcommand.hpp"
#include "shared/core/text.hpp"

// The commands that write the audit log, and those that show it.
namespace tutti {
namespace {

// Shows the run too, so that a mistyped slot is noticed at once.
Status print_ruling(Store& store, const RunId& run, const Result<Decision>& decision,
                    const ModeratorFlags& flags) {
  if (Status printed = print_decision(decision, flags.json); !printed || flags.json) return printed;
  Result<std::vector<RunRecord>> runs = runs_of_match(store, run.match, Audience::moderators);
  if (runs) std::erase_if(*runs, [&](const RunRecord& other) { return other.id != run; });
  return print_runs(store, runs, flags);
}

template <auto Rule>
void describe_ruling(Command command) {
  ModeratorCommand{command}
      .subject("run", "RUN", "MATCH:SLOT, as other commands show it")
      .deciding()
      .does([](Store& store, const ModeratorFlags& flags) -> Status {
        const Result<RunId> run = resolve_run(store, flags.subject, Audience::moderators);
        if (!run) return run.error();
        return print_ruling(store, *run, Rule(store, *run, flags.author), flags);
      });
}

void describe_clear(Command command) {
  command.examples({"tuttictl clear 3fa91c07d2e4:0 --reason 'watched it; a fair run'"});
  describe_ruling<clear_run>(command);
}

void describe_strike(Command command) {
  command.examples({"tuttictl strike 3fa91c07d2e4:0 --reason 'a copy of the first place'"});
  describe_ruling<strike_run>(command);
}

void describe_undo(Command command) {
  command.examples({"tuttictl undo 12 --reason 'the wrong run'"});
  ModeratorCommand{command}
      .subject("decision", "NUMBER", "The decision's number, as `tuttictl audit` shows it")
      .deciding()
      .does([](Store& store, const ModeratorFlags& flags) -> Status {
        const std::optional<std::int64_t> number = parse_whole(flags.subject);
        if (!number) {
          return Error{fmt::format("'{}' is not a decision's number", printable(flags.subject)),
                       ErrorKind::usage};
        }
        return print_decision(undo_decision(store, *number, flags.author), flags.json);
      });
}

constexpr const char* kBanTargetHelp = "A fingerprint, a whole key, an address or a CIDR range";

void describe_ban(Command command) {
  const auto duration = std::make_shared<std::string>();
  command.option("--for", "TIME", *duration,
                 "How long the ban lasts, such as 30m, 12h or 7d. Default: for good");
  command.examples({"tuttictl ban 8a88e3dd7409f195 --reason 'macro runs'",
                    "tuttictl ban 192.0.2.0/24 --for 7d --reason 'floods the chat'"});
  ModeratorCommand{command}
      .subject("target", "TARGET", kBanTargetHelp)
      .deciding()
      .does([duration](Store& store, const ModeratorFlags& flags) -> Status {
        const Result<BanTarget> target = resolve_ban_target(store, flags.subject);
        if (!target) return target.error();
        std::optional<UnixTime> until;
        if (!duration->empty()) {
          const Result<std::int64_t> seconds = parse_duration(*duration);
          if (!seconds) return seconds.error();
          until = flags.author.at + *seconds;
        }
        return print_decision(ban(store, *target, until, flags.author), flags.json);
      });
}

void describe_unban(Command command) {
  command.examples({"tuttictl unban 192.0.2.0/24 --reason 'a whole campus'"});
  ModeratorCommand{command}
      .subject("target", "TARGET", kBanTargetHelp)
      .deciding()
      .does([](Store& store, const ModeratorFlags& flags) -> Status {
        const Result<BanTarget> target = resolve_ban_target(store, flags.subject);
        if (!target) return target.error();
        return print_decision(unban(store, *target, flags.author), flags.json);
      });
}

void describe_bans(Command command) {
  command.examples({"tuttictl bans"});
  ModeratorCommand{command}.does([](Store& store, const ModeratorFlags& flags) {
    return print_decisions(bans_in_force(store, unix_now()), flags);
  });
}

Status run_purge_board(Store& store, const ModeratorFlags& flags) {
  const std::optional<BoardId> board = BoardId::parse(flags.subject);
  if (!board) {
    return Error{
        fmt::format("a board's id has 16 hex digits, unlike '{}'; `tuttictl boards` lists them",
                    printable(flags.subject)),
        ErrorKind::usage};
  }
  return print_decision(purge_board(store, *board, flags.author), flags.json);
}

Status run_purge_player(Store& store, const ModeratorFlags& flags) {
  const Result<PublicKey> player = resolve_player(store, flags.subject, Audience::moderators);
  if (!player) return player.error();
  return print_decision(purge_player(store, *player, flags.author), flags.json);
}

void describe_purge(Command command) {
  command.examples({"tuttictl purge board 5f0c9e2a71d3b846 --reason 'a fake of Overture'",
                    "tuttictl purge player 8a88e3dd7409f195 --reason 'a flood of junk runs'"});
  ModeratorCommand{command.subcommand("board", "Purges the runs that a board has had so far.")}
      .subject("board", "BOARD", "Its id")
      .deciding()
      .does(run_purge_board);
  ModeratorCommand{command.subcommand("player", "Purges the runs that a key has made so far.")}
      .subject("player", "PLAYER", "A fingerprint or a whole key")
      .deciding()
      .does(run_purge_player);
}

void describe_audit(Command command) {
  command.examples({"tuttictl audit", "tuttictl audit --about 8a88e3dd7409f195"});
  ModeratorCommand{command}
      .subject("--about", "ID", "Only subjects that begin so: a match, key, board or address")
      .paged()
      .does([](Store& store, const ModeratorFlags& flags) {
        return print_decisions(audit_log(store, flags.subject, flags.range), flags);
      });
}

template <auto Decide>
void describe_trust_change(ModeratorCommand& command) {
  command.subject("key", "KEY", "A server's signing key: 64 hex digits")
      .deciding()
      .does([](Store& store, const ModeratorFlags& flags) -> Status {
        const std::optional<PublicKey> key = PublicKey::parse(flags.subject);
        if (!key) {
          return Error{
              fmt::format("a key has 64 hex digits, unlike '{}'", printable(flags.subject)),
              ErrorKind::usage};
        }
        return print_decision(Decide(store, *key, flags.author), flags.json);
      });
}

void describe_trust(Command command) {
  command.examples({"tuttictl trust add KEY --reason 'the fleet'", "tuttictl trust list",
                    "tuttictl trust withdraw KEY --reason 'it leaked'"});
  ModeratorCommand add{command.subcommand("add", "Counts the runs that a key witnessed.")};
  describe_trust_change<trust_key>(add.creating());
  ModeratorCommand withdraw{
      command.subcommand("withdraw", "Takes the runs that only it witnessed off the boards.")};
  describe_trust_change<withdraw_key>(withdraw);
  ModeratorCommand{command.subcommand("list", "Lists the trusted and the withdrawn keys.")}.does(
      [](Store& store, const ModeratorFlags& flags) {
        return print_witness_keys(witness_keys(store), flags);
      });
}

const Subcommand kClearCommand{"clear", "Settles a run's flags and lets it stand.", describe_clear};
const Subcommand kStrikeCommand{
    "strike", "Takes a run off its board, and tells its player your reason.", describe_strike};
const Subcommand kUndoCommand{"undo", "Takes a decision back.", describe_undo};
const Subcommand kBanCommand{"ban", "Keeps a key or an address range out.", describe_ban};
const Subcommand kUnbanCommand{"unban", "Lifts a ban.", describe_unban};
const Subcommand kBansCommand{"bans", "Lists the bans in force.", describe_bans};
const Subcommand kPurgeCommand{
    "purge", "Hides a board's or a key's runs, and lets retention remove them.", describe_purge};
const Subcommand kAuditCommand{"audit", "Shows every decision, the latest first.", describe_audit};
const Subcommand kTrustCommand{"trust", "Says whose signatures count on the boards.",
                               describe_trust};

}  // namespace
}  // namespace tutti
