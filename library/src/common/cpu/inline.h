#pragma once

// For functions whose constant arguments select a specialized loop.
#define BT_INLINE static inline __attribute__((always_inline))

// For functions around such loops: registers are allocated badly in one that holds too many.
#define BT_NOINLINE static __attribute__((noinline))
