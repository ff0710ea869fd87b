// Reading the matches, as layout.h describes them.
#pragma once

#include "precond/gpu/row_entries.h"
#include "precond/gpu/rowwise/layout.h"

// Each pivot has a byte for every entry after it.
BT_DEVICE int match_index(int length, int pivot, int entry)
{
    return pivot * (2 * length - pivot - 1) / 2 + entry - pivot - 1;
}
