#include "protocol/link/host_lookup.hpp"

#include <mutex>
#include <thread>
#include <utility>

#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>

#include "protocol/address/asio_address.hpp"

namespace tutti {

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

// Nothing can interrupt a look-up, so its thread may outlive both the HostLookup and the loop.
struct HostLookup::Shared : std::enable_shared_from_this<Shared> {
  void deliver(Result<std::vector<IpAddress>> addresses) {
    const std::scoped_lock lock{mutex};
    if (loop == nullptr) return;
    loop->post([self = shared_from_this(), addresses = std::move(addresses)] {
      if (self->on_done) std::exchange(self->on_done, {})(addresses);
    });
  }

  std::mutex mutex;
  EventLoop* loop = nullptr;
  OnDone on_done;  // Only the loop's thread touches it.
};

HostLookup::HostLookup(EventLoop& loop, const std::string& host, OnDone on_done,
                       const Resolver& resolver)
    : shared_(std::make_shared<Shared>()) {
  shared_->loop = &loop;
  shared_->on_done = std::move(on_done);
  if (const auto literal = IpAddress::parse(host)) {
    shared_->deliver(std::vector{*literal});
    return;
  }
  try {
    std::thread{[shared = shared_, resolver, host] { shared->deliver(resolver(host)); }}.detach();
  } catch (const std::system_error& error) {
    shared_->deliver(Error{error.code().message()});
  }
}

HostLookup::~HostLookup() {
  shared_->on_done = {};
  const std::scoped_lock lock{shared_->mutex};
  shared_->loop = nullptr;
}

}  // namespace tutti
