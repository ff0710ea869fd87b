// What the stand-in's two files share.
#pragma once

#include "stand_in.h"

#include <stdbool.h>

typedef enum { HANDLE = 1, DESCR, INFO, SPARSE, DENSE } object_kind;

// Starts every object. Code that took the object for Baton's would read only set bits here.
typedef struct {
    unsigned char filler[512];
    object_kind kind;
} object_head;

// `result` points to the caller's variable. The object is a copy of `initial` but for its head.
rocsparse_status object_create(void *result, object_kind kind, const void *initial, size_t bytes);
rocsparse_status object_destroy(const void *object, object_kind kind);
bool object_is(const void *object, object_kind kind);

void count_generic_solve(void);

#define REQUIRE(object, kind)                                                                      \
    if (!object_is(object, kind)) {                                                                \
        return rocsparse_status_invalid_pointer;                                                   \
    }

#define DEFINE_SETTER(function, descr_type, kind, type, member)                                    \
    rocsparse_status rocsparse_##function(descr_type object, type member)                          \
    {                                                                                              \
        REQUIRE(object, kind)                                                                      \
        object->member = member;                                                                   \
        return rocsparse_status_success;                                                           \
    }
