#pragma once

#include "shared/core/bytes.hpp"

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#endif

// The few calls in which the systems' plain sockets differ.
namespace tutti {

#ifdef _WIN32
inline constexpr bool kSharesPorts = false;  // Among several tick threads.

inline void never_block(int socket) {
  u_long is_on = 1;
  ::ioctlsocket(socket, FIONBIO, &is_on);
}

inline std::ptrdiff_t send_quietly(int socket, ByteView bytes) {
  return ::send(socket, text_of(bytes).data(), static_cast<int>(bytes.size()), 0);
}

inline std::ptrdiff_t receive_at_once(int socket, Bytes& into) {
  WSAPOLLFD watched{static_cast<SOCKET>(socket), POLLRDNORM};
  if (::WSAPoll(&watched, 1, 0) > 0)
    return ::recv(socket, reinterpret_cast<char*>(into.data()), static_cast<int>(into.size()), 0);
  ::WSASetLastError(WSAEWOULDBLOCK);
  return -1;
}

inline bool was_reset() {
  return ::WSAGetLastError() == WSAECONNRESET || ::WSAGetLastError() == WSAECONNABORTED;
}
#else
inline constexpr bool kSharesPorts = true;

inline void never_block(int socket) { ::fcntl(socket, F_SETFL, O_NONBLOCK); }

inline std::ptrdiff_t send_quietly(int socket, ByteView bytes) {
  return ::send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

inline std::ptrdiff_t receive_at_once(int socket, Bytes& into) {
  return ::recv(socket, into.data(), into.size(), MSG_DONTWAIT);
}

inline bool was_reset() { return errno == ECONNRESET; }
#endif

inline int accept_raw(int listener) {
  return static_cast<int>(::accept(listener, nullptr, nullptr));
}

}  // namespace tutti
