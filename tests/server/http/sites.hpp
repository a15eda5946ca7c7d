#pragma once

#include <gmock/gmock.h>

#include "protocol/link/server_list.hpp"
#include "server/http/api/api.hpp"
#include "server/http/transport/web_server.hpp"
#include "server/records/database/database.hpp"
#include "server/records/ingest.hpp"
#include "server/records/level_archive.hpp"
#include "server/records/moderation.hpp"
#include "shared/packed/packed.hpp"
#include "shared/replay/bundle.hpp"
#include "shared/replay/playback.hpp"
#include "shared/replay/replay_writer.hpp"
#include "shared/system/files.hpp"
#include "tests/server/http/raw_http.hpp"
#include "tests/support/running_server.hpp"

namespace tutti {

inline std::unique_ptr<WebServer> serve_on_loopback(std::vector<Route> routes,
                                                    const WebLimits& limits = {}) {
  return *WebServer::start(IpAddress::parse("127.0.0.1"), 0, std::move(routes), limits,
                           [](std::string_view, int) {});
}

// A one-second match among players who stand still, as `witness` signed it.
struct SignedMatch {
  explicit SignedMatch(const KeyPair& witness, const std::vector<std::string>& names = {"one"},
                       const RankingTerms& ranking = {}, std::optional<Seed> chosen = {}) {
    Diagnostics found;
    const LoadedLevel loaded = *parse_level(bar_level_json(1), found);
    packed_level = pack_level(*loaded.level, {});
    header = {.level = loaded.id,
              .level_title = "Bar",
              .options = {.seed = chosen.value_or(Seed{1})},
              .seed_source = chosen ? SeedSource::chosen : SeedSource::drawn,
              .started_at = unix_now(),
              .ranking = ranking};
    fill_with_entropy(header.id.bytes);
    for (const std::string& name : names) {
      header.players.push_back({name, KeyPair::generate().public_key()});
    }
    Playback playback{header, std::make_shared<const BakedLevel>(loaded.level)};
    ReplayWriter writer{header};
    while (!playback.match().finished) writer.add(playback.step());
    writer.finish(result_of(playback.match(), *loaded.level), &witness);
    replay = writer.take_bytes();
  }

  [[nodiscard]] Bytes bundle() const { return *bundle_replay(replay, packed_level); }
  [[nodiscard]] std::string path() const { return "/api/v1/matches/" + header.id.hex(); }

  MatchHeader header;
  Bytes packed_level;
  Bytes replay;
};

// A data folder, as a server that signs with `key` keeps it.
struct Records {
  Records() { EXPECT_TRUE(adopt_own_key(store, key.public_key())); }

  SignedMatch play(const std::vector<std::string>& names = {"one"}, Publish publish = Publish::no) {
    return record(SignedMatch{key, names}, publish);
  }

  SignedMatch record(const SignedMatch& match, Publish publish = Publish::no) {
    const auto file = store.replays_dir() / (match.header.id.hex() + ".tuttireplay");
    EXPECT_TRUE(archive_level(folder.path(), match.header.level, match.packed_level));
    EXPECT_TRUE(write_file(file, match.replay));
    EXPECT_EQ(ingest_replay(store, file, publish)->intake, Intake::recorded);
    return match;
  }

  void flag(const SignedMatch& match) {
    Database& database = database_of(store);
    EXPECT_TRUE(database.write([&]() -> Status {
      database.run(
          "INSERT INTO flags SELECT id, 'fast-inputs', 40, 'fast', 1 FROM runs WHERE match_id = ?",
          match.header.id);
      return Ok{};
    }));
  }

  void trust(const KeyPair& other) {
    EXPECT_TRUE(trust_key(store, other.public_key(), {"test", "a server of ours"}));
  }

  ScratchFolder folder;
  KeyPair key = KeyPair::generate();
  Store store = *Store::open(folder.path());
};

// Change `now` only while no request is under way.
struct StandInServer final : ServerControl {
  StandInServer() { now.taken_at = now.started_at = steady_now() + std::chrono::hours{1}; }

  [[nodiscard]] std::shared_ptr<const ServerStatus> status() const override {
    return std::make_shared<const ServerStatus>(now);
  }
  void drain() override { now.phase = ServerPhase::draining; }
  void shut_down() override { now.phase = ServerPhase::stopping; }
  void advertise(const FleetPlace& place) override { now.public_address = place.address; }

  ServerStatus now;
};

// It lists one server, and tells a member where it calls from.
struct StandInCommunity final : CommunityService {
  Result<Bytes> answer_member(ByteView /*message*/, const IpAddress& from) override {
    const std::string address = from.text();
    return Bytes{address.begin(), address.end()};
  }
  Result<std::shared_ptr<const std::string>> servers_as_json(const std::string& host) override {
    return std::make_shared<const std::string>(
        servers_json(std::array{listing_of({.levels = {{"bar"}}, .rooms = {{}}}, {host}, {})}));
  }
  std::vector<ServerRooms> rooms_of_members() override { return {}; }
  Result<std::string> give_order(const std::string& /*server*/, const Order& order) override {
    orders.push_back(order);
    return std::string{"done"};
  }

  std::vector<Order> orders;
};

// The real routes, over real records and a stand-in for the game server.
struct ApiSite : Records {
  explicit ApiSite(const HttpSettings& settings = {.verify_max_time = std::chrono::minutes{2}})
      : context{folder.path(), settings, server, nullptr, program_path("tuttictl"), &community} {}

  [[nodiscard]] RawReply get(std::string_view path) const { return http_get(web->port(), path); }
  [[nodiscard]] RawReply post(std::string_view path, ByteView body) const {
    return http_post(web->port(), path, body);
  }

  StandInServer server;
  StandInCommunity community;
  ApiContext context;
  std::unique_ptr<WebServer> web = serve_on_loopback(api_routes(context));
};

MATCHER_P2(is_refusal, status, words, "") {
  *result_listener << arg.status << " " << arg.body;
  return arg.status == status &&
         arg.json().at("error").template get<std::string>().find(words) != std::string::npos;
}

}  // namespace tutti
