#include "client/reach/port_mapping.hpp"

#include <algorithm>
#include <condition_variable>
#include <utility>

#include "client/reach/routers/router.hpp"
#include "protocol/address/address_range.hpp"

namespace tutti {
namespace {

bool can_be_reached_from_anywhere(const IpAddress& address) {
  constexpr std::array kInner{"0.0.0.0/8",      "10.0.0.0/8",    "100.64.0.0/10", "127.0.0.0/8",
                              "169.254.0.0/16", "172.16.0.0/12", "192.0.0.0/24",  "192.168.0.0/16"};
  return std::ranges::none_of(
      kInner, [&](const char* range) { return AddressRange::parse(range)->covers(address); });
}

// One port number on one router, for both transports, since an invite holds only one.
class Forwarding {
 public:
  Forwarding(std::uint16_t port, const std::optional<IpAddress>& bind, std::chrono::seconds lease)
      : port_(port), bind_(bind), lease_(lease) {}
  Forwarding(const Forwarding&) = delete;
  Forwarding& operator=(const Forwarding&) = delete;
  ~Forwarding() { remove(); }

  Result<HostPort> make_or_renew(const std::stop_token& stop) {
    if (bind_ && bind_->is_loopback()) return Error{"--bind keeps this game to this machine"};
    if (!granted_.empty()) {
      if (Result<HostPort> renewed = ask_router(granted_.front().outside)) return renewed;
    }
    Result<HostPort> outcome =
        Error{"your router does not answer requests to open a port (UPnP or NAT-PMP)"};
    for (const auto find : {find_nat_pmp_router, find_upnp_router}) {
      if (outcome || stop.stop_requested()) break;
      remove();
      router_ = find(bind_);
      if (router_) outcome = ask_router(port_);
    }
    return outcome;
  }

  [[nodiscard]] std::chrono::milliseconds time_to_renew() const {
    if (granted_.empty()) return PortMapping::kRetryInterval;
    const std::chrono::seconds lease = std::ranges::min(granted_, {}, &ForwardedPort::lease).lease;
    return std::chrono::milliseconds{std::clamp(lease, std::chrono::seconds{2}, lease_)} / 2;
  }

 private:
  Result<HostPort> ask_router(std::uint16_t first_choice) {
    const std::optional<IpAddress> outside = router_->outside_address();
    if (!outside || !can_be_reached_from_anywhere(*outside)) {
      return Error{
          "your router has no public address: it is behind another, which may be your provider's"};
    }
    for (int port = first_choice;
         port < first_choice + PortMapping::kMaxPortsTried && port <= UINT16_MAX; ++port) {
      if (forward_both(static_cast<std::uint16_t>(port)))
        return HostPort{outside->text(), granted_.front().outside};
      if (granted_.empty() && router_->offers_other_ports()) break;
      remove();
    }
    return Error{"your router refused to open a port"};
  }

  bool forward_both(std::uint16_t outside) {
    const std::optional<ForwardedPort> tcp =
        router_->forward({Transport::tcp, port_, outside, lease_});
    if (!tcp) return false;
    granted_ = {*tcp};
    const std::optional<ForwardedPort> udp =
        router_->forward({Transport::udp, port_, tcp->outside, lease_});
    if (udp) granted_.push_back(*udp);
    return udp && udp->outside == tcp->outside;
  }

  void remove() {
    for (const ForwardedPort& port : std::exchange(granted_, {})) router_->remove(port);
  }

  std::uint16_t port_;
  std::optional<IpAddress> bind_;
  std::chrono::seconds lease_;
  std::unique_ptr<Router> router_;
  std::vector<ForwardedPort> granted_;
};

}  // namespace

PortMapping::PortMapping(std::uint16_t port, const std::optional<IpAddress>& bind,
                         std::chrono::seconds lease)
    : thread_([=, this](const std::stop_token& stop) {
        Forwarding forwarding{port, bind, lease};
        std::mutex mutex;
        std::unique_lock lock{mutex};
        while (!stop.stop_requested()) {
          set_outcome(forwarding.make_or_renew(stop));
          std::condition_variable_any{}.wait_for(lock, stop, forwarding.time_to_renew(),
                                                 [] { return false; });
        }
      }) {}

void PortMapping::set_outcome(Result<HostPort> outcome) {
  const std::scoped_lock lock{mutex_};
  outcome_ = std::move(outcome);
}

std::optional<Result<HostPort>> PortMapping::outcome() const {
  const std::scoped_lock lock{mutex_};
  return outcome_;
}

}  // namespace tutti
