#include "tool-tests/suites.h"

#include "common/matrix_market.h"
#include "common/memory.h"
#include "common/random.h"
#include "tool-tests/fuzz/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define COORDINATE "%%MatrixMarket matrix coordinate "
#define ARRAY "%%MatrixMarket matrix array "
#define GENERAL COORDINATE "real general\n"

static const char *samples;
static char scratch[512];

static const char clean_file[] = GENERAL "2 3 3\n1 1 1.5\n1 3 -200\n2 2 0.25\n";
static const char clean_matrix[] = "1.5 . -200; . 0.25 .";

// The matrix by rows, with a dot for an absent entry and a star for a pattern's; or the failure.
static const char *read_as_text(const char *path)
{
    static char text[1024];
    FILE *out = fmemopen(text, sizeof text, "w");
    sparse_matrix a;
    failure why;
    fputs(read_matrix_market(path, &a, &why) ? "" : why.text, out);
    for (int k = 0; k < a.rows * a.cols; k++) {
        const int at = matrix_find(&a, k / a.cols, k % a.cols);
        fputs(k == 0 ? "" : k % a.cols ? " " : "; ", out);
        if (at < 0 || !a.values) {
            fputs(at < 0 ? "." : "*", out);
            continue;
        }
        fprintf(out, "%.10g", creal(a.values[at]) + 0.0);
        if (cimag(a.values[at]) != 0) {
            fprintf(out, "%+.10gi", cimag(a.values[at]));
        }
    }
    fputc('\0', out);
    fclose(out);
    matrix_destroy(&a);
    return text;
}

static void write_scratch(const void *bytes, size_t count, bool compressed)
{
    gzFile file = gzopen(scratch, compressed ? "wb" : "wbT");
    assert_non_null(file);
    assert_int_equal(gzwrite(file, bytes, (unsigned)count), count);
    assert_int_equal(gzclose(file), Z_OK);
}

typedef struct {
    const char *input;
    const char *expected; // the whole matrix, or how the failure begins
} example;

static void expect_text(const char *path, const char *expected)
{
    const char *text = read_as_text(path);
    const bool is_failure = strncmp(expected, "line ", 5) == 0;
    if (!is_failure || strncmp(text, expected, strlen(expected)) != 0) {
        assert_string_equal(text, expected);
    }
}

static void expect_examples(const example *examples, size_t count)
{
    for (size_t k = 0; k < 2 * count; k++) {
        write_scratch(examples[k / 2].input, strlen(examples[k / 2].input), k % 2);
        expect_text(scratch, examples[k / 2].expected);
    }
}

static void untidy_files_give_the_clean_matrix(void **state)
{
    (void)state;
    const example examples[] = {
        {clean_file, clean_matrix},
        {"\xef\xbb\xbf" GENERAL "2 3 3\n1 1 1.5\n1 3 -200\n2 2 0.25", clean_matrix},
        {"%%matrixmarket MATRIX Coordinate REAL General\r\n2 3 3\r\n1 1 1.5\r\n1 3 -200\r\n2 2 "
         ".25\r\n",
         clean_matrix},
        {COORDINATE "double general\r2 3 3\r1 1 1.5\r1 3 -200.\r2 2 0.25\r", clean_matrix},
        {"\n " GENERAL "% caf\xc3\xa9\n\n\t2\t3  3 \n%\n 1 1 +1.5 % note\n\n1\xc2\xa0"
         "3 -200\n2 2 0.25\n\n%",
         clean_matrix},
        {GENERAL "2 3 3\n1 1 0.15D+01\n1 3 -2d2\n2 2 0.025+001\n", clean_matrix},
        {GENERAL "2 3 5\n2 2 0.25\n1 3 -50\n1 1 1.5\n1 3 -100\n1 3 -50\n", clean_matrix},
        {GENERAL "2.0 3. 3e0\n1.000e+00 1.0 1.5\n1 3.0000 -200\n2 2 0.25\r\n\x1a", clean_matrix},
        {ARRAY "real general\n2 3\n1.5\n0\n0\n0.25\n-200\n0\n", clean_matrix},
    };
    expect_examples(examples, COUNT(examples));
}

