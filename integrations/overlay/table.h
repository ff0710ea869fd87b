// What the overlay keeps for the real library's objects, by their addresses. Any thread may call.
#pragma once

#include "common/status.h"

#include <pthread.h>

typedef struct {
    rocsparse_status (*create)(const char *caller, void **value);
    void (*destroy)(void *value);
    pthread_mutex_t lock;
    void *root;
} bt_table;

// NULL if the key has no value.
void *bt_table_find(bt_table *table, const void *key);

// Creates the key's value if it has none.
rocsparse_status bt_table_obtain(const char *caller, bt_table *table, const void *key,
                                 void **value);

// Destroys the key's value, if any. Call it before the object is destroyed: afterwards, another
// thread's new object may have its address.
void bt_table_drop(bt_table *table, const void *key);
