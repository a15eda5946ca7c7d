#include "protocol/link/admin_socket.hpp"

#include <utility>

#include <asio/io_context.hpp>
#include <asio/local/stream_protocol.hpp>
#include <asio/read_until.hpp>
#include <asio/write.hpp>
#include <fmt/format.h>
#include <sys/stat.h>

#include "protocol/link/linux/admin_address.hpp"

namespace tutti {
namespace {

using UnixStream = asio::local::stream_protocol;

// The file's mode keeps others out already. This holds even if someone loosens it.
bool is_from_the_owner(UnixStream::socket& socket) {
  ucred peer{};
  socklen_t size = sizeof peer;
  return ::getsockopt(socket.native_handle(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
         (peer.uid == ::geteuid() || peer.uid == 0);
}

// One connection. It closes when nothing is waiting for it any more.
class AdminCall : public std::enable_shared_from_this<AdminCall> {
 public:
  AdminCall(EventLoop& loop, UnixStream::socket socket)
      : socket_(std::move(socket)), deadline_(loop) {}

  void read(std::weak_ptr<AdminSocket::OnRequest> on_request) {
    limit_the_wait();
    asio::async_read_until(socket_, asio::dynamic_buffer(text_, kMaxAdminRequestBytes), '\n',
                           [self = shared_from_this(), on_request = std::move(on_request)](
                               const std::error_code& error, std::size_t size) {
                             self->deadline_.cancel();
                             const auto handler = on_request.lock();
                             if (error || !handler) return;
                             (*handler)(self->text_.substr(0, size), [self](std::string answer) {
                               self->write(std::move(answer));
                             });
                           });
  }

 private:
  void write(std::string answer) {
    limit_the_wait();
    text_ = std::move(answer);
    asio::async_write(socket_, asio::buffer(text_),
                      [self = shared_from_this()](const std::error_code&, std::size_t) {});
  }

  void limit_the_wait() {
    deadline_.arm_after(AdminSocket::kPatience, [this] {
      std::error_code ignored;
      socket_.close(ignored);
    });
  }

  UnixStream::socket socket_;
  Timer deadline_;
  std::string text_;
};

class AsioAdminSocket final : public AdminSocket {
 public:
  AsioAdminSocket(EventLoop& loop, const std::filesystem::path& data_dir, OnRequest on_request)
      : loop_(loop),
        address_(data_dir),
        acceptor_(loop.context()),
        pause_(loop),
        on_request_(std::make_shared<OnRequest>(std::move(on_request))) {}

  ~AsioAdminSocket() override { ::unlink(address_.path().c_str()); }

  std::error_code listen() {
    ::unlink(address_.path().c_str());
    std::error_code fault;
    acceptor_.open({}, fault);
    if (!fault) acceptor_.bind(address_.path(), fault);
    // Nobody can connect before `listen`, so there is no moment at which the mode is too wide.
    if (!fault && ::chmod(address_.path().c_str(), 0600) != 0)
      fault = {errno, std::generic_category()};
    if (!fault) acceptor_.listen(kMaxCalls, fault);
    if (!fault) accept_next();
    return fault;
  }

 private:
  void accept_next() {
    acceptor_.async_accept([this, alive = std::weak_ptr{on_request_}](const std::error_code& error,
                                                                      UnixStream::socket socket) {
      if (alive.expired()) return;
      // Out of descriptors, the next try would fail at once too.
      if (error) return pause_.arm_after(std::chrono::milliseconds{100}, [this] { accept_next(); });
      std::erase_if(calls_, [](const auto& call) { return call.expired(); });
      if (calls_.size() < kMaxCalls && is_from_the_owner(socket)) {
        const auto call = std::make_shared<AdminCall>(loop_, std::move(socket));
        calls_.push_back(call);
        call->read(on_request_);
      }
      accept_next();
    });
  }

  EventLoop& loop_;
  AdminAddress address_;
  UnixStream::acceptor acceptor_;
  Timer pause_;
  std::shared_ptr<OnRequest> on_request_;
  std::vector<std::weak_ptr<AdminCall>> calls_;
};

}  // namespace

Result<std::unique_ptr<AdminSocket>> AdminSocket::open(EventLoop& loop,
                                                       const std::filesystem::path& data_dir,
                                                       OnRequest on_request) {
  auto socket = std::make_unique<AsioAdminSocket>(loop, data_dir, std::move(on_request));
  if (const std::error_code fault = socket->listen()) {
    return Error{fmt::format("cannot listen on {}: {}", (data_dir / kAdminSocketName).string(),
                             fault.message()),
                 ErrorKind::unreadable};
  }
  return std::unique_ptr<AdminSocket>{std::move(socket)};
}

}  // namespace tutti
