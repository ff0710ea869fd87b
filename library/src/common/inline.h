#pragma once

// For functions whose constant arguments select a specialized loop. Without optimization
// the copies would only make the build slow.
#ifdef __OPTIMIZE__
#define BT_INLINE static inline __attribute__((always_inline))
#else
#define BT_INLINE static inline
#endif

// For functions around such loops: registers are allocated badly in one that holds too many.
#define BT_NOINLINE static __attribute__((noinline))
