#include <fmt/format.h>

#include "server/ctl/records/moderator.hpp"
#include "server/ctl/records/store_report.hpp"
#include "server/ctl/subcommand.hpp"
#include "shared/core/text.hpp"

// The commands that show what a server has recorded.
namespace tutti {
namespace {

void describe_boards(Command command) {
  command.examples({"tuttictl boards --data /var/lib/tutti"});
  ModeratorCommand{command}.paged().does([](Store& store, const ModeratorFlags& flags) {
    return print_boards(list_boards(store, {}, flags.range), flags);
  });
}

Status show_board(Store& store, const ModeratorFlags& flags) {
  const Error unknown{fmt::format("there is no board '{}'; `tuttictl boards` lists them",
                                  printable(flags.subject))};
  const std::optional<BoardId> id = BoardId::parse(flags.subject);
  if (!id) return unknown;
  const Result<std::optional<BoardPage>> page = board_page(store, *id, flags.range);
  if (!page) return page.error();
  if (!*page) return unknown;
  return print_board_page(store, **page, flags);
}

void describe_board(Command command) {
  command.examples({"tuttictl board 5f0c9e2a71d3b846 --limit 10"});
  ModeratorCommand{command}.subject("board", "BOARD", "The board's id").paged().does(show_board);
}

void describe_matches(Command command) {
  command.examples({"tuttictl matches --limit 10"});
  ModeratorCommand{command}.paged().does([](Store& store, const ModeratorFlags& flags) {
    return print_matches(recent_matches(store, flags.range, Audience::moderators), flags);
  });
}

Status show_match(Store& store, const ModeratorFlags& flags) {
  const Result<MatchId> match =
      resolve_match(store, flags.subject.substr(0, flags.subject.find(':')), Audience::moderators);
  if (!match) return match.error();
  if (Status printed = print_runs(store, runs_of_match(store, *match, Audience::moderators), flags);
      !printed || flags.json) {
    return printed;
  }
  const Result<std::optional<std::filesystem::path>> file =
      replay_file(store, *match, Audience::moderators);
  if (!file) return file.error();
  fmt::print("\nreplay: {}\n", *file ? printable((*file)->string()) : "removed");
  return Ok{};
}

void describe_match(Command command) {
  command.examples({"tuttictl match 3fa91c07d2e4"});
  ModeratorCommand{command}
      .subject("match", "MATCH", "The match's id, the first 8 digits or more, or one of its runs")
      .does(show_match);
}

void describe_players(Command command) {
  command.examples({"tuttictl players --name ada"});
  ModeratorCommand{command}
      .subject("--name", "TEXT", "Only names that hold this")
      .paged()
      .does([](Store& store, const ModeratorFlags& flags) {
        return print_players(players_named(store, flags.subject, flags.range, Audience::moderators),
                             flags);
      });
}

void describe_history(Command command) {
  command.examples({"tuttictl history 8a88e3dd7409f195"});
  ModeratorCommand{command}
      .subject("player", "PLAYER", "A fingerprint or a whole key")
      .paged()
      .does([](Store& store, const ModeratorFlags& flags) -> Status {
        const Result<PublicKey> player = resolve_player(store, flags.subject, Audience::moderators);
        if (!player) return player.error();
        return print_runs(store, player_history(store, *player, flags.range, Audience::moderators),
                          flags);
      });
}

void describe_flagged(Command command) {
  command.examples({"tuttictl flagged"});
  ModeratorCommand{command}.paged().does([](Store& store, const ModeratorFlags& flags) {
    return print_runs(store, flagged_runs(store, flags.range), flags);
  });
}

const Subcommand kBoardsCommand{"boards", "Lists a server's leaderboards.", describe_boards};
const Subcommand kBoardCommand{"board", "Shows one leaderboard.", describe_board};
const Subcommand kMatchesCommand{"matches", "Lists a server's latest matches.", describe_matches};
const Subcommand kMatchCommand{"match", "Shows the runs of one match.", describe_match};
const Subcommand kPlayersCommand{"players", "Finds the keys that played under a name.",
                                 describe_players};
const Subcommand kHistoryCommand{"history", "Shows a player's runs, the latest first.",
                                 describe_history};
const Subcommand kFlaggedCommand{"flagged", "Lists the flagged runs that await a decision.",
                                 describe_flagged};

}  // namespace
}  // namespace tutti
