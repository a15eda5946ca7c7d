#pragma once

#include "shared/core/ids.hpp"

namespace tutti {

// Known to the two ends of one TLS connection alone. The keys of its datagrams derive from it.
using LinkSecret = Id<struct LinkSecretTag, 32>;

}  // namespace tutti
