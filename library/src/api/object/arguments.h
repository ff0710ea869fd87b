// Checking the structs of baton/precond.h, and turning them into the library's own.
#pragma once

#include "precond/object/create.h"

#include <baton/precond.h>

// `name` is the argument's.
rocsparse_status bt_read_matrix(const char *name, const baton_matrix *matrix, bt_input *input);

rocsparse_status bt_read_factors(const baton_factors *factors, bt_given_factors *given);

// Refuses what the options cannot be asked of this matrix.
rocsparse_status bt_check_settings_for(const baton_matrix *matrix, const bt_settings *settings);

rocsparse_status bt_check_vectors(bt_vectors vectors, int64_t rows, size_t value_bytes);

baton_type bt_public_type(bt_type type);
