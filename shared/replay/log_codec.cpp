#include "shared/replay/log_codec.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "shared/core/byte_io.hpp"
#include "shared/core/overloaded.hpp"
#include "shared/core/text.hpp"
#include "shared/replay/playback.hpp"

namespace tutti {
namespace {

constexpr std::uint8_t kKeyInputs = 18;  // In format 1, also the code of any other input.
constexpr std::uint8_t kRosterTag = 38;
constexpr std::uint8_t kHashesTag = 39;
constexpr std::uint8_t kLongSealTag = 40;
constexpr std::uint8_t kBlockTag = 41;
constexpr int kShortSealBase = 63;

Input read_input(std::uint8_t code, ByteReader& in) {
  if (code < kKeyInputs) return key_input(code % 9).with_dash(code >= 9);
  return Input::from_bits(in.fixed<std::uint32_t>());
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

BlockCoder::Player& BlockCoder::player(Slot slot) {
  if (slot.index >= players_.size()) players_.resize(slot.index + 1);
  return players_[slot.index];
}

void BlockCoder::write(std::span<const InputChange> changes, Tick sealed, Bytes& out) {
  BitWriter bits{out};
  bits.write_number(static_cast<std::uint32_t>(changes.size() - 1));
  Slot previous;
  for (const InputChange& change : changes) {
    slot_steps_.write(change.slot.index - std::exchange(previous, change.slot).index, bits);
    Player& whose = player(change.slot);
    const Tick earliest = std::max(whose.next, sealed);
    assert(change.tick >= earliest);
    whose.waits.write((change.tick - earliest).value, bits);
    whose.inputs.write({change.input, change.filled}, bits);
    whose.next = change.tick + TickCount{1};
  }
}

bool BlockCoder::read(ByteView block, Tick sealed, std::vector<InputChange>& changes) {
  BitReader bits{block};
  const std::size_t count = bits.read_number() + 1;
  changes.clear();
  if (count > kMaxChanges) return false;
  for (std::uint32_t index = 0; changes.size() < count;) {
    index += slot_steps_.read(bits);
    if (index >= kMaxPlayers) return false;
    const Slot slot{static_cast<std::uint16_t>(index)};
    Player& whose = player(slot);
    const TickCount wait{static_cast<std::int32_t>(whose.waits.read(bits))};
    const Tick tick = std::max(whose.next, sealed) + wait;
    const std::optional<InputCoder::Decided> decided = whose.inputs.read(bits);
    if (!decided || bits.has_failed() || tick > sealed + kMaxRecordLead) return false;
    changes.push_back({tick, slot, decided->input, decided->filled});
    whose.next = tick + TickCount{1};
  }
  return bits.is_at_end();
}

void LogEncoder::flush(Bytes& out) {
  if (held_.empty()) return;
  std::ranges::sort(held_, {},
                    [](const InputChange& change) { return std::pair{change.slot, change.tick}; });
  for (std::span<const InputChange> rest = held_; !rest.empty();) {
    const std::size_t count = std::min(rest.size(), BlockCoder::kMaxChanges);
    block_.clear();
    blocks_.write(rest.first(count), sealed_, block_);
    out.push_back(kBlockTag);
    write_varint(static_cast<std::uint32_t>(block_.size()), out);
    append(out, block_);
    rest = rest.subspan(count);
  }
  held_.clear();
}

void LogEncoder::encode(const LogRecord& record, Bytes& out) {
  if (!std::holds_alternative<InputChange>(record)) flush(out);
  const auto write_tick = [&](Tick tick) {
    assert(tick >= sealed_);
    write_varint((tick - sealed_).value, out);
  };
  std::visit(Overloaded{
                 [&](const InputChange& change) { held_.push_back(change); },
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

Result<std::optional<LogRecord>> LogDecoder::decode_block(ByteView& bytes) {
  ByteReader in{bytes.subspan(1)};
  const std::size_t size = in.varint();
  if (size > BlockCoder::kMaxBytes) {
    return Error{fmt::format("the input log is damaged: a block has {} bytes; the limit is {}",
                             size, BlockCoder::kMaxBytes)};
  }
  const ByteView block = in.take(size);
  if (in.ran_out()) return std::optional<LogRecord>{};
  given_ = SIZE_MAX;
  if (!blocks_.read(block, sealed_, block_)) {
    return Error{"the input log is damaged: a block of inputs cannot be read"};
  }
  bytes = in.rest();
  given_ = 1;
  return std::optional<LogRecord>{block_.front()};
}

Result<std::optional<LogRecord>> LogDecoder::decode(ByteView& bytes) {
  if (given_ < block_.size()) return std::optional<LogRecord>{block_[given_++]};
  if (!bytes.empty() && bytes.front() == kBlockTag) return decode_block(bytes);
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

}  // namespace tutti
