// recorder LEVEL FOLDER: writes what real programs cannot be made to write at will.

#include <cstdio>

#include "client/profile/saved_servers.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/selftest/samples.hpp"
#include "shared/system/files.hpp"
#include "tests/support/netsim/exchange.hpp"

namespace tutti {
namespace {

using namespace std::chrono_literals;

template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  return *std::move(result);
}

LoadedLevel level_with_a_song() {
  const std::string_view song = "not much of a song";
  LoadedLevel loaded = sweeping_level(2);
  Level level = *loaded.level;
  level.music = Music{"song.ogg", 0.5F, 120};
  level.media["song.ogg"] = sha256(bytes_of(song));
  return must(unpack_level(pack_level(level, {{"song.ogg", {song.begin(), song.end()}}}), 1 << 20));
}

void write_packed_levels(const std::filesystem::path& folder) {
  std::vector levels{level_with_a_song()};
  for (const Sample& sample : sample_levels()) levels.push_back(sample.loaded);
  for (const LoadedLevel& one : levels) {
    must(write_file(folder / one.id.hex(), pack_level(*one.level, *one.media)));
  }
}

// Coop, with a cursor, dashes, wipes, filled ticks, and players who join, drop, resume and leave.
Bytes eventful_match() {
  const LoadedLevel level = sweeping_level(20);
  SimWorld world{config_with(level), {.overtime = 20s}};
  world.add_party(3, {.join = join_with_drop_in(1)});
  world.clients[0].session().set_input_source([&](const Match&, Timeline&, Slot) {
    return Input::pointing({world.random.between(-1, 1), world.random.between(-1, 1)},
                           world.random.chance(0.05F));
  });
  if (!world.run_to(Tick{60})) throw std::runtime_error("the match did not start");
  world.clients[1].crash();
  world.run_for(1s);
  world.clients[1].cut_stream();
  world.add();
  world.run_for(12s);
  world.clients[1].start();
  world.run_for(3s);
  world.clients[2].session().request(Request::leave_room);
  if (!world.run_until([&] { return world.first_match().outcome.has_value(); })) {
    throw std::runtime_error("the match did not end");
  }
  return must(bundle_replay(world.first_match().replay, pack_level(*level.level, {})));
}

void record(const std::filesystem::path& level, const std::filesystem::path& folder) {
  must(write_file(folder / "exchange", encode_exchange(record_exchange(must(load_level(level))))));
  must(write_file(folder / "eventful.tuttireplay", eventful_match()));
  write_packed_levels(folder / "packed");
  const SavedServer saved{{{"example.org", 4000}, "", PublicKey{{7}}}, "Búhos de noche"};
  must(SavedServers{SavedServers::Kind::communities, folder / "profile/communities"}.add(saved));
  must(SavedServers{SavedServers::Kind::favourites, folder / "profile/favourites"}.add(saved));
}

}  // namespace
}  // namespace tutti

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: recorder LEVEL FOLDER");
  tutti::record(argv[1], argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
