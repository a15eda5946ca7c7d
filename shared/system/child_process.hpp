#pragma once

#include <chrono>
#include <functional>
#include <stop_token>

#include "shared/core/bytes.hpp"
#include "shared/core/result.hpp"

namespace tutti {

// Gives the next piece, which holds until the next call, or nothing at the end.
using ByteSource = std::function<ByteView()>;

// The path at which a child finds its ChildPlan::file.
extern const std::string_view kChildFile;

struct ChildBounds {
  std::chrono::steady_clock::duration time;
  std::size_t memory_bytes = 0;
  std::stop_token stop;
};

struct ChildPlan {
  std::vector<std::string> command;  // A program without a folder is looked for on the PATH.
  ByteSource file;                   // All of it is read before the child starts.
  ByteSource input;                  // It becomes standard input, as the child reads it.
  // With these the child has a low priority, and is killed when its time is over or at a stop.
  std::optional<ChildBounds> bounds;
};

struct ChildOutcome {
  bool succeeded = false;  // It took all of its input, and ended with status 0.
  bool was_cut_short = false;
  std::string output;
  std::string errors;
};

// Runs another program to its end. An Error means that it could not be started, and is of kind
// `unreadable` if there is no such program. From then on this process ignores SIGPIPE.
Result<ChildOutcome> run_child(ChildPlan plan);

}  // namespace tutti
