// Getters: copying a descriptor's fields to the caller's variables, all of them or none.
#pragma once

#include "common/status.h"

typedef struct {
    const char *name;
    void *destination;
    size_t offset; // of the field
    size_t bytes;
} bt_field;

rocsparse_status bt_get_fields(const char *caller, const void *descr, const bt_field *fields,
                               size_t count);

// These are for public getters, whose descriptor is called `descr`.
#define BT_FIELD(output, member)                                                                   \
    {#output, (void *)(output), offsetof(__typeof__(*descr), member),                              \
     sizeof(__typeof__(descr->member))}
#define BT_FIELDS(...)                                                                             \
    (const bt_field[]){__VA_ARGS__}, sizeof((const bt_field[]){__VA_ARGS__}) / sizeof(bt_field)
#define BT_GET(...) bt_get_fields(__func__, descr, BT_FIELDS(__VA_ARGS__))
