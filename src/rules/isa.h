/* Instruction sets, chosen at run time. Not installed.
 *
 * A hot source file is compiled twice, with DAMA_ISA set to `portable` and to `fast`. On x86-64 the
 * second has AVX2 and the bit instructions that came with it; elsewhere it is never called. */
#pragma once

#include <stdbool.h>

#define DAMA_ISA_JOIN(name, isa) name##_##isa
#define DAMA_ISA_EXPAND(name, isa) DAMA_ISA_JOIN(name, isa)
/* The name of a function in the variant that is being compiled. */
#define DAMA_ISA_NAME(name) DAMA_ISA_EXPAND(name, DAMA_ISA)

#define DAMA_INLINE static inline __attribute__((always_inline))

static inline bool dama_isa_fast_available(void) {
#ifdef __x86_64__
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
  return false;
#endif
}
