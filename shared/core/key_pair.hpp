#pragma once

#include "shared/core/ids.hpp"
#include "shared/core/result.hpp"

namespace tutti {

using SecretKey = Id<struct SecretKeyTag, 32>;

// Fills `bytes` from the system's secure source. Never for anything that reaches a hash.
void fill_with_entropy(std::span<std::uint8_t> bytes);
[[nodiscard]] std::uint64_t random_word();

// An Ed25519 identity.
class KeyPair {
 public:
  explicit KeyPair(const SecretKey& secret);
  static KeyPair generate();

  [[nodiscard]] const PublicKey& public_key() const { return public_key_; }
  [[nodiscard]] const SecretKey& secret() const { return secret_; }
  [[nodiscard]] Signature sign(ByteView message) const;

 private:
  SecretKey secret_;
  PublicKey public_key_;
};

[[nodiscard]] bool is_signed_by(const PublicKey& key, ByteView message, const Signature& signature);

}  // namespace tutti
