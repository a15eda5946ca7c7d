#include "client/app/commands.hpp"
#include "client/input/message_box.hpp"
#include "shared/system/environment.hpp"
#include "shared/system/process_start.hpp"
#include "shared/system/program_log.hpp"

namespace {

// A desktop starts the game with no argument or with a link. A script must never wait for a click.
bool is_started_by_desktop(int argc, char** argv) {
  const bool has_link = argc == 3 && std::string_view{argv[2]}.starts_with("tutti:");
  return tutti::has_no_standard_error() ||
         (!tutti::errors_go_to_a_terminal() && (argc == 1 || has_link));
}

}  // namespace

int main(int argc, char** argv) {
  tutti::listen_for_errors(
      [shows_box = is_started_by_desktop(argc, argv)](const std::string& message) {
        tutti::log_line("error: " + message);
        if (shows_box) tutti::show_error_box("Tutti cannot go on:\n" + message);
      });
  // Windows puts a link between quotes, so one that holds quotes itself would add flags.
  if (argc > 3 && std::string_view{argv[1]} == "join")
    return static_cast<int>(
        tutti::report({"a link is one word, with no quotes in it", tutti::ErrorKind::usage}));
  tutti::CommandLine line{"tutti", "Dodge to the music, alone or together."};
  tutti::Command root = line.root();
  tutti::describe_play(root);
  tutti::describe_render(
      root.subcommand("render", "Writes a picture or a video of a level or a replay."));
  return line.run(argc, argv);
}
