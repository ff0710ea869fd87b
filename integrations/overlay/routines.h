// The functions that the overlay exports. Its private copy of Baton is compiled with this header
// first, and so defines them as bt_own_rocsparse_*. Baton's other functions keep their names there,
// and are hidden.
#pragma once

// Each is ITEM(name, parameter list, value type's letter). classic.c has the lists.
#define BT_STAGES(ITEM, stem, last, SHAPE, X)                                                      \
    ITEM(rocsparse_##X##stem##_buffer_size, SHAPE##_SIZE, X)                                       \
    ITEM(rocsparse_##X##stem##_analysis, SHAPE##_ANALYSIS, X)                                      \
    ITEM(rocsparse_##X##stem##last, SHAPE##_COMPUTE, X)

#define BT_MATRIX_ROUTINES_OF(ITEM, X)                                                             \
    BT_STAGES(ITEM, csrsv, _solve, CSRSV, X)                                                       \
    BT_STAGES(ITEM, bsrsv, _solve, BSRSV, X)                                                       \
    BT_STAGES(ITEM, csrsm, _solve, CSRSM, X)                                                       \
    BT_STAGES(ITEM, bsrsm, _solve, BSRSM, X)                                                       \
    BT_STAGES(ITEM, csrilu0, , CSR_FACTOR, X)                                                      \
    BT_STAGES(ITEM, csric0, , CSR_FACTOR, X)                                                       \
    BT_STAGES(ITEM, bsrilu0, , BSR_FACTOR, X)                                                      \
    BT_STAGES(ITEM, bsric0, , BSR_FACTOR, X)

#define BT_MATRIX_ROUTINES(ITEM)                                                                   \
    BT_MATRIX_ROUTINES_OF(ITEM, s)                                                                 \
    BT_MATRIX_ROUTINES_OF(ITEM, d)                                                                 \
    BT_MATRIX_ROUTINES_OF(ITEM, c)                                                                 \
    BT_MATRIX_ROUTINES_OF(ITEM, z)

#define BT_PIVOT_AND_CLEAR(ITEM, stem)                                                             \
    ITEM(rocsparse_##stem##_zero_pivot, PIVOT, )                                                   \
    ITEM(rocsparse_##stem##_clear, CLEAR, )

#define BT_TOLERANCE_ROUTINES(ITEM, stem)                                                          \
    ITEM(rocsparse_##stem##_singular_pivot, PIVOT, )                                               \
    ITEM(rocsparse_##stem##_set_tolerance, SET_TOLERANCE, )                                        \
    ITEM(rocsparse_##stem##_get_tolerance, GET_TOLERANCE, )

#define BT_BOOST_ROUTINES(ITEM, stem)                                                              \
    ITEM(rocsparse_s##stem##_numeric_boost, BOOST, s)                                              \
    ITEM(rocsparse_d##stem##_numeric_boost, BOOST, d)                                              \
    ITEM(rocsparse_c##stem##_numeric_boost, BOOST, c)                                              \
    ITEM(rocsparse_z##stem##_numeric_boost, BOOST, z)                                              \
    ITEM(rocsparse_ds##stem##_numeric_boost, MIXED_BOOST, s)                                       \
    ITEM(rocsparse_dc##stem##_numeric_boost, MIXED_BOOST, c)

// These take a handle and an info, and read no descriptor.
#define BT_INFO_ROUTINES(ITEM)                                                                     \
    ITEM(rocsparse_csrsv_zero_pivot, CSRSV_PIVOT, )                                                \
    ITEM(rocsparse_csrsv_clear, CSRSV_CLEAR, )                                                     \
    BT_PIVOT_AND_CLEAR(ITEM, bsrsv)                                                                \
    BT_PIVOT_AND_CLEAR(ITEM, csrsm)                                                                \
    BT_PIVOT_AND_CLEAR(ITEM, bsrsm)                                                                \
    BT_PIVOT_AND_CLEAR(ITEM, csrilu0)                                                              \
    BT_PIVOT_AND_CLEAR(ITEM, csric0)                                                               \
    BT_PIVOT_AND_CLEAR(ITEM, bsrilu0)                                                              \
    BT_PIVOT_AND_CLEAR(ITEM, bsric0)                                                               \
    BT_TOLERANCE_ROUTINES(ITEM, csrilu0)                                                           \
    BT_TOLERANCE_ROUTINES(ITEM, csric0)                                                            \
    BT_BOOST_ROUTINES(ITEM, csrilu0)                                                               \
    BT_BOOST_ROUTINES(ITEM, bsrilu0)                                                               \
    ITEM(baton_get_report, REPORT, )

// Each of these has a definition of its own. Most also call the real library's.
#define BT_OTHER_ROUTINES(ITEM)                                                                    \
    ITEM(rocsparse_destroy_handle, , )                                                             \
    ITEM(rocsparse_handle_destroy, , )                                                             \
    ITEM(rocsparse_copy_mat_info, , )                                                              \
    ITEM(rocsparse_destroy_mat_info, , )                                                           \
    ITEM(rocsparse_destroy_spmat_descr, , )                                                        \
    ITEM(rocsparse_csr_set_pointers, , )                                                           \
    ITEM(rocsparse_csc_set_pointers, , )                                                           \
    ITEM(rocsparse_coo_set_pointers, , )                                                           \
    ITEM(rocsparse_ell_set_pointers, , )                                                           \
    ITEM(rocsparse_bsr_set_pointers, , )                                                           \
    ITEM(rocsparse_spsv, , )                                                                       \
    ITEM(rocsparse_spsm, , )                                                                       \
    ITEM(baton_get_solve_plan, , )                                                                 \
    ITEM(baton_destroy_report, , )

#ifdef BATON_HIDE_EXPORTS
// Unlike a macro, the pragma leaves __func__ as it is, for the messages.
#define BT_PRAGMA(text) _Pragma(#text)
#define BT_OWN_NAME(name, SHAPE, X) BT_PRAGMA(redefine_extname name bt_own_##name)
#else
#include <baton.h>
#define BT_OWN_NAME(name, SHAPE, X) extern __typeof__(name) bt_own_##name;
#endif

BT_MATRIX_ROUTINES(BT_OWN_NAME)
BT_INFO_ROUTINES(BT_OWN_NAME)
BT_OTHER_ROUTINES(BT_OWN_NAME)
