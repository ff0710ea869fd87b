// Bowyer and Watson's algorithm. A new point removes the simplices whose circumspheres hold it, and
// is joined to each face of that cavity. Each face of the convex hull forms a simplex with a corner
// at infinity, so every face has two sides, and points outside the hull are no special case.
#include "common/generators/delaunay.h"

#include "common/generators/predicates.h"

#include <stdlib.h>
#include <string.h>

enum { AT_INFINITY = -1, NONE = -1 };

// Face k is the one opposite corner k. The orientation is positive, where a corner at infinity
// stands for any point beyond the hull's face.
typedef struct {
    int corners[4];
    int neighbours[4]; // across each face
    bool removed;
    int next; // of a removed simplex, in the list of the cavity or of the free ones
} simplex;

typedef struct {
    int dimension;
    const point *points;
    simplex *simplices;
    int count; // with the removed ones
    int capacity;
    int first_free;
    int latest; // where the search for the next point starts
} triangulation;

// The index of `wanted` among a simplex's corners or neighbours, or NONE.
static int index_of(const triangulation *t, const int *four, int wanted)
{
    int k = t->dimension;
    while (k > NONE && four[k] != wanted) {
        k--;
    }
    return k;
}

// With p in the place of corner `replaced`, unless that is NONE.
static void gather_corners(const triangulation *t, const simplex *s, int replaced, const point *p,
                           const point *corners[4])
{
    for (int k = 0; k < 4; k++) {
        corners[k] = k == replaced || k > t->dimension ? p : &t->points[s->corners[k]];
    }
}

// Positive if p is on the simplex's side of the face.
static int side_of_face(const triangulation *t, const simplex *s, int face, const point *p)
{
    const point *corners[4];
    gather_corners(t, s, face, p, corners);
    return orientation(t->dimension, corners);
}

// The circumsphere of a simplex at infinity is the half-space beyond the hull's face. In the plane
// of that face, the finite simplex behind it decides.
static bool circumsphere_holds(const triangulation *t, const simplex *s, const point *p)
{
    const int hull_face = index_of(t, s->corners, AT_INFINITY);
    if (hull_face != NONE) {
        const int side = side_of_face(t, s, hull_face, p);
        if (side != 0) {
            return side > 0;
        }
        s = &t->simplices[s->neighbours[hull_face]];
    }
    const point *corners[4];
    gather_corners(t, s, NONE, p, corners);
    return is_in_circumsphere(t->dimension, corners, p);
}

// Walks towards p, to the simplex that holds it or out of the hull.
static int locate(const triangulation *t, const point *p)
{
    const simplex *start = &t->simplices[t->latest];
    const int hull_face = index_of(t, start->corners, AT_INFINITY);
    int here = hull_face == NONE ? t->latest : start->neighbours[hull_face];
    while (index_of(t, t->simplices[here].corners, AT_INFINITY) == NONE) {
        const simplex *s = &t->simplices[here];
        int face = t->dimension;
        while (face > NONE && side_of_face(t, s, face, p) >= 0) {
            face--;
        }
        if (face == NONE) {
            break;
        }
        here = s->neighbours[face];
    }
    return here;
}

// Lists the cavity, from its first simplex on. Returns the last.
static int remove_cavity(triangulation *t, int first, const point *p)
{
    simplex *all = t->simplices;
    int last = first;
    all[first].removed = true;
    for (int s = first; s != NONE; s = all[s].next) {
        for (int face = 0; face <= t->dimension; face++) {
            const int other = all[s].neighbours[face];
            if (!all[other].removed && circumsphere_holds(t, &all[other], p)) {
                all[other].removed = true;
                all[last].next = other;
                last = other;
            }
        }
    }
    return last;
}

// NONE if there is no room.
static int take_simplex(triangulation *t)
{
    const int reused = t->first_free;
    if (reused == NONE) {
        return t->count < t->capacity ? t->count++ : NONE;
    }
    t->first_free = t->simplices[reused].next;
    return reused;
}

// Gives each face of the cavity's wall a simplex with the apex. Both the simplex outside the face
// and the removed one inside get it as their neighbour.
static bool fill_cavity(triangulation *t, int first, int apex)
{
    simplex *all = t->simplices;
    for (int s = first; s != NONE; s = all[s].next) {
        for (int face = 0; face <= t->dimension; face++) {
            simplex *outside = &all[all[s].neighbours[face]];
            if (outside->removed) {
                continue;
            }
            t->latest = take_simplex(t);
            if (t->latest == NONE) {
                return false;
            }
            simplex *made = &all[t->latest];
            *made = all[s];
            made->corners[face] = apex;
            made->removed = false;
            made->next = NONE;
            outside->neighbours[index_of(t, outside->neighbours, s)] = t->latest;
            all[s].neighbours[face] = t->latest;
        }
    }
    return true;
}