// Comments of characters that take two units each lie across the ends of the reader's blocks.
static void utf16_gives_the_clean_matrix(void **state)
{
    (void)state;
    enum { PAIRS = 3000 };
    static uint16_t units[sizeof clean_file + 4 * PAIRS + 4];
    size_t count = 0;
    units[count++] = 0xfeff;
    for (size_t k = 0; clean_file[k]; k++) {
        units[count++] = (unsigned char)clean_file[k];
    }
    for (int k = 0; k < 2 * PAIRS; k++) {
        if (k % PAIRS == 0) {
            units[count++] = '%';
        }
        units[count++] = 0xd83d;
        units[count++] = 0xde00;
    }
    for (int order = 0; order < 2; order++) {
        write_scratch(units, 2 * count, order);
        expect_text(scratch, clean_matrix);
        for (size_t cut = 1; cut <= 2; cut++) {
            write_scratch(units, 2 * count - cut, order);
            expect_text(scratch, "line 6: damaged UTF-16 text");
        }
        for (size_t k = 0; k < count; k++) {
            units[k] = (uint16_t)(units[k] << 8U | units[k] >> 8U);
        }
    }
}

static void every_field_and_symmetry_is_expanded(void **state)
{
    (void)state;
    const example examples[] = {
        {COORDINATE "real symmetric\n2 2 2\n1 1 1\n2 1 2\n", "1 2; 2 ."},
        {COORDINATE "real symmetric\n2 2 2\n1 1 1\n1 2 2\n", "1 2; 2 ."},
        {COORDINATE "integer skew-symmetric\n2 2 1\n2 1 2\n", ". -2; 2 ."},
        {COORDINATE "complex hermitian\n2 2 2\n1 1 1 0\n2 1 2 3\n", "1 2-3i; 2+3i ."},
        {COORDINATE "complex symmetric\n2 2 2\n1 1 1 4\n2 1 2 3\n", "1+4i 2+3i; 2+3i ."},
        {COORDINATE "pattern symmetric\n2 2 3\n2 1\n2 2\n2 1\n", ". *; * *"},
        {GENERAL "1 3 3\n1 1 0\n1 2 -Inf\n1 3 1e-400\n", "0 -inf 0"},
        {GENERAL "0 0 0\n", ""},
        {ARRAY "real symmetric\n3 3\n1\n2\n3\n4\n5\n6\n", "1 2 3; 2 4 5; 3 5 6"},
        {ARRAY "integer skew-symmetric\n3 3\n1\n2\n3\n", ". -1 -2; 1 . -3; 2 3 ."},
        {ARRAY "complex hermitian\n2 2\n1 0\n2 3\n4 0\n", "1 2-3i; 2+3i 4"},
    };
    expect_examples(examples, COUNT(examples));
}

