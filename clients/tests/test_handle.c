// The handle, statuses, and the classic descriptor and info.
#include "support/environment.h"
#include "support/harness.h"
#include "support/release.h"

#include <baton.h>
#include <string.h>

static void a_handle_keeps_its_stream_and_pointer_mode(void **state)
{
    (void)state;
    rocsparse_handle handle = test_handle();
    hipStream_t stream = test_stream(0);
    rocsparse_pointer_mode mode = rocsparse_pointer_mode_device;
    EXPECT_SUCCESS(rocsparse_get_stream(handle, &stream));
    EXPECT_SUCCESS(rocsparse_get_pointer_mode(handle, &mode));
    EXPECT(stream == NULL && mode == rocsparse_pointer_mode_host);

    EXPECT_SUCCESS(rocsparse_set_stream(handle, test_stream(0)));
    EXPECT_SUCCESS(rocsparse_set_pointer_mode(handle, rocsparse_pointer_mode_device));
    EXPECT_STATUS(rocsparse_set_pointer_mode(handle, 2), rocsparse_status_invalid_value);
    EXPECT_SUCCESS(rocsparse_get_stream(handle, &stream));
    EXPECT_SUCCESS(rocsparse_get_pointer_mode(handle, &mode));
    EXPECT(stream == test_stream(0) && mode == rocsparse_pointer_mode_device);

    EXPECT_SUCCESS(rocsparse_handle_create(&handle, test_stream(1), NULL));
    EXPECT_SUCCESS(rocsparse_get_stream(handle, &stream));
    EXPECT_SUCCESS(rocsparse_handle_destroy(handle, NULL));
    EXPECT(stream == test_stream(1));
}

static void expect_getters(rocsparse_handle handle, void *answer, rocsparse_status status)
{
    EXPECT_STATUS(rocsparse_get_stream(handle, answer), status);
    EXPECT_STATUS(rocsparse_get_pointer_mode(handle, answer), status);
    EXPECT_STATUS(rocsparse_get_version(handle, answer), status);
    EXPECT_STATUS(rocsparse_get_git_rev(handle, answer), status);
}

// Without the log, too.
static void an_error_names_a_bad_setting(void **state)
{
    (void)state;
    rocsparse_handle handle = NULL;
    rocsparse_error error = NULL;
    set_environment("BATON_LOG", "0");
    set_environment("BATON_PLAN", "tile");
    EXPECT_STATUS(rocsparse_handle_create(&handle, NULL, &error), rocsparse_status_invalid_value);
    defer(release_error, error);
    assert_string_equal(
        rocsparse_error_get_message(error),
        "rocsparse_handle_create: BATON_PLAN is 'tile', not one of auto, slices, bands, tiles");
}

static void handle_calls_refuse_null(void **state)
{
    (void)state;
    expect_getters(NULL, host_alloc(64, 1), rocsparse_status_invalid_handle);
    expect_getters(test_handle(), NULL, rocsparse_status_invalid_pointer);
    EXPECT_STATUS(rocsparse_create_handle(NULL), rocsparse_status_invalid_pointer);
    EXPECT_STATUS(rocsparse_destroy_handle(NULL), rocsparse_status_invalid_handle);
    EXPECT_STATUS(rocsparse_set_stream(NULL, NULL), rocsparse_status_invalid_handle);
    EXPECT_STATUS(rocsparse_set_pointer_mode(NULL, 0), rocsparse_status_invalid_handle);
}

static void versions_agree_with_the_headers(void **state)
{
    (void)state;
    int version = 0;
    EXPECT_SUCCESS(rocsparse_get_version(test_handle(), &version));
    EXPECT_EQUAL(version, ROCSPARSE_VERSION_MAJOR * 100000 + ROCSPARSE_VERSION_MINOR * 100 +
                              ROCSPARSE_VERSION_PATCH);
    char *revision = host_alloc(64, 1); // all that clients provide
    EXPECT_SUCCESS(rocsparse_get_git_rev(test_handle(), revision));
    assert_string_equal(revision, "baton-" BATON_VERSION_STRING);
    assert_string_equal(baton_get_version(), BATON_VERSION_STRING);
    assert_string_equal(baton_get_backend(), BATON_BACKEND_NAME);
}

static void each_status_has_its_number_and_name(void **state)
{
    (void)state;
    static const char prefix[] = "rocsparse_status_";
    static const char *const names[] = {"success",
                                        "invalid_handle",
                                        "not_implemented",
                                        "invalid_pointer",
                                        "invalid_size",
                                        "memory_error",
                                        "internal_error",
                                        "invalid_value",
                                        "arch_mismatch",
                                        "zero_pivot",
                                        "not_initialized",
                                        "type_mismatch",
                                        "requires_sorted_storage",
                                        "thrown_exception",
                                        "continue"};
    for (int status = 0; status < COUNT_OF(names); ++status) {
        const char *name = rocsparse_get_status_name(status);
        EXPECT(strncmp(name, prefix, strlen(prefix)) == 0);
        assert_string_equal(name + strlen(prefix), names[status]);
        EXPECT(strlen(rocsparse_get_status_description(status)) > 0);
    }
    EXPECT(rocsparse_get_status_name(COUNT_OF(names)) != NULL);
    EXPECT(rocsparse_get_status_description(-1) != NULL);
}

