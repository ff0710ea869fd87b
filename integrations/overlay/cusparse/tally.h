// What BATON_LOG=1 tells: why a call is passed on, and at exit how many were.
#pragma once

typedef enum {
    BT_SOLVE_SERVED,
    BT_SOLVE_PASSED,
    BT_FACTORIZATION_SERVED,
    BT_FACTORIZATION_PASSED,
    BT_PLAN_MADE,
    BT_PLAN_REUSED,
    BT_EVENT_COUNT
} bt_event;

void bt_tally(bt_event event);

void bt_log_passing(const char *caller, const char *cause);