static void failures_name_the_line_and_the_cause(void **state)
{
    (void)state;
    const example examples[] = {
        {"", "line 1: the file is empty"},
        {"2 2 1\n", "line 1: expected the banner"},
        {COORDINATE "real\n", "line 1: the banner must be"},
        {COORDINATE "quaternion general\n", "line 1: unknown field 'quaternion'"},
        {ARRAY "pattern general\n", "line 1: an array cannot"},
        {GENERAL "% only this\n", "line 2: the file ends before the size line"},
        {GENERAL "2 2\n", "line 2: the size line must be"},
        {GENERAL "-2 2 1\n", "line 2: row count -2 is outside"},
        {GENERAL "2 2 99999999999999999999\n", "line 2: entry count 99999999999999999999 is out"},
        {ARRAY "real general\n2000000000 2000000000\n1\n", "line 2: this size needs"},
        {COORDINATE "real symmetric\n2 3 0\n", "line 2: a symmetric matrix must be square"},
        {GENERAL "9 9 1000000\n1 1 1\n", "line 3: the file ends after 1 of the 1000000 entries"},
        {GENERAL "2 2 1\r\n1 1 1\r\n\r\n2 2 1\r\n", "line 5: more entries than the 1 declared"},
        {GENERAL "2 2 1\n0 1 1\n", "line 3: row 0 is outside 1..2; indices count from 1"},
        {GENERAL "2000 2000 1\n1.000 1 1\n", "line 3: row '1.000' is not a whole number"},
        {GENERAL "2 2 1\n1e300 1 1\n", "line 3: row 1e300 is outside"},
        {GENERAL "2 2 1\nnan 1 1\n", "line 3: row 'nan' is not a whole number"},
        {GENERAL "2 2 2\n1 1 1e308\n1 1 1e308\n", "line 4: repeats an entry, and their sum"},
        {COORDINATE "unsigned-integer general\n2 2 1\n1 1 -1\n",
         "line 3: value '-1' is not unsigned"},
        {GENERAL "2 2 1\n1 3 1\n", "line 3: column 3 is outside 1..2"},
        {GENERAL "2 2 1\n1.5 1 1\n", "line 3: row '1.5' is not a whole number"},
        {GENERAL "2 2 1\n1 1\n", "line 3: too few numbers"},
        {GENERAL "2 2 1\n1 1 1 1\n", "line 3: too many numbers"},
        {GENERAL "2 2 1\n1 1 1,5\n", "line 3: value '1,5' is not a number"},
        {GENERAL "2 2 1\n1 1 1e999\n", "line 3: value '1e999' is not a number"},
        {GENERAL "2 2 1\n1 1 1.0e\n", "line 3: value '1.0e' is not a number"},
        {GENERAL "2 2 1\n1 1 1.0-2\n", "line 3: value '1.0-2' is not a number"},
        {GENERAL "2 2 1\n1 1 1d\n", "line 3: value '1d' is not a number"},
        {GENERAL "2 2 1\n1 1 1e1d1\n", "line 3: value '1e1d1' is not a number"},
        {GENERAL "2 2 1\n1 1 1D999\n", "line 3: value '1D999' is not a number"},
        {GENERAL "2 2 1\n1 1 1+100\n", "line 3: value '1+100' is not a number"},
        {GENERAL "2 2 1\n1 1 0x10\n", "line 3: value '0x10' is not a number"},
        {GENERAL "2 2 1\n1 1 50%\n", "line 3: value '50%' is not a number"},
        {COORDINATE "integer general\n2 2 1\n1 1 1.5\n", "line 3: value '1.5' is not an integer"},
        {COORDINATE "real skew-symmetric\n2 2 1\n1 1 1\n",
         "line 3: a skew-symmetric matrix has no"},
        {COORDINATE "real symmetric\n2 2 2\n2 1 1\n1 2 1\n", "line 4: mirrors the entry of line 3"},
    };
    expect_examples(examples, COUNT(examples));
    expect_text("no/such/file.mtx", "cannot open: No such file or directory");
}

static void other_files_are_told_what_is_accepted(void **state)
{
    (void)state;
    // A tar and a zip archive, UTF-16 without a mark, and UTF-32. Zeros follow each.
    static const char files[][2048] = {"west0067/west0067.mtx", "PK\3\4", "%\0%\0M\0a\0t\0\n\0",
                                       "\xff\xfe\0\0%\0\0\0%\0\0\0"};
    for (size_t k = 0; k < 2 * COUNT(files); k++) {
        write_scratch(files[k / 2], sizeof *files, k % 2);
        expect_text(scratch, "line 1: expected the banner");
        assert_non_null(strstr(read_as_text(scratch), "UTF-8, or UTF-16 with a byte-order mark"));
    }
}

