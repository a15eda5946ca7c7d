#pragma once

#include "shared/core/ids.hpp"

namespace tutti {

// The first bytes of a key: what tells two players of one name apart.
using Fingerprint = Id<struct FingerprintTag, 8>;
[[nodiscard]] Fingerprint fingerprint_of(const PublicKey& key);

}  // namespace tutti
