#include "solve/system.h"

#include "solve/blocks.h"
#include "solve/vectors.h"

#include <stdlib.h>
#include <string.h>

static int *upload_indices(station *where, const int *indices, size_t count, int base, failure *why)
{
    int *based = allocate(count, sizeof(int), why);
    int *copy = based ? device_allocate(count * sizeof(int), why) : NULL;
    for (size_t k = 0; copy && k < count; k++) {
        based[k] = indices[k] + base;
    }
    if (copy && !upload_bytes(where, copy, based, count * sizeof(int), why)) {
        (void)hipFree(copy);
        copy = NULL;
    }
    free(based);
    return copy;
}

// Everything but the values.
static bool upload_pattern(station *where, const sparse_matrix *pattern, int base,
                           device_matrix *copy, failure *why)
{
    copy->rows = pattern->rows;
    copy->entries = matrix_entries(pattern);
    copy->row_ptr = upload_indices(where, pattern->row_ptr, (size_t)copy->rows + 1, base, why);
    copy->col_ind = copy->row_ptr
                        ? upload_indices(where, pattern->col_ind, (size_t)copy->entries, base, why)
                        : NULL;
    copy->values = copy->col_ind ? device_allocate(values_bytes(copy), why) : NULL;
    return copy->values != NULL;
}

static bool upload_unshifted(station *where, const sparse_matrix *a, matrix_form form,
                             device_matrix *copy, failure *why)
{
    if (!copy->blocked) {
        return upload_pattern(where, a, form.base, copy, why) &&
               (a->is_complex
                    ? upload_bytes(where, copy->values, a->values, values_bytes(copy), why)
                    : upload_real_parts(where, copy->values, a->values, (size_t)copy->entries,
                                        why));
    }
    block_matrix grouped;
    const bool uploaded =
        (group_into_blocks(a, copy->block, copy->type, &grouped, why) ||
         FAIL(why, "%s; try a smaller --block", why->text)) &&
        upload_pattern(where, &grouped.pattern, form.base, copy, why) &&
        upload_bytes(where, copy->values, grouped.values, values_bytes(copy), why);
    block_matrix_destroy(&grouped);
    return uploaded;
}

bool upload_matrix(station *where, const sparse_matrix *a, matrix_form form, device_matrix *copy,
                   failure *why)
{
    *copy = (device_matrix){.type = space_type(space_of(a)),
                            .block = form.block > 0 ? form.block : 1,
                            .blocked = form.block > 0};
    if (form.shift == 0) {
        return upload_unshifted(where, a, form, copy, why);
    }
    sparse_matrix shifted = *a;
    shifted.values = allocate((size_t)matrix_entries(a), sizeof(number), why);
    for (int row = 0; shifted.values && row < a->rows; row++) {
        for (int at = a->row_ptr[row]; at < a->row_ptr[row + 1]; at++) {
            shifted.values[at] = a->values[at] * (a->col_ind[at] == row ? 1 + form.shift : 1);
        }
    }
    const bool uploaded = shifted.values && upload_unshifted(where, &shifted, form, copy, why);
    free(shifted.values);
    return uploaded;
}

// Returns their number, and marks the end of the last too.
static int find_chunks(const sparse_matrix *a, chunk_start *chunks)
{
    const int room = CHUNK_DOUBLES >> a->is_complex;
    int count = 0;
    bool after_long_row = true;
    for (int row = 0; row < a->rows; row++) {
        const bool is_long = matrix_row_length(a, row) > LONGEST_SHORT_ROW;
        if (is_long || after_long_row || row - chunks[count - 1].row == CHUNK_ROWS ||
            a->row_ptr[row + 1] - chunks[count - 1].entry > room) {
            chunks[count++] = (chunk_start){row, a->row_ptr[row]};
        }
        after_long_row = is_long;
    }
    chunks[count] = (chunk_start){a->rows, matrix_entries(a)};
    return count;
}

static bool prepare_passes(device_system *s, const chunk_start *chunks, int count, failure *why)
{
    const size_t scalars_bytes = aligned_size(sizeof(krylov_scalars));
    const size_t cleared_bytes = scalars_bytes + aligned_size(pass_scratch_bytes());
    const size_t chunks_bytes = ((size_t)count + 1) * sizeof *chunks;
    char *memory = device_allocate(cleared_bytes + chunks_bytes, why);
    if (!memory) {
        return false;
    }
    chunk_start *copy = (chunk_start *)(memory + cleared_bytes);
    s->runner = (pass_runner){.device = &s->station->device,
                              .space = {{s->a.row_ptr, s->a.col_ind, s->a.values, copy, count},
                                        s->host->rows,
                                        s->host->is_complex,
                                        (krylov_scalars *)memory},
                              .scratch = memory + scalars_bytes};
    return hip_succeeded(hipMemsetAsync(memory, 0, cleared_bytes, s->station->device.stream),
                         "clearing", why) &&
           upload_bytes(s->station, copy, chunks, chunks_bytes, why);
}

bool system_upload(device_system *s, station *where, const sparse_matrix *a, failure *why)
{
    *s = (device_system){.station = where, .host = a};
    chunk_start *chunks = allocate((size_t)a->rows + 1, sizeof *chunks, why);
    const bool uploaded = chunks && upload_matrix(where, a, (matrix_form){0}, &s->a, why) &&
                          prepare_passes(s, chunks, find_chunks(a, chunks), why);
    free(chunks);
    return uploaded;
}

void system_destroy(device_system *s)
{
    device_matrix_destroy(&s->a);
    (void)hipFree(s->runner.space.scalars);
    *s = (device_system){0};
}