// RELEASED holds files as the tools of version 0.2 wrote them.
static void released_outputs_are_read(void **state)
{
    (void)state;
    expect_text(RELEASED "/factor-U.mtx", "3 1e-30 .; . 7e+20 1; . . -0.3");
    expect_text(RELEASED "/real.mtx", "0.3333333333; 6.666666667e-21; -3.333333333");
    expect_text(RELEASED "/complex.mtx.gz",
                "0.3333333333+0.6666666667i; "
                "1.904761905e-21-3.80952381e-21i; -2.114583539e-16+3.333333333i");
}

static void a_zero_keeps_its_sign(void **state)
{
    (void)state;
    const char text[] = GENERAL "1 1 1\n1 1 -0\n";
    write_scratch(text, strlen(text), false);
    sparse_matrix a;
    failure why;
    assert_true(read_matrix_market(scratch, &a, &why));
    assert_true(signbit(creal(a.values[0])));
    matrix_destroy(&a);
}

// What is left of the last number is a number too, so only the stream's end shows the cut.
static void a_cut_gzip_file_is_refused(void **state)
{
    (void)state;
    const char text[] = GENERAL "1 1 1\n1 1 3.14159265358979\n";
    write_scratch(text, strlen(text), true);
    struct stat file;
    assert_int_equal(stat(scratch, &file), 0);
    for (off_t length = file.st_size - 1; length >= 1; length--) {
        assert_int_equal(truncate(scratch, length), 0);
        assert_non_null(strstr(read_as_text(scratch), "damaged gzip data"));
    }
}

static void gzip_streams_in_a_row_are_one_file(void **state)
{
    (void)state;
    enum { SPLIT = sizeof clean_file - 4 };
    write_scratch(clean_file, SPLIT, true);
    gzFile file = gzopen(scratch, "ab");
    assert_true(gzputs(file, clean_file + SPLIT) > 0);
    assert_int_equal(gzclose(file), Z_OK);
    expect_text(scratch, clean_matrix);
    struct stat status;
    assert_int_equal(stat(scratch, &status), 0);
    assert_int_equal(truncate(scratch, status.st_size + 512), 0); // pads it with zeros
    expect_text(scratch, clean_matrix);
    assert_int_equal(truncate(scratch, status.st_size - 1), 0);
    expect_text(scratch, "line 5: damaged gzip data");
}

static void mangled_files_give_a_sound_matrix_or_a_line(void **state)
{
    (void)state;
    static const char *const seeds[] = {
        clean_file, COORDINATE "complex hermitian\n3 3 3\n1 1 1 0\n3 1 2e1 3\n3 2 .5 -1\n",
        ARRAY "real skew-symmetric\n3 3\n1\n2.0\n3\n"};
    static const char alphabet[] = "0123 \n\r%.-+eD\xc2\xff"; // and its zero byte
    enum { ROUNDS = 3000 };
    int accepted = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        char text[128];
        const size_t length =
            (size_t)snprintf(text, sizeof text, "%s", seeds[round % COUNT(seeds)]);
        for (uint64_t change = 0; change <= round % 4; change++) {
            const uint64_t bits = random_bits(4 * round + change);
            text[length - 1 - bits % (round % 8 ? length / 3 : length)] =
                alphabet[(bits >> 32U) % sizeof alphabet];
        }
        bool read = false;
        const char *fault = find_reader_fault(text, length, scratch, &read);
        assert_string_equal(fault ? fault : "", "");
        accepted += read;
    }
    assert_in_range(accepted, 1, ROUNDS - 1);
}

// Each folder in MACHINES stands for a machine's root.
static void the_tightest_limit_on_memory_counts(void **state)
{
    (void)state;
    const double resident = 1024000;
    assert_true(available_memory(MACHINES "/plain") == 8192000000);
    assert_true(available_memory(MACHINES "/container") == 2000000000 - resident);
    assert_true(available_memory(MACHINES "/batch") == 3000000000 - resident);
}

static const char *sample_path(const char *name)
{
    static char path[1024];
    if (!samples || access(samples, R_OK) != 0) {
        skip();
    }
    snprintf(path, sizeof path, "%s/%s.mtx", samples, name);
    return path;
}

