// The functions that the overlay exports. Its private copy of Baton is compiled with this header
// first, and so defines them as bt_own_rocsparse_*. Baton's other functions keep their names there,
// and are hidden.
#pragma once

#ifdef BATON_HIDE_EXPORTS
// Unlike a macro, the pragma leaves __func__ as it is, for the messages.
#define BT_PRAGMA(text) _Pragma(#text)
#define BT_OWN_NAME(name) BT_PRAGMA(redefine_extname name bt_own_##name)
#else
#include <baton.h>
#define BT_OWN_NAME(name) extern __typeof__(name) bt_own_##name;
#endif

#define BT_MATRIX_ROUTINE(name, ...) BT_OWN_NAME(name)
#define BT_INFO_ROUTINE(name, ...) BT_OWN_NAME(name)
#define BT_BOOST_ROUTINE(name, ...) BT_OWN_NAME(name)
#include "api/classic/routine_table.h"

// Each of these has a definition of its own. Most also call the real library's.
BT_OWN_NAME(rocsparse_destroy_handle)
BT_OWN_NAME(rocsparse_handle_destroy)
BT_OWN_NAME(rocsparse_copy_mat_info)
BT_OWN_NAME(rocsparse_destroy_mat_info)
BT_OWN_NAME(rocsparse_destroy_spmat_descr)
BT_OWN_NAME(rocsparse_csr_set_pointers)
BT_OWN_NAME(rocsparse_csc_set_pointers)
BT_OWN_NAME(rocsparse_coo_set_pointers)
BT_OWN_NAME(rocsparse_ell_set_pointers)
BT_OWN_NAME(rocsparse_bsr_set_pointers)
BT_OWN_NAME(rocsparse_spsv)
BT_OWN_NAME(rocsparse_spsm)
BT_OWN_NAME(baton_get_solve_plan)
BT_OWN_NAME(baton_destroy_report)
BT_OWN_NAME(baton_get_report)
BT_OWN_NAME(baton_get_last_kernel)
