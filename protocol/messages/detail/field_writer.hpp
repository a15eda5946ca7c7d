#pragma once

#include "protocol/messages/messages.hpp"
#include "protocol/messages/messages_generated.h"

namespace tutti {

template <class T>
using Offset = flatbuffers::Offset<T>;

// Builds one FlatBuffer. `Writer` derives from it, and has a `write` for each of its structs.
template <class Writer>
class FieldWriter {
 public:
  // `create_root` is given the builder, and the tag and the table of the root's union.
  template <template <class> class Traits>
  Bytes finish(const auto& body, auto create_root) {
    return std::visit(
        [&](const auto& chosen) {
          const auto table = writer().write(chosen);
          return finish(create_root(out, tag_of<Traits>(table), table.Union()));
        },
        body);
  }

  template <class Root>
  Bytes finish(Offset<Root> root) {
    out.Finish(root);
    return {out.GetBufferPointer(), out.GetBufferPointer() + out.GetSize()};
  }

  template <class T>
  auto list(const std::vector<T>& items) {
    std::vector<decltype(writer().write(items.front()))> offsets;
    offsets.reserve(items.size());
    for (const T& item : items) offsets.push_back(writer().write(item));
    return out.CreateVector(offsets);
  }

  template <class T>
  auto optional_part(const std::optional<T>& part) {
    return part ? writer().write(*part) : decltype(writer().write(*part)){};
  }

  Offset<flatbuffers::String> write(const std::string& text) { return out.CreateString(text); }
  Offset<flatbuffers::String> write(const RoomCode& code) { return write(code.text()); }

  Offset<wire::NamedServer> write(const NamedServer& server) {
    const wire::Id32 key{server.key.bytes};
    return wire::CreateNamedServer(out, write(server.name), write(server.address.host),
                                   server.address.port, &key);
  }

  Offset<wire::RunStruck> write(const RunStruck& strike) {
    const wire::Id32 player{strike.player.bytes};
    const wire::Id16 match{strike.match.bytes};
    return wire::CreateRunStruck(out, &player, &match, write(strike.level_title),
                                 write(strike.reason));
  }

  Offset<wire::RoomFound> write(const RoomFound& found) {
    return wire::CreateRoomFound(out, write(found.server), write(found.room));
  }

  flatbuffers::FlatBufferBuilder out;

 private:
  friend Writer;
  FieldWriter() = default;

  template <template <class> class Traits, class Table>
  static auto tag_of(Offset<Table> /*table*/) {
    return Traits<Table>::enum_value;
  }

  Writer& writer() { return static_cast<Writer&>(*this); }
};

}  // namespace tutti
