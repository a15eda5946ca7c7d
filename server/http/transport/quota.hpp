#pragma once

#include <atomic>
#include <cstddef>

namespace tutti {

// Something that many threads share and that must not run over, such as bytes or turns.
class Quota {
 public:
  explicit Quota(std::size_t total) : left_(total) {}

  // Gives back all that it took when it goes.
  class Share {
   public:
    explicit Share(Quota& quota) : quota_(quota) {}
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() { quota_.left_ += taken_; }

    [[nodiscard]] bool take(std::size_t amount = 1) {
      std::size_t left = quota_.left_;
      do {
        if (left < amount) return false;
      } while (!quota_.left_.compare_exchange_weak(left, left - amount));
      taken_ += amount;
      return true;
    }

   private:
    Quota& quota_;
    std::size_t taken_ = 0;
  };

 private:
  std::atomic<std::size_t> left_;
};

}  // namespace tutti
