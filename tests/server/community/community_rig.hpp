#pragma once

#include <gmock/gmock.h>

#include "protocol/link/centre_call.hpp"
#include "protocol/link/server_sockets.hpp"
#include "tests/server/daemon/operator_rig.hpp"
#include "tests/server/http/raw_http.hpp"

namespace tutti {

// A real centre on loopback, which keeps its HTTP port through a restart, and members that it
// trusts.
class CommunityRig : public testing::Test {
 protected:
  using Settings = std::vector<std::string>;

  static std::vector<std::string> flags_of(const Settings& settings) {
    std::vector<std::string> flags;
    for (const std::string& setting : settings) flags.push_back("--set=" + setting);
    return flags;
  }

  void start_centre(Settings settings = {}) {
    settings.insert(settings.end(), {"name=Owls", "trusted_keys=" + fleet_key.public_key().hex(),
                                     fmt::format("http_port={}", free_port())});
    centre.emplace(levels, flags_of(settings));
  }

  // Each has an identity of its own, and signs with the key that they share.
  RunningServer& add_member(const std::string& name, Settings settings = {}) {
    if (!centre) start_centre();
    settings.insert(
        settings.begin(),
        {"name=" + name, fmt::format("publish_url=http://127.0.0.1:{}", centre->http_port()),
         "signing_key_file=" + folder.write("fleet.key", fleet_key.secret().hex()).string()});
    RunningServer& member = members.emplace_back(levels, flags_of(settings));
    member.process().await_line(
        std::ranges::count(settings, "listed=true") > 0 ? "this server is listed" : "the centre ");
    return member;
  }

  static Finished tuttictl_at(const ServerUnderTest& server, std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--data", server.data()});
    Finished run = run_program("tuttictl", arguments);
    EXPECT_EQ(run.status, 0) << run.err;
    return run;
  }

  [[nodiscard]] json listed() const {
    return http_get(centre->http_port(), "/api/v1/servers", "Host: 127.0.0.1\r\n")
        .json()
        .at("servers");
  }

  [[nodiscard]] Result<CentreAnswer> ask_centre(const CentreQuestion& question) const {
    EventLoop loop;
    return CentreCall{loop, {{"127.0.0.1", centre->port()}}, question}.await();
  }

  [[nodiscard]] int metric(const std::string& name) const {
    const std::string text = http_get(centre->http_port(), "/metrics").body;
    return std::stoi(text.substr(text.find("\ntutti_" + name + " ") + name.size() + 8));
  }

  static RoomCode await_code(Guest& guest) {
    guest.run_until([&] { return guest.session().room()->code.has_value(); });
    return *guest.session().room()->code;
  }

  RunningServer::LevelTexts levels{{"bar", bar_level_json(1)}};
  ScratchFolder folder;
  KeyPair fleet_key = KeyPair::generate();
  std::optional<RunningServer> centre;
  std::deque<RunningServer> members;

 private:
  static std::uint16_t free_port() {
    return bind_server_sockets(IpAddress::parse("127.0.0.1"), 0)->port;
  }
};

}  // namespace tutti
