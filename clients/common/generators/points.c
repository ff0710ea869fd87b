#include "common/generators/points.h"

#include "common/random.h"

#include <stdlib.h>

// The Morton curve sorts by the axis that differs in the highest bit, and at a tie by the later
// one.
static int compare_along_curve(const void *left, const void *right)
{
    const int32_t *a = ((const point *)left)->at;
    const int32_t *b = ((const point *)right)->at;
    int deciding = 2;
    for (int axis = 1; axis >= 0; axis--) {
        const int32_t highest = a[deciding] ^ b[deciding];
        const int32_t other = a[axis] ^ b[axis];
        if (highest < other && highest < (highest ^ other)) {
            deciding = axis;
        }
    }
    return a[deciding] - b[deciding];
}

bool scatter_points(int dimension, int count, point_cloud *cloud, failure *why)
{
    *cloud = (point_cloud){dimension, count, allocate((size_t)count, sizeof(point), why)};
    if (!cloud->points) {
        return false;
    }
    const int spare_bits = 64 - coordinate_bits(dimension);
    uint64_t key = 0;
    for (int k = 0; k < count; k++) {
        for (int axis = 0; axis < dimension; axis++) {
            cloud->points[k].at[axis] = (int32_t)(random_bits(key++) >> spare_bits);
        }
    }
    qsort(cloud->points, (size_t)count, sizeof(point), compare_along_curve);
    return true;
}
