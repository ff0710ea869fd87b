// The emulator's environment variables. They are read anew each time, so a test may change them.
#include "machine.h"

#include <errno.h>
#include <stdlib.h>

// -1 for what is not a whole number.
static long long setting(const char *name, long long fallback)
{
    const char *text = getenv(name);
    if (text == NULL || *text == '\0') {
        return fallback;
    }
    char *end = NULL;
    errno = 0;
    const long long value = strtoll(text, &end, 10);
    return *end == '\0' && errno == 0 ? value : -1;
}

int bt_emu_wave_size(void)
{
    const long long size = setting("BATON_EMU_WAVE", BT_EMU_WIDEST_WAVE);
    if (size != BT_NARROWEST_WAVE && size != BT_EMU_WIDEST_WAVE) {
        bt_emu_fail("BATON_EMU_WAVE must be 32 or 64");
    }
    return (int)size;
}

int bt_emu_resident_groups(void)
{
    const long long groups = setting("BATON_EMU_RESIDENT", 3);
    if (groups < 1 || groups > BT_EMU_UNITS) {
        bt_emu_fail("BATON_EMU_RESIDENT must be from 1 to %d", BT_EMU_UNITS);
    }
    return (int)groups;
}

uint64_t bt_emu_first_seed(void)
{
    const long long seed = setting("BATON_EMU_SEED", 1);
    if (seed < 0) {
        bt_emu_fail("BATON_EMU_SEED must be a whole number from 0 to 2^63 - 1");
    }
    return (uint64_t)seed;
}