enum { BASE, TYPE, FILL_MODE, DIAG_TYPE, STORAGE_MODE, FIELD_COUNT };

static rocsparse_status set_field(rocsparse_mat_descr descr, int field, int value)
{
    switch (field) {
    case BASE:
        return rocsparse_set_mat_index_base(descr, value);
    case TYPE:
        return rocsparse_set_mat_type(descr, value);
    case FILL_MODE:
        return rocsparse_set_mat_fill_mode(descr, value);
    case DIAG_TYPE:
        return rocsparse_set_mat_diag_type(descr, value);
    default:
        return rocsparse_set_mat_storage_mode(descr, value);
    }
}

// Every other field must be zero.
static void expect_field(rocsparse_mat_descr descr, int field, int value)
{
    const unsigned fields[FIELD_COUNT] = {
        rocsparse_get_mat_index_base(descr), rocsparse_get_mat_type(descr),
        rocsparse_get_mat_fill_mode(descr), rocsparse_get_mat_diag_type(descr),
        rocsparse_get_mat_storage_mode(descr)};
    for (int k = 0; k < FIELD_COUNT; ++k) {
        EXPECT_EQUAL(fields[k], k == field ? value : 0);
    }
}

static void a_descriptor_keeps_and_copies_each_field(void **state)
{
    (void)state;
    for (int field = 0; field < FIELD_COUNT; ++field) {
        const int last = field == TYPE ? rocsparse_matrix_type_triangular : 1;
        rocsparse_mat_descr descr = NULL;
        rocsparse_mat_descr copy = NULL;
        EXPECT_SUCCESS(rocsparse_create_mat_descr(&descr));
        EXPECT_SUCCESS(rocsparse_create_mat_descr(&copy));
        expect_field(descr, field, 0);
        EXPECT_SUCCESS(set_field(descr, field, last));
        EXPECT_STATUS(set_field(descr, field, last + 1), rocsparse_status_invalid_value);
        EXPECT_STATUS(set_field(descr, field, -1), rocsparse_status_invalid_value);
        EXPECT_STATUS(set_field(NULL, field, -1), rocsparse_status_invalid_pointer);
        EXPECT_SUCCESS(rocsparse_copy_mat_descr(copy, descr));
        EXPECT_SUCCESS(rocsparse_destroy_mat_descr(descr));
        expect_field(copy, field, last);
        EXPECT_SUCCESS(rocsparse_destroy_mat_descr(copy));
    }
}

static void descriptors_and_infos_with_null(void **state)
{
    (void)state;
    const rocsparse_status refused = rocsparse_status_invalid_pointer;
    expect_field(NULL, BASE, 0);
    EXPECT_STATUS(rocsparse_create_mat_descr(NULL), refused);
    EXPECT_STATUS(rocsparse_create_mat_info(NULL), refused);
    EXPECT_SUCCESS(rocsparse_destroy_mat_descr(NULL));
    EXPECT_SUCCESS(rocsparse_destroy_mat_info(NULL));

    rocsparse_mat_descr descrs[2] = {NULL};
    rocsparse_mat_info infos[2] = {NULL};
    EXPECT_SUCCESS(rocsparse_create_mat_descr(descrs));
    EXPECT_SUCCESS(rocsparse_create_mat_info(infos));
    for (int k = 0; k < 4; ++k) {
        EXPECT_STATUS(rocsparse_copy_mat_descr(descrs[k / 2], descrs[k % 2]), refused);
        EXPECT_STATUS(rocsparse_copy_mat_info(infos[k / 2], infos[k % 2]), refused);
    }
    EXPECT_SUCCESS(rocsparse_destroy_mat_descr(*descrs));
    EXPECT_SUCCESS(rocsparse_destroy_mat_info(*infos));
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(a_handle_keeps_its_stream_and_pointer_mode),
    cmocka_unit_test(an_error_names_a_bad_setting),
    cmocka_unit_test(handle_calls_refuse_null),
    cmocka_unit_test(versions_agree_with_the_headers),
    cmocka_unit_test(each_status_has_its_number_and_name),
    cmocka_unit_test(a_descriptor_keeps_and_copies_each_field),
    cmocka_unit_test(descriptors_and_infos_with_null),
};
TEST_GROUP("handle", GROUP_PLAIN, tests)
