#include "protocol/link/admin_call.hpp"

#include <array>

#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "protocol/link/linux/admin_address.hpp"
#include "protocol/link/socket.hpp"

namespace tutti {
namespace {

Error cannot_reach(const std::filesystem::path& data_dir, int fault) {
  const std::string socket = (data_dir / kAdminSocketName).string();
  std::string why = std::generic_category().message(fault);
  if (fault == ENOENT || fault == ECONNREFUSED)
    why = "no server runs there; give its folder with --data";
  if (fault == EACCES) why = "only the server's own user may open it";
  if (fault == EAGAIN) why = "the server does not answer";
  return {fmt::format("cannot reach a server at {}: {}", socket, why), ErrorKind::unreadable};
}

}  // namespace

Result<std::string> call_server(const std::filesystem::path& data_dir, std::string_view line,
                                std::chrono::seconds patience) {
  const AdminAddress short_path{data_dir};
  sockaddr_un address{.sun_family = AF_UNIX};
  short_path.path().copy(address.sun_path, sizeof address.sun_path - 1);
  const Socket socket{::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)};
  const int descriptor = socket.descriptor();
  if (descriptor < 0) return cannot_reach(data_dir, errno);
  const timeval limit{.tv_sec = patience.count()};
  for (const int option : {SO_SNDTIMEO, SO_RCVTIMEO}) {
    ::setsockopt(descriptor, SOL_SOCKET, option, &limit, sizeof limit);
  }
  if (::connect(descriptor, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    return cannot_reach(data_dir, errno);
  }
  if (::send(descriptor, line.data(), line.size(), MSG_NOSIGNAL) < 0) {
    return cannot_reach(data_dir, errno);
  }
  std::string answer;
  std::array<char, 16'384> part{};
  while (const ssize_t size = ::recv(descriptor, part.data(), part.size(), 0)) {
    if (size < 0 && errno != EINTR) return cannot_reach(data_dir, errno);
    if (size > 0) answer.append(part.data(), size);
  }
  return answer;
}

}  // namespace tutti
