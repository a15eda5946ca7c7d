#pragma once

#include "server/records/records.hpp"

// Which recorded keys an operator's text may mean. Each call gives at most eight.
namespace tutti {

// Those that have played or been banned, and begin with `prefix`, which is hex in lower case.
Result<std::vector<PublicKey>> recorded_keys_beginning(Store& store, std::string_view prefix);

// Those that have played under exactly that name.
Result<std::vector<PublicKey>> recorded_keys_named(Store& store, std::string_view name);

}  // namespace tutti
