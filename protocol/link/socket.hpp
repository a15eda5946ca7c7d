#pragma once

#include <string_view>
#include <utility>

#include "protocol/address/address.hpp"

namespace tutti {

// Owns a socket that belongs to no event loop yet, and so may be handed to any thread.
class Socket {
 public:
  Socket() = default;
  explicit Socket(int descriptor) : descriptor_(descriptor) {}
  Socket(Socket&& other) noexcept : descriptor_(other.release()) {}
  Socket& operator=(Socket&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Socket();

  explicit operator bool() const { return descriptor_ >= 0; }
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] int release() { return std::exchange(descriptor_, -1); }

 private:
  int descriptor_ = -1;
};

// Where a connected socket leads. All zeros if its peer is gone.
[[nodiscard]] IpAddress peer_address(int descriptor);

// These two end a stream that another thread is serving, and leave closing it to that thread.
// The first sends what fits the socket's buffer, and the peer can still be read after it.
void send_last_words(int descriptor, std::string_view words);
void cut_stream(int descriptor);

}  // namespace tutti
