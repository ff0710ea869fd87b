// The heap behind a GPU's pool.
#include "faults/runtime.h"
#include "runtime/heap.h"
#include "support/harness.h"

enum { CHUNK = 16 * BT_ALIGNMENT, PIECES = 24 };

typedef struct {
    char *start; // NULL: not taken
    size_t bytes;
} piece;

static void expect_apart(const piece *pieces, int latest)
{
    const uintptr_t start = (uintptr_t)pieces[latest].start;
    EXPECT_EQUAL(start % BT_ALIGNMENT, 0);
    for (int k = 0; k < PIECES; ++k) {
        const uintptr_t other = (uintptr_t)pieces[k].start;
        EXPECT(k == latest || other == 0 || other + pieces[k].bytes <= start ||
               start + pieces[latest].bytes <= other);
    }
}

// Some pieces are larger than a chunk, some allocations fail, and trims come between.
static void pieces_never_overlap_and_all_return(void **state)
{
    (void)state;
    const int64_t before = live_allocations();
    bt_heap heap = {.chunk_bytes = CHUNK};
    piece pieces[PIECES] = {0};
    for (int turn = 0; turn < 600; ++turn) {
        const int k = random_below(PIECES);
        if (pieces[k].start != NULL) {
            EXPECT_HIP(hipMemset(pieces[k].start, 0, pieces[k].bytes)); // it has not been trimmed
            bt_heap_give_back(&heap, pieces[k].start);
            pieces[k].start = NULL;
            bt_heap_trim(&heap, (size_t)random_below(4) * CHUNK);
            continue;
        }
        const size_t bytes = 1 + random_below(turn % 9 == 0 ? 2 * CHUNK : CHUNK / 3);
        void *memory = NULL;
        fail_allocation_after(random_below(12));
        const rocsparse_status status = bt_heap_take(&heap, bytes, &memory);
        EXPECT_STATUS(status,
                      end_failing() ? rocsparse_status_memory_error : rocsparse_status_success);
        pieces[k] = (piece){memory, bytes};
        if (memory != NULL) {
            expect_apart(pieces, k);
        }
    }
    for (int k = 0; k < PIECES; ++k) {
        if (pieces[k].start != NULL) {
            bt_heap_give_back(&heap, pieces[k].start);
        }
    }
    bt_heap_trim(&heap, 0);
    EXPECT(heap.first == NULL && heap.unused_bytes == 0);
    EXPECT_EQUAL(live_allocations(), before);
}

static void returned_pieces_join_and_are_taken_again(void **state)
{
    (void)state;
    bt_heap heap = {.chunk_bytes = CHUNK};
    void *quarters[4];
    for (int k = 0; k < 4; ++k) {
        EXPECT_SUCCESS(bt_heap_take(&heap, CHUNK / 4, &quarters[k]));
    }
    for (int k = 0; k < 4; ++k) {
        bt_heap_give_back(&heap, quarters[k * 3 % 4]);
    }
    void *whole = NULL;
    bt_heap_trim(&heap, CHUNK);
    EXPECT_SUCCESS(bt_heap_take(&heap, CHUNK, &whole));
    EXPECT(whole == quarters[0] && heap.unused_bytes == 0);
    bt_heap_give_back(&heap, whole);
    bt_heap_trim(&heap, 0);
}

static void growing_requests_leave_little_unused(void **state)
{
    (void)state;
    bt_heap heap = {.chunk_bytes = CHUNK, .kept_bytes = CHUNK};
    for (size_t bytes = CHUNK; bytes < 9 * (size_t)CHUNK; bytes += CHUNK) {
        void *memory = NULL;
        EXPECT_SUCCESS(bt_heap_take(&heap, bytes, &memory));
        EXPECT(heap.unused_bytes <= CHUNK);
        bt_heap_give_back(&heap, memory);
    }
    bt_heap_trim(&heap, 0);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(growing_requests_leave_little_unused),
    cmocka_unit_test(pieces_never_overlap_and_all_return),
    cmocka_unit_test(returned_pieces_join_and_are_taken_again),
};
TEST_GROUP("heap", GROUP_PLAIN, tests)
