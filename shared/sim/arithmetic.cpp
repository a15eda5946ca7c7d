#include "shared/sim/arithmetic.hpp"

#include <cfenv>
#include <cstdint>

#if defined(__SSE__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace tutti {

void use_standard_arithmetic() {
#if defined(__SSE__) || defined(_M_X64)
  constexpr unsigned kOddModes = 0xe040;  // MXCSR: flush to zero, rounding, denormals are zero.
  const unsigned control = _mm_getcsr();
  if ((control & kOddModes) == 0) return;
  _mm_setcsr(control & ~kOddModes);
  std::fesetround(FE_TONEAREST);
#elif defined(__aarch64__)
  constexpr std::uint64_t kOddModes = 0x1c0'0003;  // FPCR: flush to zero, rounding, AH and FIZ.
  std::uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  if ((control & kOddModes) != 0) asm volatile("msr fpcr, %0" : : "r"(control & ~kOddModes));
#else
  std::fesetenv(FE_DFL_ENV);
#endif
}

}  // namespace tutti
