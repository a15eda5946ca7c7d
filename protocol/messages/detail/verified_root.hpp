#pragma once

#include <flatbuffers/flatbuffers.h>

#include "shared/core/bytes.hpp"

namespace tutti {

// Null unless `bytes` is a sound FlatBuffer. It is read in place, so it is first copied to
// `aligned` if it does not lie on a multiple of 8.
template <class Root>
const Root* verified_root(ByteView bytes, Bytes& aligned,
                          flatbuffers::uoffset_t max_tables = 2048) {
  constexpr flatbuffers::uoffset_t kMaxDepth = 8;
  if (reinterpret_cast<std::uintptr_t>(bytes.data()) % 8 != 0) {
    aligned.assign(bytes.begin(), bytes.end());
    bytes = aligned;
  }
  flatbuffers::Verifier verifier{bytes.data(), bytes.size(), kMaxDepth, max_tables};
  if (bytes.size() < sizeof(flatbuffers::uoffset_t) || !verifier.VerifyBuffer<Root>(nullptr)) {
    return nullptr;
  }
  return flatbuffers::GetRoot<Root>(bytes.data());
}

inline ByteView view_of(const flatbuffers::Vector<std::uint8_t>* bytes) {
  return bytes != nullptr ? ByteView{bytes->data(), bytes->size()} : ByteView{};
}

}  // namespace tutti
