#include "common/triplets.h"

#include <stdlib.h>

bool triplets_append(triplet_list *list, triplet entry, failure *why)
{
    if (list->count == list->capacity) {
        const size_t capacity = list->capacity + list->capacity / 2 + 1024;
        if (!fits_in_memory((double)capacity * sizeof entry, why)) {
            return false;
        }
        triplet *items = realloc(list->items, capacity * sizeof entry);
        if (!items) {
            return FAIL(why, "out of host memory after %zu entries", list->count);
        }
        list->items = items;
        list->capacity = capacity;
    }
    list->items[list->count++] = entry;
    return true;
}

typedef struct {
    int col;
    int item;
} slot;

static int compare_slots(const void *left, const void *right)
{
    const slot *a = left;
    const slot *b = right;
    return a->col != b->col ? a->col - b->col : a->item - b->item;
}

// Leaves each row's end, within the slots, in row_ptr[row + 1].
static void sort_into_rows(const triplet_list *list, sparse_matrix *a, slot *slots)
{
    for (size_t k = 0; k < list->count; k++) {
        a->row_ptr[list->items[k].row + 1]++;
    }
    for (int row = 0, begin = 0; row < a->rows; row++) {
        const int length = a->row_ptr[row + 1];
        a->row_ptr[row + 1] = begin;
        begin += length;
    }
    for (size_t k = 0; k < list->count; k++) {
        const triplet *entry = &list->items[k];
        slots[a->row_ptr[entry->row + 1]++] = (slot){entry->col, (int)k};
    }
    for (int row = 0; row < a->rows; row++) {
        const int begin = a->row_ptr[row];
        if (a->row_ptr[row + 1] - begin > 1) {
            qsort(slots + begin, (size_t)(a->row_ptr[row + 1] - begin), sizeof(slot),
                  compare_slots);
        }
    }
}

static bool take_value(number *sum, const triplet *entry, bool repeats, failure *why)
{
    const bool were_finite = is_finite_number(*sum) && is_finite_number(entry->value);
    *sum = repeats ? *sum + entry->value : entry->value; // 0 + -0 would lose the sign
    return !were_finite || is_finite_number(*sum) ||
           FAIL(why, "line %lld: repeats an entry, and their sum is too large for a double",
                llabs(entry->line));
}

static bool merge_repeats(const triplet_list *list, const slot *slots, sparse_matrix *a,
                          failure *why)
{
    int next = 0;
    for (int row = 0, at = 0; row < a->rows; row++) {
        const triplet *last = NULL;
        for (; at < a->row_ptr[row + 1]; at++) {
            const triplet *entry = &list->items[slots[at].item];
            const bool repeats = last && last->col == entry->col;
            if (repeats && (last->line < 0) != (entry->line < 0)) {
                return FAIL(why,
                            "line %lld: mirrors the entry of line %lld, but a symmetric file lists "
                            "one triangle; write 'general' in the banner if it lists both",
                            llabs(entry->line), llabs(last->line));
            }
            next += !repeats;
            a->col_ind[next - 1] = entry->col;
            if (a->values && !take_value(&a->values[next - 1], entry, repeats, why)) {
                return false;
            }
            last = entry;
        }
        a->row_ptr[row + 1] = next;
    }
    return true;
}

bool triplets_assemble(const triplet_list *list, sparse_matrix *a, failure *why)
{
    slot *slots = allocate(list->count, sizeof(slot), why);
    if (!slots) {
        return false;
    }
    sort_into_rows(list, a, slots);
    const bool merged = merge_repeats(list, slots, a, why);
    free(slots);
    return merged;
}
