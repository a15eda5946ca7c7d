#include "client/app/commands.hpp"

int main(int argc, char** argv) {
  tutti::CommandLine line{"tutti", "Dodge to the music, alone or together."};
  tutti::Command root = line.root();
  tutti::describe_play(root);
  tutti::describe_render(root.subcommand("render", "Writes one instant of a level as a PNG."));
  return line.run(argc, argv);
}
