#pragma once

#include <memory>

#include "protocol/address/address.hpp"
#include "protocol/link/sealed_datagram.hpp"

namespace tutti {

// Both ends of a datagram's path. A NAT lets an answer in only if it comes from the address asked.
struct DatagramRoute {
  IpAddress peer;
  std::uint16_t peer_port = 0;
  std::uint32_t peer_scope = 0;  // The interface of a link-local address.
  IpAddress local;

  friend bool operator==(const DatagramRoute&, const DatagramRoute&) = default;
};

struct BatchedDatagram {
  DatagramRoute route;
  std::size_t size = 0;  // As it was sent, so possibly more than `bytes` holds.
  DatagramBuffer bytes;
};

inline constexpr std::size_t kDatagramBatch = 64;

// Moves up to kDatagramBatch datagrams in one system call, and never blocks.
class DatagramBatcher {
 public:
  // `descriptor` is that of one of `ServerSockets::datagrams`.
  explicit DatagramBatcher(int descriptor);
  ~DatagramBatcher();

  // Gives the part of `space` that was filled.
  [[nodiscard]] std::span<BatchedDatagram> receive(std::span<BatchedDatagram> space);

  struct Sent {
    std::size_t datagrams = 0;
    std::size_t bytes = 0;
  };
  // One that cannot be sent does not hold up the others.
  [[nodiscard]] Sent send(std::span<BatchedDatagram> datagrams);

 private:
  struct Headers;
  std::unique_ptr<Headers> headers_;
  int descriptor_;
  int family_ = 0;
};

}  // namespace tutti
