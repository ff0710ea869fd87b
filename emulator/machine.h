// The parts of the emulated device, as they see each other.
#pragma once

#include "calls.h"

BT_BEGIN_C

// A compute unit holds one workgroup. Wave w is on unit w / BT_EMU_UNIT_WAVES, and a set of waves
// is a 64-bit mask.
enum {
    BT_EMU_UNITS = 8,
    BT_EMU_UNIT_WAVES = BT_GROUP_SIZE / BT_NARROWEST_WAVE,
    BT_EMU_WAVES = BT_EMU_UNITS * BT_EMU_UNIT_WAVES,
    BT_EMU_LANES = BT_EMU_UNITS * BT_GROUP_SIZE,
    BT_EMU_WIDEST_WAVE = 64
};

static inline uint64_t bt_emu_bit(int number)
{
    return (uint64_t)1 << number;
}

// --- support.c ---

// Prints the message and ends the process: a faulty kernel cannot be resumed or unwound.
void bt_emu_fail(const char *format, ...) __attribute__((noreturn, format(printf, 1, 2)));

void *bt_emu_allocate(size_t bytes);
void bt_emu_seed(uint64_t seed);
uint64_t bt_emu_random(void);

// One of the set bits, of which there must be some.
int bt_emu_pick(uint64_t bits);

// --- settings.c ---

int bt_emu_wave_size(void);
int bt_emu_resident_groups(void);
uint64_t bt_emu_first_seed(void);

// --- fiber.c ---

typedef struct {
    void *stack_pointer;
} bt_emu_fiber;

// A fiber that calls `body`, which never returns, when first switched to. There are BT_EMU_LANES.
bt_emu_fiber *bt_emu_new_fiber(void (*body)(void));

// The two may be the same.
void bt_emu_switch(bt_emu_fiber *from, const bt_emu_fiber *to);

// --- scheduler.c ---

typedef struct {
    bt_kernel kernel;
    int64_t groups;
    int wave_size;
} bt_emu_grid;

// Runs the kernel to its end.
void bt_emu_run(const bt_emu_grid *grid, const void *arguments);

// Something has happened that a deadlock would rule out, and these waves may care.
void bt_emu_progress(uint64_t waves);

// --- lanes.c ---

typedef struct {
    bt_emu_stop stop;
    const char *file;
    int line;
} bt_emu_site;

void bt_emu_start_wave(int number, const bt_emu_grid *grid, int64_t group, const void *arguments);

// Runs the wave's lanes up to their next stop.
bt_emu_site bt_emu_step(int number);

// The running lane has loaded a word, which is `news` unless its wave has seen it as it is.
void bt_emu_count_load(bool news);

// Lets the running lane's neighbours catch up, and other waves run.
void bt_emu_pause(void);

// Prints a line on where the wave has stopped.
void bt_emu_describe_wave(int number);

// --- caches.c ---

// Completes some of one wave's stores. False if no store is under way.
bool bt_emu_complete_some_stores(void);

// The end of a kernel: all stores reach memory, and the caches are emptied.
void bt_emu_flush_caches(void);

BT_END_C
