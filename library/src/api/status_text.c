#include <rocsparse/rocsparse.h>

typedef struct {
    const char *name;
    const char *description;
} status_text;

#define TEXT(suffix, description)                                                                  \
    [rocsparse_status_##suffix] = {"rocsparse_status_" #suffix, description}

static status_text text_of(rocsparse_status status)
{
    static const status_text texts[] = {
        TEXT(success, "success"),
        TEXT(invalid_handle, "the handle is NULL"),
        TEXT(not_implemented, "this combination of arguments is not offered"),
        TEXT(invalid_pointer, "a pointer is NULL, or the analysis is missing"),
        TEXT(invalid_size, "a size is out of range or disagrees with another"),
        TEXT(memory_error, "out of memory"),
        TEXT(internal_error, "the library or the device runtime failed"),
        TEXT(invalid_value, "an argument or the matrix's structure is invalid"),
        TEXT(arch_mismatch, "the library was not built for this device"),
        TEXT(zero_pivot, "a diagonal entry is missing or zero"),
        TEXT(not_initialized, "an object or the device is not initialized"),
        TEXT(type_mismatch, "the index types disagree"),
        TEXT(requires_sorted_storage, "the columns of each row must be sorted"),
        TEXT(thrown_exception, "an exception was thrown"),
        TEXT(continue, "nothing is wrong, and the work goes on"),
    };
    if ((size_t)status < sizeof texts / sizeof *texts) {
        return texts[status];
    }
    return (status_text){"unrecognized status", "the value is not a rocsparse_status"};
}

const char *rocsparse_get_status_name(rocsparse_status status)
{
    return text_of(status).name;
}

const char *rocsparse_get_status_description(rocsparse_status status)
{
    return text_of(status).description;
}
