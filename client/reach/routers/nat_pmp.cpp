#include <bit>
#include <thread>

#include <natpmp.h>

#include "client/reach/routers/router.hpp"
#include "protocol/link/clock.hpp"
#include "protocol/link/local_networks.hpp"

namespace tutti {
namespace {

// The library sends its request again after 250 and 750 ms, and would go on for two minutes.
constexpr Duration kNatPmpPatience = std::chrono::milliseconds{1200};

IpAddress address_in_word(std::uint32_t word) {
  return IpAddress::from_v4(std::bit_cast<std::array<std::uint8_t, 4>>(word));
}

class NatPmpRouter final : public Router {
 public:
  NatPmpRouter() : is_open_(initnatpmp(&session_, 0, 0) == 0) {}
  NatPmpRouter(const NatPmpRouter&) = delete;
  NatPmpRouter& operator=(const NatPmpRouter&) = delete;
  ~NatPmpRouter() override { closenatpmp(&session_); }

  // The default gateway forwards to the address that asks, which must be one that the game listens
  // on.
  [[nodiscard]] bool serves(const std::optional<IpAddress>& bind) const {
    return is_open_ &&
           std::ranges::any_of(local_networks(bind), [this](const LocalNetwork& network) {
             return network.range.covers(address_in_word(session_.gateway));
           });
  }

  [[nodiscard]] bool answers() { return outside_address() || has_answered_; }

  std::optional<IpAddress> outside_address() override {
    const auto answer = await(sendpublicaddressrequest(&session_), NATPMP_RESPTYPE_PUBLICADDRESS);
    return answer ? std::optional{address_in_word(answer->pnu.publicaddress.addr.s_addr)}
                  : std::nullopt;
  }

  std::optional<ForwardedPort> forward(const ForwardedPort& wanted) override {
    const bool is_tcp = wanted.transport == Transport::tcp;
    const auto answer =
        await(sendnewportmappingrequest(
                  &session_, is_tcp ? NATPMP_PROTOCOL_TCP : NATPMP_PROTOCOL_UDP, wanted.inside,
                  wanted.outside, static_cast<std::uint32_t>(wanted.lease.count())),
              is_tcp ? NATPMP_RESPTYPE_TCPPORTMAPPING : NATPMP_RESPTYPE_UDPPORTMAPPING);
    if (!answer) return std::nullopt;
    const auto& granted = answer->pnu.newportmapping;
    return ForwardedPort{wanted.transport, wanted.inside, granted.mappedpublicport,
                         std::chrono::seconds{granted.lifetime}};
  }

  [[nodiscard]] bool offers_other_ports() const override { return true; }

  void remove(const ForwardedPort& granted) override {
    std::ignore = forward({granted.transport, granted.inside});
  }

 private:
  // `sent` is what the library said of the request.
  std::optional<natpmpresp_t> await(int sent, int type) {
    for (const Instant limit = steady_now() + kNatPmpPatience; sent >= 0 && steady_now() < limit;) {
      std::this_thread::sleep_for(std::chrono::milliseconds{10});
      natpmpresp_t answer{};
      const int status = readnatpmpresponseorretry(&session_, &answer);
      // The library numbers the router's own refusals from this one down.
      has_answered_ |=
          status == 0 || (status <= NATPMP_ERR_UNDEFINEDERROR && status != NATPMP_TRYAGAIN);
      if (status == 0 && answer.type == type) return answer;
      if (status != NATPMP_TRYAGAIN) break;
    }
    return std::nullopt;
  }

  natpmp_t session_{.s = -1};
  bool is_open_;
  bool has_answered_ = false;
};

}  // namespace

std::unique_ptr<Router> find_nat_pmp_router(const std::optional<IpAddress>& bind) {
  auto router = std::make_unique<NatPmpRouter>();
  if (!router->serves(bind) || !router->answers()) return nullptr;
  return router;
}

}  // namespace tutti
