#pragma once

#include <atomic>

#include "server/host/loop_thread.hpp"
#include "server/host/mailbox.hpp"
#include "server/records/store.hpp"

namespace tutti {

// A thread with its own connection to the database, which does jobs for a loop, in order.
class StoreThread {
 public:
  StoreThread(EventLoop& home, std::filesystem::path data_dir, std::size_t max_waiting)
      : home_(home), data_dir_(std::move(data_dir)), max_waiting_(max_waiting) {
    thread_.start_in_background();
  }
  // Waits for the job in hand, and drops the rest.
  ~StoreThread() {
    is_closing_ = true;
    thread_.finish();
  }

  // `work` takes a Store& and gives a Result. `done` hears that later, on the home loop, or else
  // why the job could not be done.
  template <class Work, class Done>
  void ask(Work work, Done done) {
    using Answer = std::invoke_result_t<Work, Store&>;
    const auto on_the_store = [this, work = std::move(work)] {
      const Status opened = open();
      Answer answer = opened ? work(*store_) : Answer{opened.error()};
      // The file may be mended or put back, which only a new connection would see.
      if (!answer && answer.error().kind == ErrorKind::unreadable) store_.reset();
      return answer;
    };
    run(on_the_store, std::move(done));
  }

  // Like `ask`, but `work` takes nothing, and is done even if the database cannot be opened.
  template <class Work, class Done>
  void run(Work work, Done done) {
    using Answer = std::invoke_result_t<Work>;
    if (waiting_ >= max_waiting_) {
      return home_.post([done] { done(Answer{Error{"the server is too busy; try again later"}}); });
    }
    ++waiting_;
    thread_.post([this, work = std::move(work), done = std::move(done)] {
      if (is_closing_) return;
      const Answer answer = work();
      home_.post([this, done, answer] {
        --waiting_;
        done(answer);
      });
    });
  }

  // The job in hand included.
  [[nodiscard]] std::size_t waiting() const { return waiting_; }
  // For a long job to look at.
  [[nodiscard]] bool is_closing() const { return is_closing_; }

 private:
  Status open() {
    if (store_ && !store_->is_stale()) return Ok{};
    store_.reset();
    // A database that was deleted must not be replaced by one that may lack its bans.
    Result<Store> opened = Store::open(data_dir_, Store::IfMissing::refuse);
    if (!opened) return opened.error();
    store_ = *std::move(opened);
    return Ok{};
  }

  Mailbox home_;
  std::filesystem::path data_dir_;
  std::size_t max_waiting_;
  std::size_t waiting_ = 0;
  std::atomic<bool> is_closing_ = false;
  std::optional<Store> store_;
  LoopThread thread_;
};

}  // namespace tutti
