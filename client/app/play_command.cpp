#include <fmt/core.h>

#include "client/app/commands.hpp"
#include "client/app/game.hpp"
#include "client/app/profile.hpp"
#include "server/hosting/local_server.hpp"
#include "shared/core/text.hpp"
#include "shared/levels/builtin.hpp"

namespace tutti {
namespace {

constexpr int kDefaultBots = 3;
constexpr int kMaxLocalBots = 63;

struct PlayArguments {
  std::string connect;
  std::string room;
  std::string room_level;
  std::string password;
  std::string accept_key;
  std::string level;
  std::optional<int> bots;
  std::string name;
  int seed = 0;
  int lives = MatchOptions{}.lives;
  std::string profile;
  std::string size{kDefaultPictureSize};

  [[nodiscard]] MatchOptions match_options() const {
    return {.lives = lives, .seed = {static_cast<std::uint32_t>(seed)}};
  }
};

// What both ways of playing start from.
struct Launch {
  Profile profile;
  GameOptions game;
};

Result<Launch> prepare_launch(const PlayArguments& arguments) {
  const Result<PictureSize> size = parse_picture_size(arguments.size);
  if (!size) return size.error();
  if (arguments.connect.empty() &&
      !(arguments.room + arguments.room_level + arguments.password + arguments.accept_key)
           .empty()) {
    return Error{"--room, --level, --password and --accept-key need --connect", ErrorKind::usage};
  }
  const Result<Profile> profile = Profile::locate(arguments.profile);
  if (!profile) return profile.error();
  const Result<KeyPair> identity = KeyPair::load_or_create(profile->key_file());
  if (!identity) return identity.error();

  std::string name = printable(trimmed(arguments.name), kMaxNameBytes);
  if (name.empty()) name = "Player " + identity->public_key().hex().substr(0, 4);
  const Hello hello{.name = name, .password = arguments.password};
  return Launch{*profile, {.online = {.identity = *identity, .client = {hello}}, .size = *size}};
}

Result<ExitStatus> play_online(const PlayArguments& arguments, Launch launch) {
  const Result<HostPort> server = HostPort::parse(arguments.connect);
  if (!server) return Error{server.error().message, ErrorKind::usage};
  const KnownServers known{launch.profile.known_servers_file()};
  if (!arguments.accept_key.empty()) {
    const std::optional<PublicKey> key = PublicKey::parse(arguments.accept_key);
    if (!key) return Error{"--accept-key takes a key of 64 hex digits", ErrorKind::usage};
    if (const Status kept = known.remember(*server, *key); !kept) return kept.error();
  }
  const auto graphics = Graphics::create();
  if (!graphics) return graphics.error();

  GameOptions& game = launch.game;
  game.online.server = *server;
  game.online.known_servers = known;
  game.room = {.room = arguments.room,
               .password = arguments.password,
               .settings = {.options = arguments.match_options()}};
  if (!arguments.room_level.empty()) game.room.settings.playlist = {arguments.room_level};
  game.flow = {.waiting_sentence = fmt::format("Connecting to {}…", server->text())};
  LevelCache levels{launch.profile.level_cache_folder()};
  return run_game(**graphics, levels, game);
}

Result<ExitStatus> play_locally(const PlayArguments& arguments, Launch launch) {
  const bool has_chosen = !arguments.level.empty();
  const Result<LoadedLevel> level =
      has_chosen ? open_level(arguments.level) : *builtin_level(builtin_level_names().front());
  if (!level) return level.error();
  const auto graphics = Graphics::create();
  if (!graphics) return graphics.error();
  const auto server =
      LocalServer::start({.data_dir = launch.profile.local_server_folder(),
                          .level = *level,
                          .options = arguments.match_options(),
                          .bots = arguments.bots.value_or(has_chosen ? 0 : kDefaultBots)});
  if (!server) return server.error();

  GameOptions& game = launch.game;
  game.online.server = (*server)->address();
  game.online.server_key = (*server)->key();
  game.room = (*server)->room();
  game.flow = {.waiting_sentence = fmt::format("Starting {}…", printable(level->title)),
               .skips_lobby = true};
  LevelCache levels;
  levels.add(make_ready(*level));
  return run_game(**graphics, levels, game);
}

ExitStatus play(const PlayArguments& arguments) {
  const Result<Launch> launch = prepare_launch(arguments);
  if (!launch) return report(launch.error());
  const Result<ExitStatus> played = arguments.connect.empty() ? play_locally(arguments, *launch)
                                                              : play_online(arguments, *launch);
  return played ? *played : report(played.error());
}

}  // namespace

void describe_play(Command command) {
  const auto arguments = std::make_shared<PlayArguments>();
  command.option("--connect", "HOST[:PORT]", arguments->connect, "Join a server");
  command.option("--room", "NAME", arguments->room, "The room to join or create (default main)");
  command.option("--level", "NAME", arguments->room_level, "For a new room: a level of the server");
  command.option("--password", "TEXT", arguments->password, "The server's or the room's");
  command.option("--accept-key", "HEX", arguments->accept_key, "Trust this key for the server");
  command.option("--play", "LEVEL", arguments->level, "Play a file, folder or built-in level here");
  command.option("--bots", {0, kMaxLocalBots}, arguments->bots,
                 "Bots in a local match (default 0 with --play, else 3)");
  command.option("--name", "NAME", arguments->name, "What other players see");
  command.option("--seed", {0, kMaxSeed}, arguments->seed, "For a local match or a new room");
  command.option("--lives", {0, kMaxLives}, arguments->lives, "Likewise; 0 is endless (default 3)");
  command.option("--profile", "DIR", arguments->profile, "Holds your key, servers and levels");
  command.option("--size", "WxH", arguments->size, "Of the window (default 1280x720)");
  command.exclude("--connect", "--play");
  command.exclude("--connect", "--bots");
  command.examples({"tutti", "tutti --play my-level/ --bots 2 --seed 7",
                    "tutti --connect example.org --room friends --name Ada"});
  command.action([arguments] { return play(*arguments); });
}

}  // namespace tutti
