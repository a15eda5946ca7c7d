#pragma once

#include <atomic>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace tutti {

// The Agones sidecar's REST API on a loopback port of its own. It refuses what the real one does in
// a cluster, and whatever else a correct game server would not ask, and notes that as a violation.
class AgonesMock {
 public:
  enum class Mode { absent, answering, hanging, trickling, babbling };

  struct Model {
    Mode mode = Mode::answering;
    std::string state = "Scheduled";
    std::vector<std::string> coming_states;  // Changes are asynchronous: each read shows one more.
    int allocations = 0;
    bool declares_names = true;
    std::uint16_t outside_port = 7000;
    bool is_current = true;
    bool fails_list_writes = false;
    int list_writes = 0;
    std::int64_t rooms = 0;
    std::int64_t room_capacity = 8;
    std::set<std::string> players;
    std::size_t player_capacity = 100;

    int heartbeats = 0;
    int reads = 0;  // How often /gameserver was asked for.
    int unanswered = 0;
    std::vector<std::string> transitions;  // The paths that asked for one, in order.
    std::vector<std::string> violations;
  };

  explicit AgonesMock(Mode mode = Mode::answering);
  ~AgonesMock();

  [[nodiscard]] std::uint16_t port() const { return port_; }

  [[nodiscard]] Model model() const {
    const std::scoped_lock lock{mutex_};
    return model_;
  }
  void change(const auto& edit) {
    const std::scoped_lock lock{mutex_};
    edit(model_);
  }
  void set_mode(Mode mode) {
    change([&](Model& model) { model.mode = mode; });
  }

  // One whole HTTP request in, one whole response out.
  static std::string answer(Model& model, const std::string& request);

 private:
  void serve();

  int reservation_;  // Bound but never listening: it keeps the port ours while we are absent.
  std::uint16_t port_ = 0;
  mutable std::mutex mutex_;
  Model model_;
  std::atomic<bool> is_over_ = false;
  std::thread thread_;
};

}  // namespace tutti
