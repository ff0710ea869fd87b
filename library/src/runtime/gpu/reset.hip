#include "common/gpu/number.h"
#include "runtime/gpu/scratch.h"

BT_KERNEL reset_scratch(bt_reset_work work)
{
    BT_FOR_EACH (word, work.words) {
        work.waited_on[word] = UINT64_MAX;
    }
    BT_FOR_EACH (instance, work.start.batch) {
        work.start.records[instance] = work.start.record;
    }
    if (group_id() == 0 && thread_id() == 0) {
        work.header->ticket = 0;
        work.header->ordinary = 1;
        BT_UNROLL
        for (int i = 0; i < BT_SCALAR_COUNT; i++) {
            const value_z scalar = read_scalar<value_z>(work.start.scalars[i]);
            work.header->scalars[i][0] = scalar.re;
            work.header->scalars[i][1] = scalar.im;
        }
    }
}

bt_kernel bt_reset_scratch_kernel(void)
{
    return BT_KERNEL_OF(reset_scratch);
}
