#pragma once

#include <functional>
#include <future>
#include <memory>
#include <utility>

namespace tutti {

// Does pieces of work on other threads, one after another. Its last copy waits for them.
class BackgroundWorker {
 public:
  void operator()(std::function<void()> work) const {
    *latest_ = std::async(std::launch::async,
                          [earlier = std::move(*latest_), work = std::move(work)]() mutable {
                            if (earlier.valid()) earlier.get();
                            std::exchange(work, {})();  // That frees what it holds.
                          });
  }

 private:
  std::shared_ptr<std::future<void>> latest_ = std::make_shared<std::future<void>>();
};

}  // namespace tutti