static void outside_samples_read_as_documented(void **state)
{
    (void)state;
    const char *nist = "1 . . 6 .; . 10.5 . . .; . . 0.015 . .; . 250.5 . -280 33.32; . . . . 12";
    const example examples[] = {
        {"nist_ex1", nist},
        {"freeformat", nist},
        {"crlf", nist},
        {"fortran_d_exponent", nist},
        {"symmetric", ". . 10; . . 20; 10 20 30"},
        {"skew_symmetric", ". . -10; . . -20; 10 20 ."},
        {"hermitian", "1 . . . .; . 10.5 . 250.5-22.22i .; . . 0.015 . .; . 250.5+22.22i . -280 "
                      "0-33.32i; . . . 0+33.32i 12"},
        {"pattern_symmetric", "* . . . .; . * . * .; . . * . .; . * . * *; . . . * *"},
        {"rectangular", "1 2 3 4; . . . .; . . . ."},
        {"array_general", "10 20; 11 21; 12 22"},
        {"array_symmetric", "1 22 33; 22 2 44; 33 44 3"},
        {"duplicates", ". . 10; . . 20; 10 20 60"},
        {"invalid_banner", "line 1:"},
        {"invalid_field", "line 1:"},
        {"invalid_no_size_line", "line "},
        {"invalid_value", "line 3:"},
        {"invalid_index_too_large", "line 5:"},
        {"invalid_index_zero", "line 5:"},
        {"invalid_too_many_entries", "line 7:"},
        {"invalid_truncated", "line 5:"},
        {"invalid_symmetric_not_square", "line "},
    };
    for (size_t k = 0; k < COUNT(examples); k++) {
        expect_text(sample_path(examples[k].input), examples[k].expected);
    }
}

static void outside_samples_sum_as_documented(void **state)
{
    (void)state;
    const struct {
        const char *name;
        int entries;
        number sum;
    } files[] = {{"complex_symmetric", 11, make_number(26, 43)},
                 {"integer", 12, 43},
                 {"west0067_jumbled", 294, 34.3087486}};
    for (size_t k = 0; k < COUNT(files); k++) {
        sparse_matrix a;
        failure why;
        assert_true(read_matrix_market(sample_path(files[k].name), &a, &why));
        assert_int_equal(matrix_entries(&a), files[k].entries);
        number sum = 0;
        for (int at = 0; at < files[k].entries; at++) {
            sum += a.values[at];
        }
        assert_true(magnitude(sum - files[k].sum) < 1e-8);
        matrix_destroy(&a);
    }
}

static int create_scratch(void **state)
{
    (void)state;
    const char *folder = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/baton-reader-XXXXXX", folder ? folder : "/tmp");
    const int file = mkstemp(scratch);
    return file < 0 ? file : close(file);
}

static int remove_scratch(void **state)
{
    (void)state;
    return remove(scratch);
}

int run_reader_tests(const char *sample_folder)
{
    samples = sample_folder;
    const struct CMUnitTest reader[] = {
        cmocka_unit_test(untidy_files_give_the_clean_matrix),
        cmocka_unit_test(utf16_gives_the_clean_matrix),
        cmocka_unit_test(every_field_and_symmetry_is_expanded),
        cmocka_unit_test(failures_name_the_line_and_the_cause),
        cmocka_unit_test(other_files_are_told_what_is_accepted),
        cmocka_unit_test(released_outputs_are_read),
        cmocka_unit_test(a_zero_keeps_its_sign),
        cmocka_unit_test(the_tightest_limit_on_memory_counts),
        cmocka_unit_test(a_cut_gzip_file_is_refused),
        cmocka_unit_test(gzip_streams_in_a_row_are_one_file),
        cmocka_unit_test(mangled_files_give_a_sound_matrix_or_a_line),
        cmocka_unit_test(outside_samples_read_as_documented),
        cmocka_unit_test(outside_samples_sum_as_documented),
    };
    return cmocka_run_group_tests(reader, create_scratch, remove_scratch);
}
