// The rules show what each protocol's kernels hold; this shows which of them the host launches.
// Unless asked to, it never picks by_fence, the only one with cache maintenance on gfx942.
#include "runtime/gpu/protocol.h"

#include <stdio.h>

static const struct {
    bt_handoff asked;
    bool values_fit;
    bt_handoff chosen;
} cases[] = {

    {BT_HANDOFF_VALUE, true, BT_HANDOFF_VALUE}, {BT_HANDOFF_VALUE, false, BT_HANDOFF_FLAG},
    {BT_HANDOFF_FLAG, true, BT_HANDOFF_FLAG},   {BT_HANDOFF_FLAG, false, BT_HANDOFF_FLAG},
    {BT_HANDOFF_FENCE, true, BT_HANDOFF_FENCE}, {BT_HANDOFF_FENCE, false, BT_HANDOFF_FENCE},
};

int main(void)
{
    const int count = sizeof cases / sizeof *cases;
    int failed = 0;
    for (int i = 0; i < count; i++) {
        const bt_handoff chosen = bt_choose_handoff(cases[i].asked, cases[i].values_fit);
        if (chosen != cases[i].chosen) {
            printf("FAILED case %d: chose protocol %d, not %d\n", i, chosen, cases[i].chosen);
            failed++;
        }
    }
    printf("protocol: %d passed, %d failed\n", count - failed, failed);
    return failed != 0;
}
