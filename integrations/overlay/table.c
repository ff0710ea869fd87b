#include "table.h"

#include "api/check.h"

#include <search.h>
#include <stdlib.h>

typedef struct {
    const void *key;
    void *value;
} entry;

static int compare(const void *a, const void *b)
{
    const uintptr_t left = (uintptr_t)((const entry *)a)->key;
    const uintptr_t right = (uintptr_t)((const entry *)b)->key;
    return (left > right) - (left < right);
}

// The caller holds the lock, as for `add`.
static entry *find(bt_table *table, const void *key)
{
    entry *const *node = (entry *const *)tfind(&(entry){.key = key}, &table->root, compare);
    return node != NULL ? *node : NULL;
}

static rocsparse_status add(const char *caller, bt_table *table, const void *key, void **value)
{
    BT_TRY(table->create(caller, value));
    entry *added = malloc(sizeof *added);
    if (added != NULL) {
        *added = (entry){key, *value};
        if (tsearch(added, &table->root, compare) != NULL) {
            return rocsparse_status_success;
        }
    }
    free(added);
    table->destroy(*value);
    return bt_check_allocation(caller, NULL);
}

void *bt_table_find(bt_table *table, const void *key)
{
    pthread_mutex_lock(&table->lock);
    const entry *found = find(table, key);
    void *value = found != NULL ? found->value : NULL;
    pthread_mutex_unlock(&table->lock);
    return value;
}

rocsparse_status bt_table_obtain(const char *caller, bt_table *table, const void *key, void **value)
{
    rocsparse_status status = rocsparse_status_success;
    pthread_mutex_lock(&table->lock);
    const entry *found = find(table, key);
    if (found != NULL) {
        *value = found->value;
    } else {
        status = add(caller, table, key, value);
    }
    pthread_mutex_unlock(&table->lock);
    return status;
}

void bt_table_drop(bt_table *table, const void *key)
{
    pthread_mutex_lock(&table->lock);
    entry *found = find(table, key);
    if (found != NULL) {
        tdelete(found, &table->root, compare);
    }
    pthread_mutex_unlock(&table->lock);
    // Outside the lock, since freeing a plan waits for the device.
    if (found != NULL) {
        table->destroy(found->value);
        free(found);
    }
}
