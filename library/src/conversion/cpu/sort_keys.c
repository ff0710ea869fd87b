// Insertion sort for short rows, and heapsort for long ones.
#include "conversion/cpu/entries.h"

enum { LONGEST_FOR_INSERTION = 64 };

static void sort_by_insertion(uint64_t *keys, int64_t count)
{
    for (int64_t next = 1; next < count; next++) {
        const uint64_t key = keys[next];
        int64_t place = next;
        for (; place > 0 && keys[place - 1] > key; place--) {
            keys[place] = keys[place - 1];
        }
        keys[place] = key;
    }
}

static void sink(uint64_t *heap, int64_t count, int64_t place, uint64_t key)
{
    for (int64_t child = (2 * place) + 1; child < count; child = (2 * place) + 1) {
        child += child + 1 < count && heap[child + 1] > heap[child];
        if (heap[child] <= key) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = key;
}

static bool ascends(const uint64_t *keys, int64_t count)
{
    for (int64_t k = 1; k < count; k++) {
        if (keys[k] < keys[k - 1]) {
            return false;
        }
    }
    return true;
}

void bt_sort_in_place(uint64_t *keys, int64_t count)
{
    if (count <= LONGEST_FOR_INSERTION) {
        sort_by_insertion(keys, count);
        return;
    }
    if (ascends(keys, count)) {
        return;
    }
    for (int64_t place = (count / 2) - 1; place >= 0; place--) {
        sink(keys, count, place, keys[place]);
    }
    for (int64_t last = count - 1; last > 0; last--) {
        const uint64_t key = keys[last];
        keys[last] = keys[0];
        sink(keys, last, 0, key);
    }
}
