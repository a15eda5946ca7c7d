#pragma once

#include <fmt/format.h>

#include "protocol/messages/detail/verified_root.hpp"
#include "protocol/messages/messages.hpp"
#include "protocol/messages/messages_generated.h"
#include "shared/core/text.hpp"

namespace tutti {

// Checks what the FlatBuffers verifier does not, and remembers the first fault. `Reader` derives
// from it, and has a `read` for each of its tables.
template <class Reader>
class FieldReader {
 public:
  // `Tables` are the members of the root's union.
  template <class Body, class... Tables>
  Result<Body> read_body(const auto* root) {
    if (root == nullptr) return Error{"a message is not a valid FlatBuffer"};
    std::optional<Body> body;
    const auto try_table = [&](const auto* table) {
      if (table != nullptr) body.emplace(reader().read(*table));
    };
    (try_table(root->template body_as<Tables>()), ...);
    if (!body) return Error{"a message is of an unknown kind"};
    return unless_faulty(*std::move(body));
  }

  template <class T>
  Result<T> unless_faulty(T value) const {
    if (!fault_.empty()) return Error{"a message is malformed: " + fault_};
    return value;
  }

  void fail(std::string why) {
    if (fault_.empty()) fault_ = std::move(why);
  }

  static std::string text(const flatbuffers::String* raw, std::size_t max_bytes) {
    return raw != nullptr ? printable(raw->string_view(), max_bytes) : std::string{};
  }

  template <class Target>
  static Target id(const auto* raw) {
    if (raw == nullptr) return {};
    return *Target::from_bytes({raw->bytes()->data(), raw->bytes()->size()});
  }

  template <class Enum>
  Enum choice(std::uint8_t raw, Enum last) {
    if (raw <= static_cast<std::uint8_t>(last)) return static_cast<Enum>(raw);
    fail(fmt::format("{} is not one of the choices", raw));
    return {};
  }

  int count(std::int32_t raw, std::int32_t max = 1 << 30) {
    if (raw < 0 || raw > max) fail(fmt::format("{} is not a count", raw));
    return raw;
  }

  static Bytes copy(const flatbuffers::Vector<std::uint8_t>* raw) {
    const ByteView view = view_of(raw);
    return {view.begin(), view.end()};
  }

  template <class T>
  std::vector<T> list(const auto* raw, std::size_t max) {
    std::vector<T> items;
    if (raw == nullptr) return items;
    if (raw->size() > max) {
      fail(fmt::format("a list has {} entries; the limit is {}", raw->size(), max));
      return items;
    }
    for (const auto* item : *raw) items.push_back(reader().read(*item));
    return items;
  }

  template <class T>
  std::optional<T> optional_part(const auto* raw) {
    return raw != nullptr ? std::optional<T>{reader().read(*raw)} : std::nullopt;
  }

  template <class T>
  T part(const auto* raw) {
    return optional_part<T>(raw).value_or(T{});
  }

  RoomCode code(const flatbuffers::String* raw) {
    if (const auto parsed = RoomCode::parse(text(raw, kMaxLabelBytes))) return *parsed;
    fail("a room's code is not one");
    return RoomCode::drawn_from(0);
  }

  std::optional<RoomCode> optional_code(const flatbuffers::String* raw) {
    return raw != nullptr ? std::optional{code(raw)} : std::nullopt;
  }

  static std::string read(const flatbuffers::String& name) { return text(&name, kMaxLabelBytes); }

  NamedServer read(const wire::NamedServer& raw) {
    const HostPort address{raw.host() != nullptr ? raw.host()->str() : "", raw.port()};
    const Result<HostPort> parsed = HostPort::parse(address.host);
    if (!address.host.empty() && (!parsed || parsed->host != address.host)) {
      fail("a server's host is neither a name nor an address");
    }
    return {text(raw.name(), kMaxLabelBytes), address, id<PublicKey>(raw.key())};
  }

  static RunStruck read(const wire::RunStruck& raw) {
    return {id<PublicKey>(raw.player()), id<MatchId>(raw.match()),
            text(raw.level_title(), kMaxTitleBytes), text(raw.reason(), kMaxOrderTextBytes)};
  }

  RoomFound read(const wire::RoomFound& raw) {
    return {part<NamedServer>(raw.server()), text(raw.room(), kMaxLabelBytes)};
  }

 private:
  friend Reader;
  FieldReader() = default;

  Reader& reader() { return static_cast<Reader&>(*this); }

  std::string fault_;
};

}  // namespace tutti
