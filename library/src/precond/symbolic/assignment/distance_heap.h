// The frontier of a shortest-path search. Of equally near items the earliest comes first, so that
// among ties the search is breadth-first.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double distance;
    uint32_t arrival;
    int32_t item;
} bt_heap_node;

typedef struct {
    bt_heap_node *nodes;
    int32_t *places; // in `nodes`, by item; only of those that are in the heap
    int32_t count;
    uint32_t arrivals;
} bt_distance_heap;

static inline bool bt_heap_precedes(bt_heap_node a, bt_heap_node b)
{
    return a.distance != b.distance ? a.distance < b.distance : a.arrival < b.arrival;
}

static inline void bt_heap_put(bt_distance_heap *heap, int32_t place, bt_heap_node node)
{
    heap->nodes[place] = node;
    heap->places[node.item] = place;
}

// Adds an item that `is_new`, or brings nearer one that is in the heap.
static inline void bt_heap_offer(bt_distance_heap *heap, int32_t item, double distance, bool is_new)
{
    const bt_heap_node node = {distance, heap->arrivals++, item};
    int32_t place = is_new ? heap->count++ : heap->places[item];
    for (; place > 0 && bt_heap_precedes(node, heap->nodes[(place - 1) / 2]);
         place = (place - 1) / 2) {
        bt_heap_put(heap, place, heap->nodes[(place - 1) / 2]);
    }
    bt_heap_put(heap, place, node);
}

static inline int32_t bt_heap_take_nearest(bt_distance_heap *heap)
{
    const int32_t nearest = heap->nodes[0].item;
    const bt_heap_node last = heap->nodes[--heap->count];
    int32_t place = 0;
    while (place < heap->count / 2) {
        int32_t child = 2 * place + 1;
        child +=
            child + 1 < heap->count && bt_heap_precedes(heap->nodes[child + 1], heap->nodes[child]);
        if (!bt_heap_precedes(heap->nodes[child], last)) {
            break;
        }
        bt_heap_put(heap, place, heap->nodes[child]);
        place = child;
    }
    bt_heap_put(heap, place, last);
    return nearest;
}
