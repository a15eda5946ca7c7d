#include <fmt/format.h>

#include "client/app/commands.hpp"
#include "client/app/game.hpp"
#include "client/profile/profile.hpp"
#include "client/render/display.hpp"
#include "shared/builtin/builtin.hpp"
#include "shared/core/text.hpp"
#include "shared/core/version.hpp"
#include "shared/level_io/level_argument.hpp"
#include "shared/system/key_file.hpp"
#include "shared/system/password_argument.hpp"
#include "shared/system/program_log.hpp"

namespace tutti {
namespace {

struct PlayArguments {
  std::string connect;
  std::string room;
  std::string named_level;
  PasswordArgument password;
  bool reports_screens = false;
  std::string accept_key;
  bool spectate = false;
  bool drop_in = false;
  bool publish = false;
  std::string play;
  std::optional<int> bots;
  std::optional<double> from;
  std::string replay;
  std::string studio;
  std::string bind;
  std::string name;
  std::optional<std::string> mode;
  int seed = 0;
  int lives = MatchOptions{}.lives;
  std::string profile;
  std::optional<std::string> size;
};

Error wrong_usage(std::string message) { return {std::move(message), ErrorKind::usage}; }

Result<Destination> plan_joining(const PlayArguments& arguments, const MatchOptions& options,
                                 const Profile& profile) {
  const bool is_code = RoomCode::parse(arguments.connect) && arguments.accept_key.empty();
  const Result<Invite> invite = is_code ? Invite{} : Invite::parse(arguments.connect);
  if (!invite) return invite.error();
  const Result<std::string> password = arguments.password.read(kMaxLabelBytes);
  if (!password) return password.error();
  if (!arguments.accept_key.empty()) {
    const std::optional<PublicKey> key = PublicKey::parse(arguments.accept_key);
    if (!key) return wrong_usage("--accept-key takes a key of 64 hex digits");
    const Status kept = KnownServers{profile.known_servers_file()}.remember(invite->server, *key);
    if (!kept) return kept.error();
  }
  JoinRoom room{
      .room = arguments.room.empty() ? invite->room : arguments.room,
      .password = *password,
      .spectate = arguments.spectate,
      .settings = {.options = options, .drop_in = arguments.drop_in, .publish = arguments.publish}};
  if (!arguments.named_level.empty()) room.settings.playlist = {arguments.named_level};
  const JoiningPlan plan{*invite, *password, room};
  return is_code ? Destination{CodePlan{arguments.connect, plan}} : Destination{plan};
}

Result<Destination> plan_local_match(const PlayArguments& arguments, MatchOptions options,
                                     const Profile& profile) {
  const Result<LoadedLevel> level = arguments.play.empty()
                                        ? *builtin_level(builtin_level_names().front())
                                        : open_level_argument(arguments.play);
  if (!level) return level.error();
  if (arguments.from) {
    const Result<LevelTime> start =
        practice_start_at(*arguments.from, level->level->length, level->level->fps);
    if (!start) return start.error();
    options.practice_from = *start;
  }
  return Destination{
      LocalPlan{{profile.local_server_folder(), *level, options, arguments.bots.value_or(0)}}};
}

Result<Destination> plan_watching(const PlayArguments& arguments, const Profile& profile) {
  std::optional<LoadedLevel> given;
  if (!arguments.named_level.empty()) {
    Result<LoadedLevel> level = open_level_argument(arguments.named_level);
    if (!level) return level.error();
    given = *std::move(level);
  }
  Result<ReplayToWatch> watched = open_replay(
      arguments.replay, {profile.level_cache_folder(), profile.history_folder() / "levels"}, given);
  if (!watched) return watched.error();
  return Destination{*std::move(watched)};
}

Result<Destination> first_destination(const PlayArguments& arguments, const MatchOptions& options,
                                      const Profile& profile) {
  if (!arguments.connect.empty()) return plan_joining(arguments, options, profile);
  if (arguments.spectate || arguments.drop_in || arguments.publish ||
      arguments.password.is_given() || !(arguments.room + arguments.accept_key).empty()) {
    return wrong_usage(
        "a password, --room, --spectate, --drop-in, --publish and --accept-key need --connect");
  }
  if (!arguments.replay.empty()) return plan_watching(arguments, profile);
  if (!arguments.named_level.empty()) return wrong_usage("--level needs --connect or --replay");
  if (!arguments.play.empty() || arguments.bots || arguments.from)
    return plan_local_match(arguments, options, profile);
  return Destination{arguments.studio.empty() ? Place::menu : Place::studio};
}

PlayerFiles files_of(const Profile& profile) {
  return {.settings = profile.settings_file(),
          .own_levels = profile.own_levels_folder(),
          .level_cache = profile.level_cache_folder(),
          .local_server = profile.local_server_folder(),
          .history = profile.history_folder(),
          .desyncs = profile.data,
          .communities = profile.communities_file(),
          .favourites = profile.favourites_file(),
          .couch = profile.couch_folder(),
          .clips = profile.clips_folder(),
          .seen_strikes = profile.seen_strikes_file()};
}

// The menus go on from what the flags chose.
MenuMemory memory_from(const PlayArguments& arguments, const MatchOptions& options) {
  MenuMemory memory{
      .options = options, .bots = arguments.bots.value_or(0), .address = arguments.connect};
  if (arguments.mode || arguments.bots) memory.way = way_of(options.mode);
  const std::vector<std::string> builtins = builtin_level_names();
  const auto played = std::ranges::find(builtins, arguments.play);
  if (played != builtins.end()) memory.level = played - builtins.begin();
  return memory;
}

void settle_in(Context& context, std::string_view given_name) {
  std::vector<std::string> faults;
  context.settings = load_settings(context.files.settings, faults);
  if (const Status sound = context.audio.device_status(); !sound)
    faults.push_back(sound.error().message);
  if (!context.pads.status()) faults.push_back(context.pads.status().error().message);
  for (const std::string& fault : faults) print_warning(fault);
  if (!faults.empty()) context.notice = faults.front();

  std::string& name = context.visitor.name;
  name = printable(trimmed(given_name), kMaxNameBytes);
  if (name.empty()) name = context.settings.name;
  context.has_name = !name.empty();
  if (name.empty()) name = context.default_name();
}

Result<ExitStatus> play(const PlayArguments& arguments) {
  const Result<PictureSize> size =
      parse_picture_size(arguments.size.value_or(std::string{kDefaultPictureSize}));
  if (!size) return size.error();
  const Result<Mode> mode = arguments.mode ? parse_mode(*arguments.mode) : MatchOptions{}.mode;
  if (!mode) return wrong_usage(mode.error().message);
  const std::optional<IpAddress> bind = IpAddress::parse(arguments.bind);
  if (!bind && !arguments.bind.empty()) return wrong_usage("--bind takes an IP address");
  const Result<Profile> profile = Profile::locate(arguments.profile);
  if (!profile) return profile.error();
  const Result<KeyPair> identity = load_or_create_key(profile->key_file());
  if (!identity) return identity.error();
  open_log(profile->log_file());
  log_line(fmt::format("Tutti {} starts on {}", program_version(), TUTTI_SYSTEM));
  const MatchOptions options{.mode = *mode,
                             .lives = arguments.lives,
                             .seed = {static_cast<std::uint32_t>(arguments.seed)}};
  Result<Destination> first = first_destination(arguments, options, *profile);
  if (!first) return first.error();
  const auto graphics = Graphics::create();
  if (!graphics) return graphics.error();
  log_line("graphics: " + (*graphics)->batch->driver_name());

  Context context{.files = files_of(*profile),
                  .visitor = {.identity = *identity,
                              .known_servers = KnownServers{profile->known_servers_file()}},
                  .fonts = (*graphics)->shaper.fonts(),
                  .bind = bind,
                  .memory = memory_from(arguments, options)};
  settle_in(context, arguments.name);
  studio::Studio studio{context,
                        {profile->own_levels_folder(), profile->autosave_folder(),
                         profile->library_folder(), profile->clipboard_file()}};
  context.make_studio_screen = [&studio] { return studio.make_screen(); };
  if (!arguments.studio.empty()) {
    if (const Status opened = studio.open(arguments.studio); !opened) return opened.error();
  }
  return run_game(**graphics, context, studio, *std::move(first),
                  {*size, arguments.reports_screens, arguments.size ? 1 : display_scale()});
}

}  // namespace

void describe_play(Command command) {
  const auto arguments = std::make_shared<PlayArguments>();
  command.option("--connect", "WHERE", arguments->connect,
                 "Join by a room's code, an invite or HOST[:PORT]");
  command.option("--room", "NAME", arguments->room, "The room to join or create (default main)");
  command.option("--level", "LEVEL", arguments->named_level, "A new room's level, or a replay's");
  command.flag("--drop-in", arguments->drop_in, "In a new room, latecomers join a team's match");
  command.flag("--publish", arguments->publish,
               "A new room's matches are public though it is locked");
  arguments->password.add_to(command);
  command.option("--accept-key", "HEX", arguments->accept_key, "Trust this key for the server");
  command.flag("--spectate", arguments->spectate, "Only watch");
  command.option("--play", "LEVEL", arguments->play, "Play a file, folder or built-in level here");
  command.option("--bots", {0, kMaxLocalBots}, arguments->bots,
                 "How many bots join a local match, by default on the first built-in level");
  command.option("--from", arguments->from,
                 "Practise a local match from this many seconds into its level");
  command.option("--replay", "FILE", arguments->replay, "Watch a replay or a bundle");
  command.option("--studio", "LEVEL", arguments->studio, "Edit a level, or start a new one there");
  command.option("--bind", "ADDR", arguments->bind,
                 "The address to host on, and whose network Join searches (default all)");
  command.option("--name", "NAME", arguments->name, "What other players see");
  command.option("--mode", "MODE", arguments->mode,
                 "survival, coop or rescue, for a local match or a new room");
  command.option("--seed", {0, kMaxSeed}, arguments->seed,
                 "Fixes the level's random values, in a local match or a new room");
  command.option("--lives", {0, kMaxLives}, arguments->lives,
                 "Lives in a local match or a new room; 0 is endless (default 3)");
  command.option("--profile", "DIR", arguments->profile, "Holds your key, settings and replays");
  command.option("--size", "WxH", arguments->size, "The window's size (default 1280x720)");
  command.flag("--report-screens", arguments->reports_screens,
               "Print a line for each screen that is shown, for scripts");
  for (const char* local : {"--play", "--bots", "--from"}) {
    command.exclude("--connect", local);
    command.exclude("--replay", local);
  }
  command.exclude("--connect", "--replay");
  for (const char* other : {"--connect", "--replay", "--play", "--bots", "--from"})
    command.exclude("--studio", other);
  command.examples({"tutti", "tutti --play my-level/ --bots 2 --seed 7",
                    "tutti --connect example.org --room friends --name Ada",
                    "tutti --replay match.tuttireplay", "tutti --studio my-level/"});
  const Command::Action run = [arguments] {
    const Result<ExitStatus> played = play(*arguments);
    return played ? *played : report(played.error());
  };
  command.action(run);
  Command join = command.subcommand("join", "Joins by a tutti:// link. Desktops call this.");
  join.option("link", "LINK", arguments->connect, "An invite");
  join.action(run);
}

}  // namespace tutti
