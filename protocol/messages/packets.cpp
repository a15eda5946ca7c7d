#include "protocol/messages/packets.hpp"

#include "protocol/messages/detail/verified_root.hpp"
#include "protocol/messages/packets_generated.h"
#include "shared/replay/input_codec.hpp"
#include "shared/sim/options.hpp"

namespace tutti {
namespace {

bool is_tick(std::int32_t index) { return index >= 0 && Tick{index} <= kMaxMatchTicks; }

void write_runs(std::span<const Input> inputs, Bytes& runs) {
  runs.clear();
  BitWriter bits{runs};
  InputCoder coder;
  for (std::size_t first = 0, end = 0; first < inputs.size(); first = end) {
    while (end < inputs.size() && inputs[end] == inputs[first]) ++end;
    coder.write({inputs[first]}, bits);
    bits.write_number(static_cast<std::uint32_t>(end - first - 1));
  }
}

bool read_runs(ByteView runs, std::size_t count, std::vector<Input>& inputs) {
  inputs.clear();
  BitReader bits{runs};
  InputCoder coder;
  while (inputs.size() < count) {
    const std::optional<InputCoder::Decided> run = coder.read(bits);
    const std::size_t length = bits.read_number() + 1;
    if (!run || run->filled || bits.has_failed() || inputs.size() + length > count) return false;
    inputs.insert(inputs.end(), length, run->input);
  }
  return bits.is_at_end();
}

}  // namespace

struct PacketCodec::Buffers {
  flatbuffers::FlatBufferBuilder builder;
  Bytes runs;
  Bytes aligned;
  InputPacket decoded;

  template <class Root>
  ByteView finish(flatbuffers::Offset<Root> root) {
    builder.Finish(root);
    return {builder.GetBufferPointer(), builder.GetSize()};
  }
};

PacketCodec::PacketCodec() : buffers_(std::make_unique<Buffers>()) {}
PacketCodec::PacketCodec(PacketCodec&&) noexcept = default;
PacketCodec& PacketCodec::operator=(PacketCodec&&) noexcept = default;
PacketCodec::~PacketCodec() = default;

ByteView PacketCodec::encode(const InputPacket& packet) {
  assert(packet.inputs.size() <= kMaxInputsPerPacket);
  write_runs(packet.inputs, buffers_->runs);
  const wire::InputStatus status{
      packet.stamp.count(),    packet.log_received,
      packet.first_tick.index, static_cast<std::uint8_t>(packet.inputs.size()),
      packet.log_has_gap,      packet.wants_tunnel,
      packet.wants_repeats};
  flatbuffers::FlatBufferBuilder& builder = buffers_->builder;
  builder.Clear();
  return buffers_->finish(
      wire::CreateInputPacket(builder, &status, builder.CreateVector(buffers_->runs)));
}

ByteView PacketCodec::encode(const LogPacket& packet) {
  const wire::LogStatus status{packet.time.count(),
                               packet.slowest_transit.value_or(WireTime{}).count(),
                               packet.next_input.index,
                               packet.log_offset,
                               packet.slowest_transit.has_value(),
                               packet.hears_datagrams,
                               packet.number};
  flatbuffers::FlatBufferBuilder& builder = buffers_->builder;
  builder.Clear();
  flatbuffers::Offset<flatbuffers::Vector<std::uint8_t>> log;
  if (!packet.log.empty()) log = builder.CreateVector(packet.log.data(), packet.log.size());
  return buffers_->finish(wire::CreateLogPacket(builder, &status, log, packet.paused.count()));
}

const InputPacket* PacketCodec::decode_input_packet(ByteView bytes) {
  const auto* root = verified_root<wire::InputPacket>(bytes, buffers_->aligned);
  if (root == nullptr) return nullptr;
  const wire::InputStatus& status = *root->status();
  InputPacket& packet = buffers_->decoded;
  if (!is_tick(status.first_tick()) ||
      !read_runs(view_of(root->runs()), status.tick_count(), packet.inputs)) {
    return nullptr;
  }
  packet.stamp = WireTime{status.stamp()};
  packet.log_received = status.log_received();
  packet.log_has_gap = status.log_has_gap();
  packet.wants_tunnel = status.wants_tunnel();
  packet.wants_repeats = status.wants_repeats();
  packet.first_tick = {status.first_tick()};
  return &packet;
}

std::optional<LogPacket> PacketCodec::decode_log_packet(ByteView bytes) {
  const auto* root = verified_root<wire::LogPacket>(bytes, buffers_->aligned);
  if (root == nullptr || !is_tick(root->status()->next_input())) return std::nullopt;
  const wire::LogStatus& status = *root->status();
  LogPacket packet{.time = WireTime{status.time()},
                   .paused = WireTime{root->paused()},
                   .hears_datagrams = status.hears_datagrams(),
                   .next_input = {status.next_input()},
                   .log_offset = status.log_offset(),
                   .log = view_of(root->log()),
                   .number = status.number()};
  if (status.has_transit()) packet.slowest_transit = WireTime{status.slowest_transit()};
  return packet;
}

}  // namespace tutti
