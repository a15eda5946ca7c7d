#pragma once

#include "server/records/database/database.hpp"
#include "server/records/store.hpp"

namespace tutti {

// Opens kModerationFile or kChatFile, and makes it, for its owner alone, if it is missing.
Result<Database*> side_database(Store& store, std::string_view file);

// `work` takes the Database, in a transaction, and gives a Result.
template <class Work>
std::invoke_result_t<Work, Database&> read_side(Store& store, std::string_view file,
                                                const Work& work) {
  const Result<Database*> database = side_database(store, file);
  if (!database) return database.error();
  return (*database)->read([&] { return work(**database); });
}

template <class Work>
std::invoke_result_t<Work, Database&> write_side(Store& store, std::string_view file,
                                                 const Work& work) {
  const Result<Database*> database = side_database(store, file);
  if (!database) return database.error();
  return (*database)->write([&] { return work(**database); });
}

}  // namespace tutti
