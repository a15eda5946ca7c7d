#pragma once

#include <filesystem>
#include <utility>

#include <unistd.h>

#include "shared/core/bytes.hpp"
#include "shared/core/result.hpp"

// What the POSIX files of this module have in common.
namespace tutti::posix {

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

// "cannot ACTION FILE: WHY".
Error cannot(std::string_view action, const std::filesystem::path& file, std::string_view why);
// Makes that error with the reason that errno gives.
Error failed_to(std::string_view action, const std::filesystem::path& file);

// These set errno when they give false.
bool write_all(const Descriptor& to, ByteView content);
// Fails with EEXIST if anything has the new name.
bool rename_unless_taken(const std::filesystem::path& from, const std::filesystem::path& to);
// Gives `to` the access control list of `from`, or none if that has none.
bool copy_access_list(const std::filesystem::path& from, const Descriptor& to);

std::filesystem::path folder_of(const std::filesystem::path& file);
// A file's name is safe from a power cut only once its folder is on disk too.
void sync_folder_of(const std::filesystem::path& file);

}  // namespace tutti::posix
