#include "client/profile/couch_people.hpp"

#include <fmt/format.h>

#include "shared/core/text.hpp"
#include "shared/replay/header.hpp"
#include "shared/system/files.hpp"
#include "shared/system/key_file.hpp"
#include "shared/system/line_file.hpp"
#include "shared/system/new_files.hpp"

namespace tutti {

std::filesystem::path CouchPeople::file_of(int person, std::string_view extension) const {
  return folder_ / fmt::format("{}.{}", person, extension);
}

int CouchPeople::count() const {
  int person = kMaxPeople;
  while (person > 0 && is_missing(file_of(person, "key")) && is_missing(file_of(person, "name")))
    --person;
  return person;
}

std::string CouchPeople::name_of(int person) const {
  constexpr std::size_t kMaxNameFileBytes = 1024;
  const Result<TextLines> lines = read_lines(file_of(person, "name"), kMaxNameFileBytes);
  const std::string name =
      lines && !lines->empty() ? printable(trimmed(lines->front()), kMaxNameBytes) : "";
  return name.empty() ? fmt::format("Guest {}", person) : name;
}

Status CouchPeople::rename(int person, std::string_view name) const {
  return write_file(file_of(person, "name"), bytes_of(fmt::format("{}\n", name)));
}

Result<KeyPair> CouchPeople::key_of(int person) const {
  return load_or_create_key(file_of(person, "key"));
}

}  // namespace tutti
