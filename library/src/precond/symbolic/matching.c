// The matching of greatest product is the cheapest assignment when an entry costs minus its
// logarithm, and the duals are the logarithms of the scales (Duff and Koster, 2001).
#include "precond/symbolic/assignment/assignment.h"

#include <float.h>
#include <math.h>

// A scale stays this far within the range of double, as a power of two.
enum { MOST_EXPONENT = DBL_MAX_EXP - 2 };

// Rounded to a grid on which sums are exact, so that paths of equal cost tie.
static double exponent_of(double size)
{
    return rint(log2(size < DBL_MAX ? size : DBL_MAX) * 0x1p36) * 0x1p-36;
}

// An entry costs what its exponent lacks of the row's largest.
static void find_costs(const bt_host_pattern *pattern, const double *sizes, double *costs,
                       double *largest_exponents)
{
    for (int32_t row = 0; row < pattern->rows; row++) {
        double largest = -DBL_MAX;
        for (int32_t e = pattern->starts[row]; e < pattern->starts[row + 1]; e++) {
            costs[e] = sizes[e] > 0 ? exponent_of(sizes[e]) : -INFINITY;
            largest = costs[e] > largest ? costs[e] : largest;
        }
        for (int32_t e = pattern->starts[row]; e < pattern->starts[row + 1]; e++) {
            costs[e] = largest - costs[e];
        }
        largest_exponents[row] = largest;
    }
}

// Returns the first row that had no column, or -1.
static int32_t complete_permutation(int32_t rows, const bt_assignment *assignment,
                                    int32_t *row_for_column)
{
    int32_t first_unmatched = -1;
    int32_t spare = 0;
    for (int32_t column = 0; column < rows; column++) {
        row_for_column[column] = assignment->row_for_column[column];
        if (row_for_column[column] < 0) {
            while (assignment->column_for_row[spare] >= 0) {
                spare++;
            }
            first_unmatched = first_unmatched < 0 ? spare : first_unmatched;
            row_for_column[column] = spare++;
        }
    }
    return first_unmatched;
}

// Returns whether they fit a double.
static bool find_scales(int32_t rows, const bt_assignment *assignment,
                        const double *largest_exponents, double *row_scales, double *column_scales)
{
    // The rows can give any factor to the columns. Choose it to keep the extremes nearest to 1.
    double least = INFINITY;
    double most = -INFINITY;
    for (int32_t k = 0; k < rows; k++) {
        const double row_exponent = assignment->row_duals[k] - largest_exponents[k];
        least = fmin(least, fmin(row_exponent, -assignment->column_duals[k]));
        most = fmax(most, fmax(row_exponent, -assignment->column_duals[k]));
    }
    if (most - least > 2 * MOST_EXPONENT) {
        return false;
    }
    const double middle = (least + most) / 2;
    for (int32_t k = 0; k < rows; k++) {
        row_scales[k] = exp2(assignment->row_duals[k] - largest_exponents[k] - middle);
        column_scales[k] = exp2(assignment->column_duals[k] + middle);
    }
    return true;
}

rocsparse_status bt_match_rows(bt_arena *arena, const bt_host_pattern *pattern, const double *sizes,
                               int32_t *row_for_column, double *row_scales, double *column_scales,
                               int32_t *unmatched_row)
{
    const int32_t rows = pattern->rows;
    double *costs;
    double *largest_exponents;
    BT_TRY(BT_TAKE_ON_HOST(arena, BT_ARRAY(costs, pattern->starts[rows]),
                           BT_ARRAY(largest_exponents, rows)));
    find_costs(pattern, sizes, costs, largest_exponents);
    bt_assignment assignment;
    BT_TRY(bt_assign(arena, pattern, costs, &assignment));
    *unmatched_row = complete_permutation(rows, &assignment, row_for_column);
    if (*unmatched_row >= 0 ||
        !find_scales(rows, &assignment, largest_exponents, row_scales, column_scales)) {
        for (int32_t k = 0; k < rows; k++) {
            row_scales[k] = column_scales[k] = 1;
        }
    }
    return rocsparse_status_success;
}
