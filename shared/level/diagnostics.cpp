#include "shared/level/diagnostics.hpp"

#include <fmt/format.h>

namespace tutti {

std::string place_of(const Diagnostic& entry) {
  if (entry.line == 0) return entry.file;
  return fmt::format("{}{}{}", entry.file, entry.file.empty() ? "line " : ":", entry.line);
}

Error first_fault_of(const Diagnostics& found, ErrorKind kind) {
  const Diagnostic& first = found.errors.at(0);
  std::string message;
  for (const std::string& part : {place_of(first), first.path}) {
    if (!part.empty()) message += part + ": ";
  }
  return {message + first.message, kind};
}

}  // namespace tutti
