#include "server/apps/tuttictl/subcommand.hpp"

int main(int argc, char** argv) {
  tutti::CommandLine line{"tuttictl",
                          "Checks levels, plays matches with bots and verifies replays."};
  tutti::Command root = line.root();
  root.examples({"tuttictl check my-level/", "tuttictl simulate my-level/ --bots 4",
                 "tuttictl verify data/replays/"});
  tutti::Subcommand::add_all(root);
  return line.run(argc, argv);
}
