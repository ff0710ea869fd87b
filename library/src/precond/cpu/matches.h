// Eliminating entry (i, k) pairs the entries of rows i and k that share a column: those right of
// column k in ILU0, and those left of it in the Hermitian factorizations.
//
// The analysis lists the pairs of most entries, as a count and then two one-byte offsets a pair.
// The offsets count from where a search of each row would start. Where a list would take too much
// room, the pairs are searched for when they are needed.
//
// For example, in ILU0, row 0 has the columns 0 2 3 5, and row 3 has 0 1 3 5. For entry (3, 0) the
// searches start after column 0, and so cover 1 3 5 of its own row and 2 3 5 of the other. Columns
// 3 and 5 are shared, so the entry's list is 2, 1 1, 2 2.
#pragma once

#include "common/inline.h"
#include "precond/cpu/plan.h"

enum {
    BT_MOST_LISTED = 48,
    BT_UNLISTED = UINT8_MAX, // in place of the count
};

// Positions in the two rows.
typedef struct {
    int64_t own;
    int64_t other;
} bt_match;

typedef struct {
    bt_match from;
    bt_match end; // of a search
    const uint8_t *pairs;
    int listed; // pairs left, or BT_UNLISTED
} bt_matches;

// The first position after `from` whose column is at least `column`, or `end`. It takes time
// logarithmic in the distance, so that a short row never pays for the length of a hub.
int64_t bt_gallop(const uint32_t *columns, int64_t from, int64_t end, uint32_t column);

BT_INLINE int64_t bt_skip_to(const uint32_t *columns, int64_t from, int64_t end, uint32_t column)
{
    from++;
    return from == end || columns[from] >= column ? from : bt_gallop(columns, from, end, column);
}

// Row k must have its diagonal.
BT_INLINE bt_matches bt_matches_search(const bt_cpu_factor_rows *rows, int64_t row,
                                       int64_t position, bool hermitian)
{
    const uint32_t k = rows->columns[position];
    if (hermitian) {
        return (bt_matches){{rows->starts[row], rows->starts[k]},
                            {position, rows->diagonals[k]},
                            NULL,
                            BT_UNLISTED};
    }
    return (bt_matches){{position + 1, rows->diagonals[k] + 1},
                        {rows->starts[row + 1], rows->starts[k + 1]},
                        NULL,
                        BT_UNLISTED};
}

// Moves `list` on to the next entry's.
BT_INLINE bt_matches bt_matches_open(const bt_cpu_factor_rows *rows, int64_t row, int64_t position,
                                     bool hermitian, const uint8_t **list)
{
    bt_matches matches = bt_matches_search(rows, row, position, hermitian);
    matches.listed = **list;
    matches.pairs = *list + 1;
    *list = matches.pairs + (matches.listed == BT_UNLISTED ? 0 : 2 * matches.listed);
    return matches;
}

BT_INLINE bool bt_matches_next_found(bt_matches *matches, const uint32_t *columns, bt_match *match)
{
    bt_match *from = &matches->from;
    while (from->own < matches->end.own && from->other < matches->end.other) {
        const uint32_t own = columns[from->own];
        const uint32_t other = columns[from->other];
        if (own == other) {
            *match = (bt_match){from->own++, from->other++};
            return true;
        }
        if (own < other) {
            from->own = bt_skip_to(columns, from->own, matches->end.own, other);
        } else {
            from->other = bt_skip_to(columns, from->other, matches->end.other, own);
        }
    }
    return false;
}

BT_INLINE bt_match bt_matches_listed(const bt_matches *matches, ptrdiff_t pair)
{
    return (bt_match){matches->from.own + matches->pairs[2 * pair],
                      matches->from.other + matches->pairs[(2 * pair) + 1]};
}
