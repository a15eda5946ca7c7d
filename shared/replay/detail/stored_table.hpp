#pragma once

#include "shared/replay/replay_generated.h"
#include "shared/sim/options.hpp"

namespace tutti {

// A FlatBuffer from outside. It keeps a copy, since the original may lie at any alignment.
template <class Table>
class StoredTable {
 public:
  explicit StoredTable(ByteView bytes) {
    if (bytes.size() > kMaxBytes) return;
    bytes_.assign(bytes.begin(), bytes.end());
    flatbuffers::Verifier verifier{bytes_.data(), bytes_.size(), kMaxDepth, 2 * kMaxPlayers};
    is_sound_ = !bytes_.empty() && verifier.VerifyBuffer<Table>(nullptr);
  }

  explicit operator bool() const { return is_sound_; }
  const Table* operator->() const { return flatbuffers::GetRoot<Table>(bytes_.data()); }

 private:
  static constexpr std::size_t kMaxBytes = std::size_t{1} << 20;
  static constexpr unsigned kMaxDepth = 8;

  Bytes bytes_;
  bool is_sound_ = false;
};

inline Bytes finished_bytes(const flatbuffers::FlatBufferBuilder& builder) {
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

}  // namespace tutti
