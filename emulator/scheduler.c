// Which workgroup starts, which wave runs and which stores complete, all drawn from the seed.
#include "machine.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

enum {
    LONGEST_TURN = 32,     // steps
    DEADLOCK_ROUNDS = 1024 // in which every waiting wave looks again and nothing changes
};

typedef struct shared_array {
    const void *key;
    void *memory; // an allocation of its own, so that the sanitizer sees both its ends
    struct shared_array *next;
} shared_array;

typedef struct {
    int64_t group;
    shared_array *shared;
    bt_emu_site barrier; // where its waves in `at_barrier` are
} unit_state;

typedef struct {
    const bt_emu_grid *grid;
    const void *arguments;
    int64_t *unstarted; // workgroups
    int64_t unstarted_count;
    uint64_t busy_units;
    uint64_t live; // this and the next four are sets of waves
    uint64_t at_barrier;
    uint64_t asleep;  // until a word that they have loaded changes
    uint64_t stirred; // such a word changed while they were awake
    uint64_t slow;    // these run only when nothing else can happen
    int idle_rounds;
    unit_state units[BT_EMU_UNITS];
} device_state;

static device_state device;

static bool one_in(uint64_t count)
{
    return bt_emu_random() % count == 0;
}

static uint64_t live_waves_of(int unit)
{
    return device.live & (bt_emu_bit(BT_EMU_UNIT_WAVES) - 1) << unit * BT_EMU_UNIT_WAVES;
}

void bt_emu_progress(uint64_t waves)
{
    device.stirred |= waves & ~device.asleep;
    device.asleep &= ~waves;
    device.idle_rounds = 0;
}

void *bt_emu_shared(const void *key, size_t bytes)
{
    unit_state *unit = &device.units[bt_emu_here.wave / BT_EMU_UNIT_WAVES];
    for (const shared_array *array = unit->shared; array != NULL; array = array->next) {
        if (array->key == key) {
            return array->memory;
        }
    }
    unsigned char *memory = bt_emu_allocate(bytes);
    for (size_t i = 0; i < bytes; i++) {
        memory[i] = (unsigned char)bt_emu_random();
    }
    shared_array *array = bt_emu_allocate(sizeof *array);
    *array = (shared_array){key, memory, unit->shared};
    unit->shared = array;
    return memory;
}

void *bt_emu_sized_shared(void)
{
    return bt_emu_shared(device.grid, device.grid->kernel.shared_bytes);
}

static void start_group(void)
{
    const uint64_t drawn = bt_emu_random() % (uint64_t)device.unstarted_count;
    const int64_t group = device.unstarted[drawn];
    device.unstarted[drawn] = device.unstarted[--device.unstarted_count];

    const int unit = bt_emu_pick(~device.busy_units & (bt_emu_bit(BT_EMU_UNITS) - 1));
    device.busy_units |= bt_emu_bit(unit);
    device.units[unit].group = group;
    for (int i = 0; i < BT_GROUP_SIZE / device.grid->wave_size; i++) {
        const int wave = unit * BT_EMU_UNIT_WAVES + i;
        bt_emu_start_wave(wave, device.grid, group, device.arguments);
        device.live |= bt_emu_bit(wave);
    }
}

static void end_group(int unit)
{
    while (device.units[unit].shared != NULL) {
        shared_array *array = device.units[unit].shared;
        device.units[unit].shared = array->next;
        free(array->memory);
        free(array);
    }
    device.busy_units &= ~bt_emu_bit(unit);
    if (device.unstarted_count > 0) {
        start_group();
    }
}

static void open_barrier_if_full(int unit)
{
    if ((live_waves_of(unit) & ~device.at_barrier) == 0) {
        device.at_barrier &= ~live_waves_of(unit);
    }
}

