#include "precond/cpu/matches.h"

int64_t bt_gallop(const uint32_t *columns, int64_t from, int64_t end, uint32_t column)
{
    int64_t step = 1;
    while (step < end - from && columns[from + step] < column) {
        from += step;
        step *= 2;
    }
    end = step < end - from ? from + step : end;
    while (end - from > 1) {
        const int64_t middle = from + ((end - from) / 2);
        if (columns[middle] < column) {
            from = middle;
        } else {
            end = middle;
        }
    }
    return end;
}
