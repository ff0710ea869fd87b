#include "matrix.h"

cudaDataType random_type(void)
{
    static const cudaDataType types[] = {CUDA_R_64F, CUDA_R_32F, CUDA_C_32F, CUDA_C_64F};
#ifdef BATON_DOUBLE_ONLY
    return types[pick(1)];
#else
    return types[pick(4)];
#endif
}

static void add_entry(matrix *a, int row, int column)
{
    if (column >= 0 && column < a->rows) {
        a->row_of[a->entries] = row;
        a->column_of[a->entries++] = column;
    }
}

// Two neighbours, and two entries further off where there is room.
static void draw_pattern(matrix *a)
{
    a->entries = 0;
    for (int row = 0; row < a->rows; row++) {
        const int start = a->entries;
        add_entry(a, row, row >= 4 ? row - 2 - pick(3) : -1);
        add_entry(a, row, row - 1);
        add_entry(a, row, row);
        add_entry(a, row, row + 1);
        add_entry(a, row, row + 4 < a->rows ? row + 2 + pick(3) : -1);
        if (a->is_unsorted) {
            const int other = start + pick(a->entries - start);
            const int column = a->column_of[other];
            a->column_of[other] = a->column_of[start];
            a->column_of[start] = column;
        }
    }
}

static void upload_indices(const matrix *a, void *device, const int *indices, int count)
{
    int32_t narrow[MOST_ENTRIES];
    int64_t wide[MOST_ENTRIES];
    for (int i = 0; i < count; i++) {
        wide[i] = narrow[i] = indices[i] + a->base;
    }
    upload(device, a->is_wide ? (void *)wide : narrow,
           count * (a->is_wide ? sizeof *wide : sizeof *narrow));
}

void upload_pattern(const matrix *a)
{
    int pointers[MOST_ROWS + 1] = {0};
    for (int entry = 0; entry < a->entries; entry++) {
        pointers[a->row_of[entry] + 1] = entry + 1;
    }
    upload_indices(a, a->major, a->is_coo ? a->row_of : pointers,
                   a->is_coo ? a->entries : a->rows + 1);
    upload_indices(a, a->minor, a->column_of, a->entries);
}

void renew_pattern(matrix *a)
{
    draw_pattern(a);
    upload_pattern(a);
    renew_values(a);
}

void renew_values(const matrix *a)
{
    static number values[MOST_ENTRIES * MOST_BLOCK_DIM * MOST_BLOCK_DIM];
    const int block = a->block_dim * a->block_dim;
    for (int i = 0; i < value_count(a); i++) {
        values[i] = random_number();
        if (a->row_of[i / block] == a->column_of[i / block] &&
            i % block % (a->block_dim + 1) == 0) {
            values[i] = 8 * a->block_dim + (a->has_real_diagonal ? creal(values[i]) : values[i]);
        }
    }
    upload_numbers(a->values, a->type, values, value_count(a));
}

void create_matrix(matrix *a)
{
    a->major = take(MOST_ENTRIES * sizeof(int64_t));
    a->minor = take(MOST_ENTRIES * sizeof(int64_t));
    a->values = take(MOST_ENTRIES * sizeof(number) * a->block_dim * a->block_dim);
    renew_pattern(a);
}

int find_diagonal(const matrix *a, int row)
{
    int entry = 0;
    while (a->row_of[entry] != row || a->column_of[entry] != row) {
        entry++;
    }
    return entry;
}

void set_diagonal(const matrix *a, int row, number value, bool alone)
{
    const size_t block_bytes = bytes_of(a->type) * a->block_dim * a->block_dim;
    const int diagonal = find_diagonal(a, row);
    for (int entry = 0; alone && entry < diagonal; entry++) {
        if (a->row_of[entry] == row) {
            MUST(hipMemsetAsync((char *)a->values + entry * block_bytes, 0, block_bytes, stream));
        }
    }
    upload_numbers((char *)a->values + diagonal * block_bytes, a->type, &value, 1);
}
