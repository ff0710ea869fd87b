// Fatal errors, memory and random numbers.
#include "machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t random_state;

void bt_emu_fail(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    (void)fputs("baton emulator: ", stderr);
    (void)vfprintf(stderr, format, values);
    (void)fputc('\n', stderr);
    va_end(values);
    (void)fflush(NULL);
    _Exit(EXIT_FAILURE);
}

void *bt_emu_allocate(size_t bytes)
{
    void *memory = malloc(bytes);
    if (memory == NULL) {
        bt_emu_fail("no memory for %zu bytes", bytes);
    }
    return memory;
}

void bt_emu_seed(uint64_t seed)
{
    random_state = seed;
}

// SplitMix64 (Steele, Lea and Flood).
uint64_t bt_emu_random(void)
{
    random_state += 0x9e3779b97f4a7c15U;
    uint64_t bits = random_state;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

int bt_emu_pick(uint64_t bits)
{
    for (uint64_t skip = bt_emu_random() % (uint64_t)__builtin_popcountll(bits); skip > 0; skip--) {
        bits &= bits - 1;
    }
    return __builtin_ctzll(bits);
}
