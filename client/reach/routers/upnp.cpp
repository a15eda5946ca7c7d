#include <miniupnpc/miniupnpc.h>
#include <miniupnpc/upnpcommands.h>

#include "client/reach/routers/router.hpp"
#include "shared/core/c_library.hpp"

namespace tutti {
namespace {

constexpr int kUpnpSearchMs = 1200;  // For each kind of device.
constexpr int kMaxUpnpDevices = 8;
constexpr int kOnlyPermanentLeases = 725;

const char* upnp_name_of(Transport transport) {
  return transport == Transport::tcp ? "TCP" : "UDP";
}

class UpnpRouter final : public Router {
 public:
  UpnpRouter(const char* description_url, const std::optional<IpAddress>& bind) {
    std::array<char, 64> own{};
    is_gateway_ =
        UPNP_GetIGDFromUrl(description_url, &urls_, &gateway_, own.data(), own.size()) == 1 &&
        gateway_.first.servicetype[0] != 0;
    own_address_ = is_every_address(bind) ? own.data() : bind->text();
  }
  UpnpRouter(const UpnpRouter&) = delete;
  UpnpRouter& operator=(const UpnpRouter&) = delete;
  ~UpnpRouter() override { FreeUPNPUrls(&urls_); }

  [[nodiscard]] bool is_gateway() const { return is_gateway_; }

  std::optional<IpAddress> outside_address() override {
    std::array<char, 64> text{};
    UPNP_GetExternalIPAddress(urls_.controlURL, gateway_.first.servicetype, text.data());
    return IpAddress::parse(text.data());
  }

  std::optional<ForwardedPort> forward(const ForwardedPort& wanted) override {
    const auto add = [&](std::chrono::seconds lease) {
      return UPNP_AddPortMapping(
          urls_.controlURL, gateway_.first.servicetype, std::to_string(wanted.outside).c_str(),
          std::to_string(wanted.inside).c_str(), own_address_.c_str(), "Tutti",
          upnp_name_of(wanted.transport), nullptr, std::to_string(lease.count()).c_str());
    };
    int status = add(wanted.lease);
    if (status == kOnlyPermanentLeases) status = add({});
    return status == UPNPCOMMAND_SUCCESS ? std::optional{wanted} : std::nullopt;
  }

  [[nodiscard]] bool offers_other_ports() const override { return false; }

  void remove(const ForwardedPort& granted) override {
    UPNP_DeletePortMapping(urls_.controlURL, gateway_.first.servicetype,
                           std::to_string(granted.outside).c_str(), upnp_name_of(granted.transport),
                           nullptr);
  }

 private:
  UPNPUrls urls_{};
  IGDdatas gateway_{};
  bool is_gateway_ = false;
  std::string own_address_;
};

}  // namespace

std::unique_ptr<Router> find_upnp_router(const std::optional<IpAddress>& bind) {
  const std::string interface = is_every_address(bind) ? "" : bind->text();
  // A gateway of a later version answers to the first too, and a few answer only to the second.
  constexpr std::array<const char*, 3> kKinds{"urn:schemas-upnp-org:device:InternetGatewayDevice:1",
                                              "upnp:rootdevice", nullptr};
  int error = 0;
  // The empty path keeps the library from taking another program's stale list of devices.
  const Owned<UPNPDev, freeUPNPDevlist> devices{upnpDiscoverDevices(
      kKinds.data(), kUpnpSearchMs, interface.empty() ? nullptr : interface.c_str(), "",
      UPNP_LOCAL_PORT_ANY, 0, 2, &error, 0)};
  int tried = 0;
  for (const UPNPDev* device = devices.get(); device != nullptr && tried++ < kMaxUpnpDevices;
       device = device->pNext) {
    auto router = std::make_unique<UpnpRouter>(device->descURL, bind);
    if (router->is_gateway()) return router;
  }
  return nullptr;
}

}  // namespace tutti
