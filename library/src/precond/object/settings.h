// The object's options, as docs/preconditioner.md describes them.
#pragma once

#include "precond/object/apply.h"

typedef enum {
    BT_KIND_AUTO,
    BT_KIND_ILU,
    BT_KIND_IC,
    BT_KIND_ILDLT,
    BT_KIND_GIVEN
} bt_precond_kind;

typedef enum {
    BT_ORDER_AUTO,
    BT_ORDER_NATURAL,
    BT_ORDER_COLOUR,
    BT_ORDER_CYCLIC,
    BT_ORDER_RCM,
    BT_ORDER_AMD,
    BT_ORDER_GIVEN,
} bt_ordering;

#define BT_AUTO_SHIFT (-1.0)

enum { BT_AUTO_FILL = -2, BT_STRONG_FILL = -1, BT_COMPLETE_FILL = INT32_MAX };

// Each choice is an int, with the values of the type in its comment.
typedef struct {
    int kind;     // bt_precond_kind
    int ordering; // bt_ordering
    int cycle;
    int fill;     // a level, or one of those three
    int matching; // bt_choice
    double shift; // or BT_AUTO_SHIFT
    double boost;
    int mirrors_pivots; // bool: IC takes a negative pivot's modulus
    int compact;        // bt_choice
    int merge;          // bt_choice
    double merge_megabytes;
} bt_settings;

// Takes NULL. Names a wrong option, and with `for_given_factors` one that only a factorization has.
rocsparse_status bt_read_settings(const char *text, bool for_given_factors, bt_settings *settings);

const char *bt_kind_name(bt_precond_kind kind);
const char *bt_ordering_name(bt_ordering ordering);
