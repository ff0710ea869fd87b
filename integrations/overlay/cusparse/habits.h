// What a program has lately done with matrices of some sizes, from which the overlay guesses
// whether Baton would be faster. Either guess gives right results.
#pragma once

#include "plan.h"

enum { BT_HABITS = 32 };

typedef struct {
    uint64_t sizes;
    int losses; // analyses in a row that the real library would have served faster
} bt_habit;

// All zero knows nothing.
typedef struct {
    bt_habit latest[BT_HABITS];
    unsigned next;
    int passed_solves; // since an analysis was last declined
} bt_habits;

// Whether this was lately asked about a call of the same sizes.
bool bt_is_habitual(bt_habits *habits, const bt_call *call);

// When the plan's analysis is replaced or destroyed. Starts a new count of its solves.
void bt_note_end_of_use(bt_habits *habits, bt_kept_plan *plan);

// Whether to leave this analysis of a solve to the real library.
bool bt_declines_analysis(bt_habits *habits, const bt_call *call);

void bt_note_passed_solve(bt_habits *habits);
