#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/support/paths.hpp"

namespace tutti {

struct Finished {
  int status = 0;  // 128 + the signal, if one ended it.
  std::string out;
  std::string err;
};

// A child that is killed, by its id, when this goes out of scope. The time limits only keep a
// broken build from hanging the suite: when one passes, the call throws.
class Process {
 public:
  // `environment` adds NAME=VALUE entries; a bare NAME removes that variable.
  explicit Process(const std::vector<std::string>& command,
                   const std::vector<std::string>& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // The first whole line of standard output or error that holds `part`.
  std::string await_line(std::string_view part, std::chrono::seconds limit = kPatience);
  // Gives up, with `complaint` and all that the child said, if that ends first.
  void await(const std::string& complaint, const std::function<bool()>& holds);
  Finished await_exit(std::chrono::seconds limit = kPatience);
  void signal(int number) const;
  [[nodiscard]] int id() const { return id_; }
  [[nodiscard]] bool is_running();

  [[nodiscard]] std::string out() const;
  [[nodiscard]] std::string err() const;

 private:
  static constexpr std::chrono::seconds kPatience{120};

  ScratchFolder output_;
  int id_ = 0;
  std::optional<int> status_;
};

// Runs one of our programs to its end.
Finished run_program(std::string_view name, const std::vector<std::string>& arguments);

}  // namespace tutti
