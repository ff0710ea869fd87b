#include "tool-tests/fuzz/reader.h"

#include "common/matrix_market.h"
#include "common/matrix_output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *fault_of_message(const char *text)
{
    if (strncmp(text, "line ", 5) != 0 || strtol(text + 5, NULL, 10) < 1) {
        return "the failure names no line";
    }
    for (; *text; text++) {
        if (*text < ' ' || *text > '~') {
            return "the failure holds a byte that a terminal may act on";
        }
    }
    return NULL;
}

static bool is_well_formed(const sparse_matrix *a)
{
    bool sound = a->row_ptr[0] == 0;
    for (int row = 0; row < a->rows && sound; row++) {
        sound = a->row_ptr[row] <= a->row_ptr[row + 1];
        for (int at = a->row_ptr[row], last = -1; at < a->row_ptr[row + 1] && sound; at++) {
            sound = a->col_ind[at] > last && a->col_ind[at] < a->cols;
            last = a->col_ind[at];
        }
    }
    return sound;
}

static bool same_part(double x, double y)
{
    return isnan(x) ? isnan(y) : x == y && !signbit(x) == !signbit(y);
}

static bool is_same_matrix(const sparse_matrix *copy, const sparse_matrix *a)
{
    bool same = copy->rows == a->rows && copy->cols == a->cols;
    for (int row = 0; row < a->rows && same; row++) {
        same = copy->row_ptr[row + 1] == a->row_ptr[row + 1];
    }
    for (int at = 0; at < matrix_entries(a) && same; at++) {
        same = copy->col_ind[at] == a->col_ind[at] &&
               same_part(creal(copy->values[at]), creal(a->values[at])) &&
               (!a->is_complex || same_part(cimag(copy->values[at]), cimag(a->values[at])));
    }
    return same;
}

static const char *fault_of_matrix(const sparse_matrix *a, const char *scratch)
{
    if (!is_well_formed(a)) {
        return "the matrix is not well formed";
    }
    if (!a->values) {
        return NULL;
    }
    sparse_matrix copy = {0};
    failure why;
    const bool same = write_matrices(&(matrix_file){scratch, a}, 1, &why) &&
                      read_matrix_market(scratch, &copy, &why) && is_same_matrix(&copy, a);
    matrix_destroy(&copy);
    return same ? NULL : "what is written does not read back to the same bits";
}

const char *find_reader_fault(const void *bytes, size_t count, const char *scratch, bool *accepted)
{
    FILE *file = fopen(scratch, "wb");
    if (!file) {
        return "the scratch file cannot be opened";
    }
    const bool written = fwrite(bytes, 1, count, file) == count;
    if (fclose(file) != 0 || !written) {
        return "the scratch file cannot be written";
    }
    sparse_matrix a;
    failure why;
    *accepted = read_matrix_market(scratch, &a, &why);
    const char *fault = *accepted ? fault_of_matrix(&a, scratch) : fault_of_message(why.text);
    matrix_destroy(&a);
    return fault;
}

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#include "common/memory.h"
#include "common/random.h"

#include <sys/mman.h>

// Stands in for memory.c, so that findings do not depend on the machine.
double available_memory(const char *root)
{
    (void)root;
    return 64e6;
}

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t count, size_t room);

// Most changes of a byte end at the syntax. Other digits reach the sizes, indices and repeats.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t count, size_t room, unsigned seed)
{
    bool changed = false;
    for (size_t k = 0; k < count && seed % 2 == 0; k++) {
        const uint64_t bits = random_bits((uint64_t)seed << 32U | k);
        if (bytes[k] >= '0' && bytes[k] <= '9' && bits % 8 == 0) {
            bytes[k] = (uint8_t)('0' + (bits >> 32U) % 6);
            changed = true;
        }
    }
    return changed ? count : LLVMFuzzerMutate(bytes, count, room);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count)
{
    static char scratch[64];
    if (!*scratch) {
        snprintf(scratch, sizeof scratch, "/proc/self/fd/%d", memfd_create("scratch", 0));
    }
    bool accepted = false;
    const char *fault = find_reader_fault(bytes, count, scratch, &accepted);
    if (fault) {
        fprintf(stderr, "fault: %s\n", fault);
        abort();
    }
    return 0;
}
#endif
