#pragma once

#include "shared/system/detail/descriptor.hpp"

namespace tutti::os {

// These set errno when they give false.

// Fails with EEXIST if anything has the new name.
bool rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to);
// Gives `to` the access control list of `from`, or none if that has none.
bool copy_access_list(const std::filesystem::path& from, const Descriptor& to);

}  // namespace tutti::os
