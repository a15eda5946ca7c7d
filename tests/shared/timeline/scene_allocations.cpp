// Replaces `new` in this test program, to count.

#include "tests/shared/timeline/scene_allocations.hpp"

#include <cstdlib>
#include <new>

namespace tutti {
namespace {

thread_local Allocations counted_allocations;

void* counted(void* memory, std::size_t bytes) {
  if (memory == nullptr) std::abort();
  ++counted_allocations.count;
  counted_allocations.bytes += bytes;
  return memory;
}

}  // namespace

Allocations allocations_so_far() { return counted_allocations; }

}  // namespace tutti

void* operator new(std::size_t bytes) { return tutti::counted(std::malloc(bytes), bytes); }

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return tutti::counted(std::malloc(bytes), bytes);
}

#ifndef _WIN32  // There, free() cannot release aligned memory.
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  return tutti::counted(std::aligned_alloc(unit, (bytes + unit - 1) / unit * unit), bytes);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}
#endif

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }
