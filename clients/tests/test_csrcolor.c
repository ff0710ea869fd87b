// csrcolor: the greedy colouring, and the order that goes with it.
#include "support/iterative.h"

enum { UNWRITTEN = -1, GREEDY_COLOURS = 64 };

typedef struct {
    rocsparse_status status;
    int count;
    const int *colours;
    const int *order;
} colouring;

static colouring colour(const client_matrix *a, rocsparse_mat_descr descr, bool with_order)
{
    const size_t bytes = (a->rows + 1) * sizeof(int);
    int *colours = device_alloc(bytes);
    int *order = device_alloc(bytes);
    colouring found = {.count = UNWRITTEN};
    rocsparse_handle handle = client_handle();
    EXPECT_SUCCESS(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode_device));
    found.status = TYPED(a->type, csrcolor, handle, a->rows, a->entries, descr, CSR_OF(a),
                         real_on_host(a->type, 0.5), &found.count, colours,
                         with_order ? order : NULL, client_info());
    found.colours = download(colours, bytes);
    found.order = download(order, bytes);
    EXPECT(found.colours[a->rows] == UNWRITTEN && found.order[a->rows] == UNWRITTEN);
    return found;
}

// No neighbour has a row's colour, and earlier ones have all the colours below it.
static void expect_greedy(const pattern *p, const colouring *found)
{
    int highest = 0;
    for (int i = 0; i < p->rows; ++i) {
        const int own = found->colours[i];
        bool taken[GREEDY_COLOURS] = {false};
        EXPECT(own >= 0);
        for (int k = p->row_ptr[i]; k < p->row_ptr[i + 1] && p->columns[k] < i; ++k) {
            const int other = found->colours[p->columns[k]];
            EXPECT(other != own);
            taken[other % GREEDY_COLOURS] |= other < GREEDY_COLOURS;
        }
        for (int below = 0; below < first_of(own, GREEDY_COLOURS); ++below) {
            EXPECT(taken[below]);
        }
        highest = own > highest ? own : highest;
    }
    EXPECT_EQUAL(found->count, highest + 1);
}

static void expect_stable_order(int rows, const colouring *found)
{
    int place = 0;
    for (int wanted = 0; wanted < found->count; ++wanted) {
        for (int i = 0; i < rows; ++i) {
            if (found->colours[i] == wanted) {
                EXPECT_EQUAL(found->order[place++], i);
            }
        }
    }
}

static void neighbours_differ_and_the_order_is_stable(void **state)
{
    (void)state;
    const int rows = by_size(300, 5000);
    const pattern patterns[] = {
        shape_pattern(SHAPE_MESH, by_size(289, 4900)),
        pattern_symmetrized(shape_pattern(SHAPE_RANDOM, rows)),
        pattern_symmetrized(shape_pattern(SHAPE_HOLES, rows)),
        shape_pattern(SHAPE_HUBS, rows),
        shape_pattern(SHAPE_DIAGONAL, 1),
        band_pattern(GREEDY_COLOURS + 6, GREEDY_COLOURS + 2, GREEDY_COLOURS + 2)};
    for (int k = 0; k < COUNT_OF(patterns); ++k) {
        const client_matrix a =
            client_matrix_of(patterns[k], (client_format){.type = k % TYPE_COUNT, .base = k % 2});
        const colouring found = colour(&a, client_descr(&a, UPPER), true);
        EXPECT_SUCCESS(found.status);
        expect_greedy(&a.scalars, &found);
        expect_stable_order(a.rows, &found);
    }
}

static void a_mesh_takes_two_colours_and_needs_no_order(void **state)
{
    (void)state;
    const client_matrix a = client_mesh((client_format){0});
    const colouring found = colour(&a, client_descr(&a, LOWER), false);
    EXPECT_SUCCESS(found.status);
    EXPECT_EQUAL(found.count, 2);
}

static void expect_nothing_written(const client_matrix *a, rocsparse_mat_descr descr,
                                   rocsparse_status status)
{
    const colouring found = colour(a, descr, true);
    EXPECT_STATUS(found.status, status);
    EXPECT(found.count == UNWRITTEN && found.colours[0] == UNWRITTEN &&
           found.order[0] == UNWRITTEN);
}

static void empty_and_refused_calls_write_nothing(void **state)
{
    (void)state;
    expect_nothing_written(&(client_matrix){.rows = 3}, NULL, rocsparse_status_success);
    expect_nothing_written(&(client_matrix){.entries = 3}, NULL, rocsparse_status_success);
    const client_matrix a = client_matrix_of(band_pattern(4, 1, 1), (client_format){0});
    rocsparse_mat_descr descr = client_descr(&a, LOWER);
    EXPECT_SUCCESS(rocsparse_set_mat_type(descr, rocsparse_matrix_type_symmetric));
    expect_nothing_written(&a, descr, rocsparse_status_not_implemented);
    descr = client_descr(&a, LOWER);
    EXPECT_SUCCESS(rocsparse_set_mat_storage_mode(descr, rocsparse_storage_mode_unsorted));
    expect_nothing_written(&a, descr, rocsparse_status_requires_sorted_storage);
    descr = client_descr(&a, LOWER);
    upload(a.col_ind, &(int){3}, sizeof(int));
    expect_nothing_written(&a, descr, rocsparse_status_requires_sorted_storage);
    upload(a.col_ind, &(int){INT_MIN}, sizeof(int));
    expect_nothing_written(&a, descr, rocsparse_status_invalid_value);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(neighbours_differ_and_the_order_is_stable),
    cmocka_unit_test(a_mesh_takes_two_colours_and_needs_no_order),
    cmocka_unit_test(empty_and_refused_calls_write_nothing),
};
TEST_GROUP("csrcolor", GROUP_PLAIN, tests)
