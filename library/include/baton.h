// What Baton adds to the rocSPARSE interface.
#pragma once

#include <rocsparse/rocsparse.h>

// Baton's own version, as "major.minor.patch".
ROCSPARSE_EXPORT const char *baton_get_version(void);

// "cpu", "cuda", "hip" or "emu".
ROCSPARSE_EXPORT const char *baton_get_backend(void);

// The number of levels, and the bytes of device memory, of the info's csrsv or else bsrsv analysis
// for this operation and triangle. Gives invalid_pointer if there is none. Does not block.
ROCSPARSE_EXPORT rocsparse_status baton_get_solve_plan(rocsparse_mat_info info,
                                                       rocsparse_operation trans,
                                                       rocsparse_fill_mode fill_mode,
                                                       int64_t *levels, size_t *plan_bytes);

// How the handle's latest solve, factorization, product or conversion ran. `kernel` names the
// kernel that produced its result. `fallback` is NULL, or says why that is not the one that the
// analysis planned for. Both texts are static. Blocks. Gives invalid_pointer if that call's
// analysis has been cleared since.
ROCSPARSE_EXPORT rocsparse_status baton_get_last_kernel(rocsparse_handle handle,
                                                        const char **kernel, const char **fallback);

// The library allocates the two structs below, and later versions may add members at their ends.
// Times are predictions in nanoseconds, for double values and one right-hand side; NaN means none.

// One way to run a solve.
typedef struct baton_candidate {
    const char *name;   // "slices", "bands", "tiles" or "supernodes"; on cpu, "loop" or "threads"
    const char *reason; // why it was chosen or rejected, in words
    int64_t parts;      // the ranges of bands and tiles, or the threads; 0 where there are none
    double predicted_ns;
} baton_candidate;

// Rows and levels count from 0. A row's slack is the number of levels by which it could be put off
// without making the solve longer.
typedef struct baton_report {
    int64_t rows;
    int64_t dependencies; // entries strictly inside the triangle
    int64_t levels;
    // These four have an element for each level.
    const int64_t *widths;          // its rows
    const int64_t *critical_widths; // those without slack
    const double *mean_slack;       // of its rows
    const int64_t *critical_path;   // one of its rows, which needs the path's row before
    size_t plan_bytes;
    size_t moved_bytes; // by a solve: the triangle in CSR with 32-bit indices, and two vectors
    double floor_ns;
    int forced; // whether BATON_PLAN or BATON_CPU_SCHEDULE narrowed the choice
    const baton_candidate *const *candidates; // the chosen one, the rejected ones, then NULL
    const char *const *remarks;               // for people to read, then NULL
} baton_report;

// Explains the analysis that baton_get_solve_plan describes, and changes nothing. Blocks. The
// report is in host memory and outlives the info.
ROCSPARSE_EXPORT rocsparse_status baton_get_report(rocsparse_handle handle, rocsparse_mat_info info,
                                                   rocsparse_operation trans,
                                                   rocsparse_fill_mode fill_mode,
                                                   const baton_report **report);

// Takes NULL.
ROCSPARSE_EXPORT rocsparse_status baton_destroy_report(const baton_report *report);
