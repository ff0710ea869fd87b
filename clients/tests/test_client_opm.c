// OPM Flow's calls. The overlay's tests replay them too, so they are in support/.
#include "support/client_opm.h"

static void opm_flow_refactorizes_with_one_info_and_buffer(void **state)
{
    (void)state;
    for (int type = 0; type < REAL_TYPE_COUNT; ++type) {
        for (int equations = 2; equations <= 4; ++equations) {
            replay_opm_flow(type, equations);
        }
    }
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(opm_flow_refactorizes_with_one_info_and_buffer),
};
TEST_GROUP("clients", GROUP_PLAIN, tests)
