#pragma once

#include <memory>
#include <stdexcept>

namespace tutti {

template <auto Free>
struct FreeWith {
  void operator()(auto* pointer) const { Free(pointer); }
};

// Owns an object of a C library.
template <class T, auto Free>
using Owned = std::unique_ptr<T, FreeWith<Free>>;

// For OpenSSL calls that no input can make fail.
inline void must_succeed(int status) {
  if (status <= 0) throw std::runtime_error("OpenSSL failed: out of memory or badly installed");
}

}  // namespace tutti
