#include <openssl/evp.h>

#include "shared/core/c_library.hpp"
#include "shared/core/hash.hpp"

namespace tutti {

struct Sha256::State {
  Owned<EVP_MD_CTX, EVP_MD_CTX_free> context{EVP_MD_CTX_new()};
};

Sha256::Sha256() : state_(std::make_unique<State>()) {
  must_succeed(EVP_DigestInit_ex(state_->context.get(), EVP_sha256(), nullptr));
}
Sha256::Sha256(Sha256&&) noexcept = default;
Sha256& Sha256::operator=(Sha256&&) noexcept = default;
Sha256::~Sha256() = default;

void Sha256::update(ByteView bytes) {
  must_succeed(EVP_DigestUpdate(state_->context.get(), bytes.data(), bytes.size()));
}

Digest Sha256::digest() const {
  const State copy;
  must_succeed(EVP_MD_CTX_copy_ex(copy.context.get(), state_->context.get()));
  Digest digest;
  must_succeed(EVP_DigestFinal_ex(copy.context.get(), digest.bytes.data(), nullptr));
  return digest;
}

}  // namespace tutti
