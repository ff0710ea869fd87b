// Marks a public function: visible outside the library, with C linkage.
#pragma once

#ifdef __cplusplus
#define ROCSPARSE_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define ROCSPARSE_EXPORT __attribute__((visibility("default")))
#endif
