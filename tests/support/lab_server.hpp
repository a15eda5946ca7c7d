#pragma once

#include <fmt/format.h>

#include "shared/core/key_pair.hpp"
#include "tests/support/network_lab.hpp"
#include "tests/support/running_server.hpp"

namespace tutti {

// tutti-server on a host of a NetworkLab, with its default ports on every address. It offers the
// one level "bar".
class LabServer {
 public:
  // Each of `settings` is KEY=VALUE.
  LabServer(const LabHost& host, const std::vector<std::string>& settings)
      : process(command_on(host, settings)) {
    const std::string line = process.await_line("listening port=");
    key = line.substr(line.rfind('=') + 1);
  }

  // Runs tuttictl on its data folder.
  [[nodiscard]] Finished tuttictl(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--data", folder.path() / "data"});
    return run_program("tuttictl", arguments);
  }

  ScratchFolder folder;
  Process process;
  std::string key;

 private:
  [[nodiscard]] std::vector<std::string> command_on(
      const LabHost& host, const std::vector<std::string>& settings) const {
    std::vector<std::string> words{program_path("tutti-server"),
                                   "--data",
                                   folder.path() / "data",
                                   "--levels",
                                   folder.write("levels/bar.json", bar_level_json(2)).parent_path(),
                                   "--set=builtin_levels=false",
                                   "--set=countdown_ms=1000",
                                   "--set=http_bind=0.0.0.0"};
    for (const std::string& setting : settings) words.push_back("--set=" + setting);
    return host.command(words);
  }
};

// A centre and two listed members, each on a host of its own. Only the second takes uploads.
struct LabCommunity {
  explicit LabCommunity(NetworkLab& lab)
      : centre_host(lab.add_server()), centre(centre_host, {"name=Night owls"}) {
    for (const std::string name : {"North", "South"}) {
      const KeyPair key = KeyPair::generate();
      std::ignore = centre.tuttictl({"trust", "add", key.public_key().hex(), "--reason", "ours"});
      members.emplace_back(
          *member_hosts.emplace_back(&lab.add_server()),
          std::vector<std::string>{
              "name=" + name, "listed=true",
              fmt::format("publish_url=http://{}:27116", centre_host.address),
              "signing_key_file=" + centre.folder.write(name, key.secret().hex()).string(),
              name == "South" ? "max_upload_mib=16" : "max_upload_mib=0"});
    }
    for (LabServer& member : members) member.process.await_line("this server is listed");
  }

  const LabHost& centre_host;
  LabServer centre;
  std::vector<const LabHost*> member_hosts;
  std::deque<LabServer> members;
};

}  // namespace tutti