// Two faces of the removed simplex s meet in a hinge: an edge, or in the plane a point. This turns
// about the hinge, from the wall's `face` through `other_face`, until it meets the wall again, and
// returns the new simplex there.
static int turn_about_hinge(const triangulation *t, int s, int face, int other_face)
{
    const simplex *all = t->simplices;
    int kept_corner = all[s].corners[face];
    int next = all[s].neighbours[other_face];
    while (all[next].removed) {
        other_face = index_of(t, all[next].corners, kept_corner);
        kept_corner = all[next].corners[index_of(t, all[next].neighbours, s)];
        s = next;
        next = all[s].neighbours[other_face];
    }
    return next;
}

static void join_new_simplices(triangulation *t, int first)
{
    simplex *all = t->simplices;
    for (int s = first; s != NONE; s = all[s].next) {
        for (int face = 0; face <= t->dimension; face++) {
            simplex *made = &all[all[s].neighbours[face]];
            for (int other_face = 0; other_face <= t->dimension && !made->removed; other_face++) {
                if (other_face != face) {
                    made->neighbours[other_face] = turn_about_hinge(t, s, face, other_face);
                }
            }
        }
    }
}

static bool insert(triangulation *t, int apex, failure *why)
{
    const point *p = &t->points[apex];
    const int first = locate(t, p);
    if (!circumsphere_holds(t, &t->simplices[first], p)) {
        return FAIL(why, "two points coincide; try another number of them");
    }
    const int last = remove_cavity(t, first, p);
    if (!fill_cavity(t, first, apex)) {
        return FAIL(why, "the points have far more simplices than random ones do");
    }
    join_new_simplices(t, first);
    t->simplices[last].next = t->first_free;
    t->first_free = first;
    return true;
}

static void turn_inside_out(simplex *s)
{
    const simplex before = *s;
    for (int k = 0; k < 2; k++) {
        s->corners[k] = before.corners[1 - k];
        s->neighbours[k] = before.neighbours[1 - k];
    }
}

// The simplex of the first points, and one at infinity on each of its faces.
static bool start(triangulation *t, failure *why)
{
    simplex inner = {.corners = {0, 1, 2, 3}, .neighbours = {1, 2, 3, 4}, .next = NONE};
    const int side = side_of_face(t, &inner, 0, &t->points[0]);
    if (side < 0) {
        turn_inside_out(&inner);
    }
    t->simplices[0] = inner;
    for (int face = 0; face <= t->dimension; face++) {
        simplex *outer = &t->simplices[inner.neighbours[face]];
        *outer = inner;
        outer->corners[face] = AT_INFINITY;
        outer->neighbours[face] = 0;
        turn_inside_out(outer);
    }
    t->count = t->dimension + 2;
    return side != 0 || FAIL(why, "the first points span no simplex; try another number of them");
}

// A few points from everywhere come first, then ever more between them, so cavities stay small.
// Each round follows the points' order, so walks stay short.
static bool insert_in_rounds(triangulation *t, int count, failure *why)
{
    enum { GROWTH = 8, WIDEST_STRIDE = 1 << 30 };
    for (int64_t stride = WIDEST_STRIDE; stride >= 1; stride /= GROWTH) {
        for (int64_t k = stride; k < count; k += stride) {
            const bool inserted = k <= t->dimension || k % (stride * GROWTH) == 0;
            if (!inserted && !insert(t, (int)k, why)) {
                return false;
            }
        }
    }
    return true;
}

static bool list_finite(const triangulation *t, int points, sparse_matrix *list, failure *why)
{
    const int corners = t->dimension + 1;
    if (!matrix_create(t->count, points, (int64_t)t->count * corners, false, list, why)) {
        return false;
    }
    list->rows = 0;
    for (const simplex *s = t->simplices; s < t->simplices + t->count; s++) {
        if (!s->removed && index_of(t, s->corners, AT_INFINITY) == NONE) {
            memcpy(list->col_ind + matrix_entries(list), s->corners, (size_t)corners * sizeof(int));
            list->rows++;
            list->row_ptr[list->rows] = list->rows * corners;
        }
    }
    return true;
}

bool triangulate(const point_cloud *cloud, sparse_matrix *simplices, failure *why)
{
    // A random point has 2 triangles, or 6.77 tetrahedra on average.
    const int capacity = (cloud->dimension == 2 ? 2 : 7) * cloud->count + 4096;
    triangulation t = {.dimension = cloud->dimension,
                       .points = cloud->points,
                       .simplices = allocate((size_t)capacity, sizeof(simplex), why),
                       .capacity = capacity,
                       .first_free = NONE};
    *simplices = (sparse_matrix){0};
    const bool done = t.simplices && start(&t, why) && insert_in_rounds(&t, cloud->count, why) &&
                      list_finite(&t, cloud->count, simplices, why);
    free(t.simplices);
    return done;
}
