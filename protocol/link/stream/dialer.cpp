#include "protocol/link/stream/dialer.hpp"

#include <list>
#include <mutex>
#include <thread>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <fmt/format.h>

#include "protocol/address/asio_address.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxDialedAddresses = 16;

// Lets a look-up, which nothing can interrupt, outlive both the dialer and the loop.
class LookupMailbox {
 public:
  explicit LookupMailbox(EventLoop& loop) : loop_(&loop) {}

  void post(std::function<void()> work) {
    const std::scoped_lock lock{mutex_};
    if (loop_) loop_->post(std::move(work));
  }

  void close() {
    const std::scoped_lock lock{mutex_};
    loop_ = nullptr;
  }

 private:
  std::mutex mutex_;
  EventLoop* loop_;
};

}  // namespace

std::vector<IpAddress> resolve_host(const std::string& host) {
  std::vector<IpAddress> addresses;
  try {
    asio::io_context context;
    for (const auto& entry : asio::ip::tcp::resolver{context}.resolve(host, "0")) {
      addresses.push_back(from_asio(entry.endpoint().address()));
    }
  } catch (const std::system_error&) {
    return {};
  }
  // The other family comes second, since one is often broken as a whole.
  const auto other = std::ranges::find_if(
      addresses, [&](const IpAddress& each) { return each.is_v4() != addresses.front().is_v4(); });
  if (other != addresses.end()) std::rotate(addresses.begin() + 1, other, other + 1);
  return addresses;
}

class Dialer::State : public std::enable_shared_from_this<State> {
 public:
  State(EventLoop& loop, HostPort server, Duration stagger, OnDone on_done)
      : loop_(loop),
        server_(std::move(server)),
        stagger_(stagger),
        on_done_(std::move(on_done)),
        mailbox_(std::make_shared<LookupMailbox>(loop)),
        deadline_(loop),
        next_start_(loop) {}

  void start(const ConnectOptions& options) {
    fail_after(options.connect_deadline,
               fmt::format("Connecting to {} timed out. Check the address and your network.",
                           server_.text()));
    if (const auto literal = IpAddress::parse(server_.host)) return on_resolved({*literal});
    try {
      std::thread{[mailbox = mailbox_, weak = weak_from_this(), resolver = options.resolver,
                   host = server_.host] {
        mailbox->post([weak, addresses = resolver(host)] {
          if (const auto self = weak.lock()) self->on_resolved(addresses);
        });
      }}.detach();
    } catch (const std::system_error& error) {
      fail_after({}, describe(error.code()));
    }
  }

  void abandon() {
    done_ = true;
    mailbox_->close();
    deadline_.cancel();
    next_start_.cancel();
    attempts_.clear();
  }

 private:
  void on_resolved(const std::vector<IpAddress>& addresses) {
    if (done_) return;
    if (addresses.empty()) {
      return fail_after({}, fmt::format("The host {} is unknown. Check its spelling and your "
                                        "network.",
                                        server_.host));
    }
    addresses_ = addresses;
    addresses_.resize(std::min(addresses.size(), kMaxDialedAddresses));
    start_next();
  }

  void start_next() {
    if (attempts_.size() == addresses_.size()) return;
    const IpAddress address = addresses_[attempts_.size()];
    asio::ip::tcp::socket& socket = attempts_.emplace_back(loop_.context());
    socket.async_connect({to_asio(address), server_.port},
                         [self = shared_from_this(), &socket, address](std::error_code error) {
                           if (!self->done_) self->on_attempt(socket, address, error);
                         });
    next_start_.arm_after(stagger_, [this] { start_next(); });
  }

  void on_attempt(asio::ip::tcp::socket& socket, const IpAddress& address, std::error_code error) {
    Socket connected{error ? -1 : socket.release(error)};
    if (connected) return finish(Dialed{std::move(connected), address});
    // A refusal says more than an unreachable family does.
    if (failure_ != asio::error::connection_refused) failure_ = error;
    if (++failed_ == addresses_.size()) return finish(Error{describe(failure_)});
    start_next();
  }

  [[nodiscard]] std::string describe(const std::error_code& error) const {
    if (error == asio::error::connection_refused) {
      return fmt::format("{} refused the connection. Is a server running there?", server_.text());
    }
    return fmt::format("Cannot connect to {}: {}.", server_.text(), error.message());
  }

  void fail_after(Duration delay, const std::string& message) {
    deadline_.arm_after(delay,
                        [self = shared_from_this(), message] { self->finish(Error{message}); });
  }

  void finish(Result<Dialed> result) {
    abandon();
    on_done_(std::move(result));
  }

  EventLoop& loop_;
  HostPort server_;
  Duration stagger_;
  OnDone on_done_;
  std::shared_ptr<LookupMailbox> mailbox_;
  Timer deadline_;
  Timer next_start_;
  std::vector<IpAddress> addresses_;
  std::list<asio::ip::tcp::socket> attempts_;
  std::size_t failed_ = 0;
  std::error_code failure_;
  bool done_ = false;
};

Dialer::Dialer(EventLoop& loop, const HostPort& server, const ConnectOptions& options,
               OnDone on_done)
    : state_(std::make_shared<State>(loop, server, options.stagger, std::move(on_done))) {
  state_->start(options);
}

Dialer::~Dialer() { state_->abandon(); }

}  // namespace tutti
