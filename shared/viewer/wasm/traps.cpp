// This C++ library has no exceptions. Nothing that the viewer calls catches one, so a throw ends
// the instance, and the page says so.

#include <cstddef>

extern "C" {
void* __cxa_allocate_exception(std::size_t /*size*/) { __builtin_trap(); }
void __cxa_throw(void* /*thrown*/, void* /*type*/, void* /*destroy*/) { __builtin_trap(); }
}
