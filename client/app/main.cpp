#include "client/app/commands.hpp"

int main(int argc, char** argv) {
  tutti::CommandLine line{"tutti", "Dodge to the music, alone or together."};
  tutti::Command root = line.root();
  tutti::describe_play(root);
  tutti::describe_render(
      root.subcommand("render", "Writes a picture or a video of a level or a replay."));
  return line.run(argc, argv);
}
