#include "server/ctl/subcommand.hpp"

int main(int argc, char** argv) {
  tutti::CommandLine line{
      "tuttictl",
      "Checks levels, plays matches with bots, verifies replays, and moderates and runs servers."};
  tutti::Command root = line.root();
  root.examples({"tuttictl check my-level/", "tuttictl simulate my-level/ --bots 4",
                 "tuttictl verify data/replays/"});
  tutti::Subcommand::add_all(
      root, {{"Levels", {"new", "check", "eval", "import", "export", "schema"}},
             {"Matches", {"simulate", "bots", "selftest", "desync"}},
             {"Replays", {"verify", "inspect", "pack"}},
             {"Results", {"boards", "board", "matches", "match", "players", "history"}},
             {"Moderation",
              {"flagged", "reports", "settle", "chat", "clear", "strike", "ban", "unban", "bans",
               "purge", "trust", "moderators", "audit", "undo"}},
             {"Servers", {"servers", "admin", "backup", "restore", "rebuild", "new-identity"}}});
  return line.run(argc, argv);
}
