#include "protocol/link/stream/dialer.hpp"

#include <list>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <fmt/format.h>

#include "protocol/address/asio_address.hpp"

namespace tutti {
namespace {

constexpr std::size_t kMaxDialedAddresses = 16;

}  // namespace

class Dialer::State : public std::enable_shared_from_this<State> {
 public:
  State(EventLoop& loop, HostPort server, Duration stagger, OnDone on_done)
      : loop_(loop),
        server_(std::move(server)),
        stagger_(stagger),
        on_done_(std::move(on_done)),
        deadline_(loop),
        next_start_(loop) {}

  void start(const ConnectOptions& options) {
    fail_after(options.connect_deadline,
               fmt::format("Connecting to {} timed out. Check the address and your network.",
                           server_.text()));
    if (const auto literal = IpAddress::parse(server_.host)) return on_resolved({*literal});
    lookup_.emplace(
        loop_, server_.host,
        [this](const Result<std::vector<IpAddress>>& found) {
          if (found) return on_resolved(*found);
          fail_after(
              {}, fmt::format("Cannot connect to {}: {}.", server_.text(), found.error().message));
        },
        options.resolver);
  }

  void abandon() {
    done_ = true;
    lookup_.reset();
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
    Socket connected{error ? -1 : static_cast<int>(socket.release(error))};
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
  std::optional<HostLookup> lookup_;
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
