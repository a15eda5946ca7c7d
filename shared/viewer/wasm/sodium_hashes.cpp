#include <sodium/crypto_hash_sha256.h>
#include <sodium/crypto_sign_ed25519.h>

#include "shared/core/hash.hpp"
#include "shared/core/key_pair.hpp"

namespace tutti {

// OpenSSL is not built for browsers, so libsodium does what a verifier needs of it.

struct Sha256::State {
  crypto_hash_sha256_state sums{};
};

Sha256::Sha256() : state_(std::make_unique<State>()) { crypto_hash_sha256_init(&state_->sums); }
Sha256::Sha256(Sha256&&) noexcept = default;
Sha256& Sha256::operator=(Sha256&&) noexcept = default;
Sha256::~Sha256() = default;

void Sha256::update(ByteView bytes) {
  crypto_hash_sha256_update(&state_->sums, bytes.data(), bytes.size());
}

Digest Sha256::digest() const {
  State copy = *state_;
  Digest digest;
  crypto_hash_sha256_final(&copy.sums, digest.bytes.data());
  return digest;
}

bool is_signed_by(const PublicKey& key, ByteView message, const Signature& signature) {
  return crypto_sign_ed25519_verify_detached(signature.bytes.data(), message.data(), message.size(),
                                             key.bytes.data()) == 0;
}

}  // namespace tutti
