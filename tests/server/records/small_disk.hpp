#pragma once

#include <cassert>
#include <filesystem>
#include <fstream>

#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

namespace tutti {

// A file system of a few megabytes, which only this process and its children see. Not every system
// allows one.
class SmallDisk {
 public:
  // It covers `folder`.
  explicit SmallDisk(std::filesystem::path folder)
      : path_(std::move(folder)),
        is_mounted_(enter_own_namespace() &&
                    ::mount("tmpfs", path_.c_str(), "tmpfs", 0, "size=8m") == 0) {}
  SmallDisk(const SmallDisk&) = delete;
  SmallDisk& operator=(const SmallDisk&) = delete;
  ~SmallDisk() {
    if (is_mounted_) ::umount2(path().c_str(), MNT_DETACH);
  }

  [[nodiscard]] bool is_mounted() const { return is_mounted_; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  // Takes all the room but `spare` bytes.
  void fill(std::uintmax_t spare = 0) const {
    assert(is_mounted_);
    const std::filesystem::path ballast = path() / "ballast";
    const std::string block(4096, 'x');
    for (std::ofstream out{ballast, std::ios::app}; out << block;) {
    }
    resize_file(ballast, file_size(ballast) - spare);
  }
  void make_room() const { std::filesystem::remove(path() / "ballast"); }

 private:
  static bool enter_own_namespace() {
    if (::unshare(CLONE_NEWNS) != 0) {
      const uid_t user = ::getuid();
      const gid_t group = ::getgid();
      if (::unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0) return false;
      std::ofstream{"/proc/self/setgroups"} << "deny";
      std::ofstream{"/proc/self/uid_map"} << user << ' ' << user << " 1";
      std::ofstream{"/proc/self/gid_map"} << group << ' ' << group << " 1";
    }
    return ::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0;
  }

  std::filesystem::path path_;
  bool is_mounted_;
};

}  // namespace tutti
