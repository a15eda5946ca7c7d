#pragma once

#include <filesystem>

#include "protocol/link/event_loop.hpp"
#include "shared/core/result.hpp"

namespace tutti {

// Takes requests from the server's own user, and from root, and gives each one answer.
class AdminSocket {
 public:
  static constexpr std::size_t kMaxCalls = 16;  // At once; more are hung up on.
  static constexpr Duration kPatience =
      std::chrono::seconds{10};  // To ask, and to read the answer.

  // Call it once, on the loop's thread, at any time.
  using Answer = std::function<void(std::string)>;
  using OnRequest = std::function<void(std::string_view, Answer)>;

  // The caller must hold the data folder's lock: a socket that is there already is taken for stale.
  static Result<std::unique_ptr<AdminSocket>> open(EventLoop& loop,
                                                   const std::filesystem::path& data_dir,
                                                   OnRequest on_request);
  // Removes the socket.
  virtual ~AdminSocket() = default;
};

}  // namespace tutti
