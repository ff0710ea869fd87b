// Marks a public function: visible outside the library, with C linkage.
#pragma once

#if defined(BATON_HIDE_EXPORTS) // the overlay's private copy of the routines
#define ROCSPARSE_EXPORT
#elif defined(__cplusplus)
#define ROCSPARSE_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define ROCSPARSE_EXPORT __attribute__((visibility("default")))
#endif
