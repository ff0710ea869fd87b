// Sorting indices by a rank, such as a degree or a level. Ties go to the lower index.
#pragma once

#include <stdint.h>
#include <stdlib.h>

typedef struct {
    int32_t rank;
    int32_t index;
} bt_ranked;

static inline int bt_compare_ranked(const void *first, const void *second)
{
    const bt_ranked *a = first;
    const bt_ranked *b = second;
    return a->rank != b->rank ? a->rank - b->rank : a->index - b->index; // none is negative
}

static inline void bt_sort_ranked(bt_ranked *items, int32_t count)
{
    enum { MOST_FOR_INSERTION = 32 }; // nearly all lists are short, and qsort is slow on those
    if (count > MOST_FOR_INSERTION) {
        qsort(items, (size_t)count, sizeof *items, bt_compare_ranked);
        return;
    }
    for (int32_t k = 1; k < count; k++) {
        const bt_ranked item = items[k];
        int32_t place = k;
        for (; place > 0 && bt_compare_ranked(&items[place - 1], &item) > 0; place--) {
            items[place] = items[place - 1];
        }
        items[place] = item;
    }
}
