#pragma once

// For functions whose constant arguments select a specialized loop.
#define BT_INLINE static inline __attribute__((always_inline))
