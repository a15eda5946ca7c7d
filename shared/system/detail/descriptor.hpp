#pragma once

#include <filesystem>
#include <utility>

#include "shared/core/bytes.hpp"
#include "shared/core/result.hpp"

// What the code for each system's files has in common.
namespace tutti::os {

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor();

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_;
};

// "cannot ACTION FILE: WHY".
Error cannot(std::string_view action, const std::filesystem::path& file, std::string_view why);
// Makes that error with the reason that errno gives.
Error failed_to(std::string_view action, const std::filesystem::path& file);

// Sets errno when it gives false.
bool write_all(const Descriptor& to, ByteView content);
std::filesystem::path folder_of(const std::filesystem::path& file);
// A file's name is safe from a power cut only once its folder is on disk too.
void sync_folder_of(const std::filesystem::path& file);

}  // namespace tutti::os
