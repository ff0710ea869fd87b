// The loops of an inspection. An item is a row.
#pragma once

#include "conversion/inspect.h"
#include "schedule/loop.h"

BT_BEGIN_C

typedef struct {
    int64_t items;
    bt_inspection of;
    uint32_t *first_rows;
} bt_inspection_work;

bt_loop bt_inspect_pointers_loop(void);
bt_loop bt_inspect_entries_loop(void);

BT_END_C
