#include "protocol/link/event_loop.hpp"

#include <list>
#include <utility>

#include <asio/executor_work_guard.hpp>
#include <asio/io_context.hpp>
#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/steady_timer.hpp>

namespace tutti {
namespace {

struct SignalWatch {
  SignalWatch(asio::io_context& context, std::function<void(int)> on_signal)
      : signals(context), handler(std::move(on_signal)) {}

  void wait() {
    signals.async_wait([this](const std::error_code& error, int signal) {
      if (error) return;
      wait();
      handler(signal);
    });
  }

  asio::signal_set signals;
  std::function<void(int)> handler;
};

}  // namespace

struct EventLoop::State {
  asio::io_context context{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_running{context.get_executor()};
  std::list<SignalWatch> signal_watches;

  // Only a stop that was seen is forgotten, so that one racing with the end of a `poll` is kept.
  void forget_stop() {
    if (context.stopped()) context.restart();
  }
};

EventLoop::EventLoop(std::shared_ptr<const PausableClock> clock)
    : clock_(std::move(clock)), state_(std::make_unique<State>()) {}
EventLoop::~EventLoop() = default;

void EventLoop::run() {
  state_->context.run();
  state_->forget_stop();
}

void EventLoop::run_for(Duration duration) {
  state_->context.run_for(duration);
  state_->forget_stop();
}

void EventLoop::poll() {
  state_->context.poll();
  state_->forget_stop();
}

void EventLoop::stop() { state_->context.stop(); }

void EventLoop::post(std::function<void()> work) { asio::post(state_->context, std::move(work)); }

void EventLoop::on_signal(const std::vector<int>& signals, std::function<void(int)> handler) {
  SignalWatch& watch = state_->signal_watches.emplace_back(state_->context, std::move(handler));
  for (const int signal : signals) watch.signals.add(signal);
  watch.wait();
}

asio::io_context& EventLoop::context() { return state_->context; }

struct Timer::State : std::enable_shared_from_this<State> {
  explicit State(EventLoop& home) : loop(home), timer(home.context()) {}

  void wait_for(Duration time) {
    timer.expires_after(time);
    timer.async_wait([weak = weak_from_this(), awaited = ++generation](const std::error_code&) {
      if (const auto state = weak.lock(); state && state->generation == awaited) state->expire();
    });
  }

  void expire() {
    // The wait ends early only if the clock was paused meanwhile, as it may still be.
    constexpr Duration kShortestRetry = std::chrono::milliseconds{2};
    const Instant now = loop.now();
    if (now < due) return wait_for(std::max(due - now, kShortestRetry));
    std::exchange(callback, nullptr)();
  }

  EventLoop& loop;
  asio::steady_timer timer;
  Instant due;
  std::function<void()> callback;
  std::uint64_t generation = 0;  // Cancels, as Asio cannot once a wait has expired.
};

Timer::Timer(EventLoop& loop) : state_(std::make_shared<State>(loop)) {}
Timer::~Timer() = default;

void Timer::arm(Instant when, std::function<void()> callback) {
  state_->callback = std::move(callback);
  state_->due = when;
  state_->wait_for(when - state_->loop.now());
}

void Timer::arm_after(Duration delay, std::function<void()> callback) {
  arm(state_->loop.now() + delay, std::move(callback));
}

void Timer::cancel() {
  ++state_->generation;
  state_->callback = nullptr;
}

}  // namespace tutti
