// The real rocSPARSE, which the program has loaded after the overlay.
#pragma once

#include <rocsparse/rocsparse.h>

#include <stdbool.h>

// A constant descriptor has had getters of its own since rocSPARSE 3.0. Before, the plain ones
// served.
#define BT_REAL_GETTERS(ITEM)                                                                      \
    ITEM(csr_get)                                                                                  \
    ITEM(csc_get)                                                                                  \
    ITEM(coo_get)                                                                                  \
    ITEM(ell_get)                                                                                  \
    ITEM(bsr_get)                                                                                  \
    ITEM(dnvec_get)                                                                                \
    ITEM(dnmat_get)

#define BT_REAL_FUNCTIONS(ITEM)                                                                    \
    ITEM(get_stream)                                                                               \
    ITEM(get_pointer_mode)                                                                         \
    ITEM(destroy_handle)                                                                           \
    ITEM(handle_destroy)                                                                           \
    ITEM(get_mat_index_base)                                                                       \
    ITEM(get_mat_type)                                                                             \
    ITEM(get_mat_fill_mode)                                                                        \
    ITEM(get_mat_diag_type)                                                                        \
    ITEM(get_mat_storage_mode)                                                                     \
    ITEM(copy_mat_info)                                                                            \
    ITEM(destroy_mat_info)                                                                         \
    ITEM(spmat_get_format)                                                                         \
    ITEM(spmat_get_attribute)                                                                      \
    ITEM(spmat_get_strided_batch)                                                                  \
    ITEM(dnvec_get_strided_batch)                                                                  \
    ITEM(dnmat_get_strided_batch)                                                                  \
    ITEM(csr_set_pointers)                                                                         \
    ITEM(csc_set_pointers)                                                                         \
    ITEM(coo_set_pointers)                                                                         \
    ITEM(ell_set_pointers)                                                                         \
    ITEM(bsr_set_pointers)                                                                         \
    ITEM(destroy_spmat_descr)                                                                      \
    ITEM(spsv)                                                                                     \
    ITEM(spsm)

// NULL for a function that the library lacks.
typedef struct {
#define BT_MEMBER(name) __typeof__(rocsparse_##name) *(name);
#define BT_GETTER_MEMBER(name) __typeof__(rocsparse_const_##name) *(name);
    BT_REAL_FUNCTIONS(BT_MEMBER)
    BT_REAL_GETTERS(BT_GETTER_MEMBER)
} bt_real_library;

// All NULL until the program has loaded the library.
const bt_real_library *bt_real(void);

// For bt_real, which keeps the result. False while the library is not loaded.
bool bt_search_real_library(bt_real_library *functions);

// Logs the cause, and gives not_implemented.
rocsparse_status bt_real_lacks(const char *caller, const char *name);

#define BT_CALL_REAL(caller, name, ...)                                                            \
    (bt_real()->name != NULL ? bt_real()->name(__VA_ARGS__) : bt_real_lacks(caller, #name))
