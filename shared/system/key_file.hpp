#pragma once

#include <filesystem>

#include "shared/core/key_pair.hpp"

namespace tutti {

// The file holds the secret in hex, and only its owner can read it.
Result<KeyPair> load_or_create_key(const std::filesystem::path& file);

}  // namespace tutti
