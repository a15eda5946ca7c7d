#include "shared/replay/log_codec.hpp"

#include <fmt/format.h>

#include "shared/core/byte_io.hpp"
#include "shared/core/overloaded.hpp"
#include "shared/core/text.hpp"
#include "shared/replay/playback.hpp"

namespace tutti {
namespace {

constexpr std::uint8_t kKeyInputs = 18;  // Also the code of any other input.
constexpr std::uint8_t kRosterTag = 38;
constexpr std::uint8_t kHashesTag = 39;
constexpr std::uint8_t kLongSealTag = 40;
constexpr int kShortSealBase = 63;

const std::array<Input, kKeyInputs>& key_inputs() {
  static const auto inputs = [] {
    constexpr std::array<float, 3> kAxis{0, 1, -1};
    std::array<Input, kKeyInputs> all;
    for (std::size_t code = 0; code < all.size(); ++code) {
      all[code] = Input::moving({kAxis[code % 3], kAxis[code / 3 % 3]}, code >= 9);
    }
    return all;
  }();
  return inputs;
}

std::uint8_t input_code(Input input) {
  return static_cast<std::uint8_t>(std::ranges::find(key_inputs(), input) - key_inputs().begin());
}

Input read_input(std::uint8_t code, ByteReader& in) {
  return code < kKeyInputs ? key_inputs()[code] : Input::from_bits(in.fixed<std::uint32_t>());
}

void write_roster_event(const RosterRecord& record, Bytes& out) {
  out.push_back(static_cast<std::uint8_t>(record.event.change));
  write_varint(record.event.slot.index, out);
  if (record.event.change != RosterChange::join) return;
  append(out, record.newcomer.key.bytes);
  out.push_back(record.newcomer.bot ? 1 : 0);
  write_varint(static_cast<std::uint32_t>(record.newcomer.name.size()), out);
  append(out, bytes_of(record.newcomer.name));
}

// Reads the fields of one record, and remembers the first that is out of range.
class RecordReader {
 public:
  RecordReader(ByteReader& in, Tick sealed) : in_(in), sealed_(sealed) {}

  LogRecord record() {
    const auto tag = in_.fixed<std::uint8_t>();
    if (tag < kRosterTag) return input_change(tag);
    if (tag == kRosterTag) return roster_record();
    if (tag == kHashesTag) return HashRecord{tick(), {{word()}, {word()}}};
    if (tag == kLongSealTag) return seal(bounded("a seal's length", kMaxMatchTicks.index));
    if (tag > kShortSealBase) return seal(tag - kShortSealBase);
    fail(fmt::format("no record begins with byte {}", tag));
    return Seal{sealed_};
  }

  [[nodiscard]] const std::string& fault() const { return fault_; }

 private:
  void fail(std::string why) {
    if (fault_.empty() && !in_.ran_out()) fault_ = std::move(why);
  }

  std::int32_t bounded(std::string_view what, std::int64_t max) {
    const std::int64_t value = in_.varint();
    if (value <= max) return static_cast<std::int32_t>(value);
    fail(fmt::format("{} is {}; the limit is {}", what, value, max));
    return 0;
  }

  std::uint64_t word() { return in_.fixed<std::uint64_t>(); }
  Slot slot() { return {static_cast<std::uint16_t>(bounded("a slot", kMaxPlayers - 1))}; }
  Tick tick() { return sealed_ + TickCount{bounded("a record's lead", kMaxRecordLead.value)}; }

  Seal seal(std::int32_t ticks) {
    const Tick end = sealed_ + TickCount{ticks};
    if (end > kMaxMatchTicks)
      fail(fmt::format("a match has at most {} ticks", kMaxMatchTicks.index));
    return {end};
  }

  InputChange input_change(std::uint8_t tag) {
    const Slot whose = slot();
    const Tick when = tick();
    return {when, whose, read_input(tag / 2, in_), tag % 2 != 0};
  }

  RosterRecord roster_record() {
    RosterRecord record{tick()};
    record.event.change =
        static_cast<RosterChange>(bounded("a roster change", static_cast<int>(RosterChange::end)));
    record.event.slot = slot();
    if (record.event.change != RosterChange::join) return record;
    record.newcomer.key = PublicKey::from_bytes(in_.take(sizeof(PublicKey))).value_or(PublicKey{});
    record.newcomer.bot = bounded("a bot mark", 1) != 0;
    const ByteView name = in_.take(bounded("a name's size", kMaxNameBytes));
    record.newcomer.name = printable(text_of(name), kMaxNameBytes);
    return record;
  }

  ByteReader& in_;
  Tick sealed_;
  std::string fault_;
};

}  // namespace

void LogEncoder::encode(const LogRecord& record, Bytes& out) {
  const auto write_tick = [&](Tick tick) {
    assert(tick >= sealed_);
    write_varint((tick - sealed_).value, out);
  };
  std::visit(Overloaded{
                 [&](const InputChange& change) {
                   const std::uint8_t code = input_code(change.input);
                   out.push_back(static_cast<std::uint8_t>(2 * code + (change.filled ? 1 : 0)));
                   write_varint(change.slot.index, out);
                   write_tick(change.tick);
                   if (code == kKeyInputs) write_fixed(change.input.bits(), out);
                 },
                 [&](const RosterRecord& roster) {
                   out.push_back(kRosterTag);
                   write_tick(roster.tick);
                   write_roster_event(roster, out);
                 },
                 [&](const HashRecord& taken) {
                   out.push_back(kHashesTag);
                   write_tick(taken.tick);
                   write_fixed(taken.hashes.state.value, out);
                   write_fixed(taken.hashes.scene.value, out);
                 },
                 [&](const Seal& seal) {
                   const int tag = kShortSealBase + (seal.end - sealed_).value;
                   const bool is_short = tag > kShortSealBase && tag <= 255;
                   out.push_back(is_short ? static_cast<std::uint8_t>(tag) : kLongSealTag);
                   if (!is_short) write_tick(seal.end);
                   sealed_ = seal.end;
                 },
             },
             record);
}

Result<std::optional<LogRecord>> LogDecoder::decode(ByteView& bytes) {
  ByteReader in{bytes};
  RecordReader reader{in, sealed_};
  LogRecord record = reader.record();
  if (!reader.fault().empty()) return Error{"the input log is damaged: " + reader.fault()};
  if (in.ran_out()) return std::optional<LogRecord>{};
  if (const auto* seal = std::get_if<Seal>(&record)) sealed_ = seal->end;
  bytes = in.rest();
  return std::optional{std::move(record)};
}

Result<bool> LogDecoder::feed(ByteView& bytes, Playback& playback) {
  while (!playback.can_step()) {
    const Result<std::optional<LogRecord>> record = decode(bytes);
    if (!record) return record.error();
    if (!*record) return false;
    if (const Status added = playback.add(**record); !added) return added.error();
  }
  return true;
}

void encode_input(Input input, Bytes& out) {
  const std::uint8_t code = input_code(input);
  out.push_back(code);
  if (code == kKeyInputs) write_fixed(input.bits(), out);
}

std::optional<Input> decode_input(ByteView& bytes) {
  ByteReader in{bytes};
  const auto code = in.fixed<std::uint8_t>();
  const Input input = read_input(code, in);
  if (code > kKeyInputs || in.ran_out()) return std::nullopt;
  bytes = in.rest();
  return input;
}

}  // namespace tutti
