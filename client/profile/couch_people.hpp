#pragma once

#include <filesystem>
#include <string>

#include "shared/core/key_pair.hpp"
#include "shared/core/result.hpp"

namespace tutti {

// Those who have played on this profile's couch, beside its owner. Each has a number from 1, and
// under it a key and a name in `folder`.
class CouchPeople {
 public:
  static constexpr int kMaxPeople = 32;

  explicit CouchPeople(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // The highest number that has a key or a name.
  [[nodiscard]] int count() const;
  // Someone who has chosen none, or whose file cannot be read, is called by their number.
  [[nodiscard]] std::string name_of(int person) const;
  Status rename(int person, std::string_view name) const;
  // It is made when it is first asked for.
  Result<KeyPair> key_of(int person) const;

 private:
  [[nodiscard]] std::filesystem::path file_of(int person, std::string_view extension) const;

  std::filesystem::path folder_;
};

}  // namespace tutti
