#pragma once

#include <gmock/gmock.h>

#include "shared/system/folders.hpp"
#include "tests/support/network_lab.hpp"

namespace tutti {

// A machine of a NetworkLab with a Windows of its own, on which the zip has been unpacked.
class WindowsMachine {
 public:
  explicit WindowsMachine(const LabHost& machine) : host(machine) {
    host.shell("unzip -q " + program_path("../packages").string() + "/*.zip -d '" +
               downloads().string() + "'");
    run({"wineboot", "--init"});
    shut_down();  // A session keeps to the display that it began with, and this one had none.
  }
  WindowsMachine(const WindowsMachine&) = delete;
  WindowsMachine& operator=(const WindowsMachine&) = delete;
  ~WindowsMachine() { shut_down(); }

  // This ends only what runs in this machine's own prefix.
  void shut_down() const {
    host.shell("export WINEPREFIX=" + prefix().string() + "; wineserver -k || true; wineserver -w");
  }

  [[nodiscard]] std::string program(const std::string& name) const {
    return list_folder(downloads()).at(0).path / name;
  }
  [[nodiscard]] std::filesystem::path default_profile() const {
    return prefix() / "drive_c/users/root/AppData/Roaming/Tutti";
  }

  // The name is SERVER/SHARE.
  void share(const std::filesystem::path& folder, const std::string& name) const {
    const std::filesystem::path link = prefix() / "dosdevices/unc" / name;
    std::filesystem::create_directories(link.parent_path());
    std::filesystem::create_directory_symlink(folder, link);
  }

  [[nodiscard]] std::vector<std::string> under_wine(std::vector<std::string> words) const {
    words.insert(words.begin(),
                 {"env", "WINEPREFIX=" + prefix().string(), "WINEDEBUG=-all", "USER=root",
                  "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", "LC_ALL=C.UTF-8",
                  "ALSOFT_DRIVERS=null", "TUTTI_CHAOS_SEEDS=1:20", "wine"});
    return words;
  }
  [[nodiscard]] std::vector<std::string> game() const { return under_wine({program("tutti.exe")}); }

  Finished run(const std::vector<std::string>& words) const {
    return Process{host.command(under_wine(words)), {"DISPLAY"}}.await_exit();
  }
  Finished tuttictl(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), program("tuttictl.exe"));
    return run(arguments);
  }

  const LabHost& host;

 private:
  [[nodiscard]] std::filesystem::path prefix() const { return folder_.path() / "prefix"; }
  [[nodiscard]] std::filesystem::path downloads() const { return folder_.path() / "Мои игры 🎮"; }

  ScratchFolder folder_;
};

class UnderWine : public testing::Test {
 protected:
  explicit UnderWine(RouterKind router = RouterKind::maps_nothing) : home(lab.add_home(router)) {}

  NetworkLab lab;
  LabHome& home;
  WindowsMachine windows{lab.add_machine(home)};
  ScratchFolder scratch;
};

}  // namespace tutti
