#pragma once

#include <cassert>
#include <optional>
#include <string>
#include <utility>

// The values that every module shares: bytes, text, time, ids, hashes, keys, and this header's way
// to report bad input. Nothing here touches a file, a clock or a socket.
namespace tutti {

enum class ErrorKind {
  refused,      // The content is wrong, or the other side said no.
  unsupported,  // It comes from a newer version.
  unreadable,   // A path cannot be read or written.
  usage,        // The command line is wrong.
};

// Bad input is reported with one of these; our own bugs are caught by assertions.
struct Error {
  std::string message;  // Names the cause, and is fit to show to a user.
  ErrorKind kind = ErrorKind::refused;
};

template <class T>
class [[nodiscard]] Result {
 public:
  Result(const T& value) : value_(value) {}
  Result(T&& value) : value_(std::move(value)) {}
  Result(Error error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() & { return value_.value(); }
  const T& operator*() const& { return value_.value(); }
  T&& operator*() && { return std::move(value_).value(); }
  T* operator->() { return &value_.value(); }
  const T* operator->() const { return &value_.value(); }

  [[nodiscard]] const Error& error() const {
    assert(!value_);
    return error_;
  }

 private:
  std::optional<T> value_;
  Error error_;
};

// The result of work that yields nothing: `return Ok{};`.
struct Ok {};
using Status = Result<Ok>;

}  // namespace tutti
