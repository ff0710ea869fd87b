#include "runtime/heap.h"

#include <stdlib.h>

// The pieces of a chunk follow each other in the order of their addresses, and no two unused ones
// are neighbours.
typedef struct bt_heap_piece {
    char *start;
    size_t bytes;
    bool is_used;
    bool starts_chunk;
    struct bt_heap_piece *next;
} piece;

static piece *best_fit(const bt_heap *heap, size_t bytes)
{
    piece *best = NULL;
    for (piece *next = heap->first; next != NULL; next = next->next) {
        if (!next->is_used && next->bytes >= bytes && (best == NULL || next->bytes < best->bytes)) {
            best = next;
        }
    }
    return best;
}

// The heap is not the business of a capture that is open, in this thread or another.
static rocsparse_status add_chunk(bt_heap *heap, size_t bytes)
{
    piece *whole = malloc(sizeof *whole);
    if (whole == NULL) {
        return bt_no_host_memory();
    }
    void *memory = NULL;
    const int mode = bt_relax_capture();
    const rocsparse_status status = bt_device_alloc(&memory, bytes);
    bt_restore_capture(mode);
    if (status != rocsparse_status_success) {
        free(whole);
        return status;
    }
    *whole = (piece){.start = memory, .bytes = bytes, .starts_chunk = true, .next = heap->first};
    heap->first = whole;
    heap->unused_bytes += bytes;
    return rocsparse_status_success;
}

rocsparse_status bt_heap_take(bt_heap *heap, size_t bytes, void **memory)
{
    bytes = bt_aligned(bytes > 0 ? bytes : 1);
    piece *found = best_fit(heap, bytes);
    if (found == NULL) {
        bt_heap_trim(heap, heap->kept_bytes);
        BT_TRY(add_chunk(heap, bytes > heap->chunk_bytes ? bytes : heap->chunk_bytes));
        found = heap->first;
    }
    if (found->bytes > bytes) {
        piece *rest = malloc(sizeof *rest);
        if (rest == NULL) {
            return bt_no_host_memory();
        }
        *rest = (piece){
            .start = found->start + bytes, .bytes = found->bytes - bytes, .next = found->next};
        found->bytes = bytes;
        found->next = rest;
    }
    found->is_used = true;
    heap->unused_bytes -= bytes;
    *memory = found->start;
    return rocsparse_status_success;
}

static void join_with_next(piece *first)
{
    piece *second = first->next;
    if (!first->is_used && second != NULL && !second->is_used && !second->starts_chunk) {
        first->bytes += second->bytes;
        first->next = second->next;
        free(second);
    }
}

void bt_heap_give_back(bt_heap *heap, const void *memory)
{
    piece *before = NULL;
    piece *found = heap->first;
    for (; found->start != memory; found = found->next) {
        before = found;
    }
    found->is_used = false;
    heap->unused_bytes += found->bytes;
    join_with_next(found);
    if (before != NULL) {
        join_with_next(before);
    }
}

void bt_heap_trim(bt_heap *heap, size_t kept_bytes)
{
    for (piece **link = &heap->first; *link != NULL && heap->unused_bytes > kept_bytes;) {
        piece *next = *link;
        if (next->is_used || !next->starts_chunk ||
            (next->next != NULL && !next->next->starts_chunk)) {
            link = &next->next;
            continue;
        }
        bt_device_free(next->start);
        heap->unused_bytes -= next->bytes;
        *link = next->next;
        free(next);
    }
}