static void arrive_at_barrier(int wave, bt_emu_site site)
{
    const int unit = wave / BT_EMU_UNIT_WAVES;
    const bt_emu_site other = device.units[unit].barrier;
    if ((device.at_barrier & live_waves_of(unit)) != 0 && other.line != site.line) {
        bt_emu_fail("divergence in %s, workgroup %" PRId64
                    ": its waves are at different barriers (%s:%d and %s:%d)",
                    device.grid->kernel.name, device.units[unit].group, other.file, other.line,
                    site.file, site.line);
    }
    device.units[unit].barrier = site;
    device.at_barrier |= bt_emu_bit(wave);
    open_barrier_if_full(unit);
}

static void end_wave(int wave)
{
    const int unit = wave / BT_EMU_UNIT_WAVES;
    device.live &= ~bt_emu_bit(wave);
    bt_emu_progress(0);
    open_barrier_if_full(unit);
    if (live_waves_of(unit) == 0) {
        end_group(unit);
    }
}

static void give_turn(int wave)
{
    for (uint64_t steps = 1 + bt_emu_random() % LONGEST_TURN; steps > 0; steps--) {
        const bt_emu_site site = bt_emu_step(wave);
        switch (site.stop) {
        case BT_EMU_GROUP_BARRIER:
            arrive_at_barrier(wave, site);
            return;
        case BT_EMU_KEEP_WAITING:
        case BT_EMU_SPIN:
            device.asleep |= bt_emu_bit(wave) & ~device.stirred;
            device.stirred &= ~bt_emu_bit(wave);
            return;
        case BT_EMU_RETURN:
            end_wave(wave);
            return;
        default:
            break;
        }
    }
}

// A sleeping wave may yet get on by itself, so it takes many fruitless rounds to make a deadlock.
static void wake_all_or_give_up(void)
{
    device.asleep = 0;
    if (++device.idle_rounds < DEADLOCK_ROUNDS) {
        return;
    }
    for (uint64_t waves = device.live; waves != 0; waves &= waves - 1) {
        bt_emu_describe_wave(__builtin_ctzll(waves));
    }
    bt_emu_fail("deadlock in %s: the waves above wait for ever, and %" PRId64 " of %" PRId64
                " workgroups have not started (BATON_EMU_WAVE=%d BATON_EMU_SEED=%" PRIu64
                " BATON_EMU_RESIDENT=%d)",
                device.grid->kernel.name, device.unstarted_count, device.grid->groups,
                device.grid->wave_size, bt_emu_first_seed(), bt_emu_resident_groups());
}

// Races need one wave far behind the rest, which even odds would hardly ever give.
static void advance(void)
{
    if (one_in(64)) {
        const uint64_t half = bt_emu_random();
        device.slow = half & bt_emu_random();
    }
    const uint64_t ready = device.live & ~device.at_barrier & ~device.asleep;
    const uint64_t fast = ready & ~device.slow;
    if ((fast == 0 || one_in(4)) && bt_emu_complete_some_stores()) {
        return;
    }
    if (ready == 0) {
        wake_all_or_give_up();
    } else {
        give_turn(bt_emu_pick(fast != 0 ? fast : ready));
    }
}

void bt_emu_run(const bt_emu_grid *grid, const void *arguments)
{
    static pthread_mutex_t one_kernel = PTHREAD_MUTEX_INITIALIZER;
    static uint64_t launches;
    pthread_mutex_lock(&one_kernel);
    bt_emu_seed(bt_emu_first_seed());
    bt_emu_seed(bt_emu_random() + launches++);

    device = (device_state){.grid = grid, .arguments = arguments, .unstarted_count = grid->groups};
    device.unstarted = bt_emu_allocate((size_t)grid->groups * sizeof *device.unstarted);
    for (int64_t group = 0; group < grid->groups; group++) {
        device.unstarted[group] = group;
    }
    for (int room = bt_emu_resident_groups(); room > 0 && device.unstarted_count > 0; room--) {
        start_group();
    }
    while (device.live != 0) {
        advance();
    }
    bt_emu_flush_caches();
    free(device.unstarted);
    pthread_mutex_unlock(&one_kernel);
}
