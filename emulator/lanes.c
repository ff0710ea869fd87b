// The lanes of a wave. In a step they run one after another, in a random order, each up to its next
// wave operation. None starts before the one ahead has stopped, so a spinning lane holds up all.
#include "machine.h"
#include "runtime/host/stream.h"

#include <inttypes.h>
#include <stdio.h>

// After this many loads without news, a lane is taken to spin and other waves get their turn.
enum { SPIN_LOADS = 4096 };

typedef struct {
    uint64_t votes;
    uint64_t values[BT_EMU_WIDEST_WAVE];
} posts;

typedef struct {
    const bt_emu_grid *grid;
    const void *arguments;
    int64_t group;
    int first_thread;
    uint64_t live; // the lanes that have not returned
    uint64_t due;  // those that have yet to arrive in this step
    int turn;      // lane `turn ^ order` runs
    int order;
    bt_emu_site site; // of the first lane to arrive in this step
    int first_lane;
    int stale_loads;
    bool spinning;
    int side; // lanes publish_shared on one side while their neighbours still read the other
    posts posted[2];
    bt_emu_fiber *fibers[BT_EMU_WIDEST_WAVE];
} wave_state;

bt_emu_place bt_emu_here;

static wave_state waves[BT_EMU_WAVES];
static wave_state *running;
static bt_emu_fiber scheduler;
static bt_emu_site stray; // where the running lane went instead of its wave's site

// Last in, first out: lanes that never meet all run on one warm stack.
static bt_emu_fiber *spare_fibers[BT_EMU_LANES];
static int spare_count;

static const char *const STOP_NAMES[] = {"wave_ballot or wave_any", "wave_read", "wave_barrier",
                                         "group_barrier", "keep_waiting"};

static void run_lanes(void);

static int lane_of(const wave_state *wave)
{
    return wave->turn ^ wave->order;
}

static uint64_t all_lanes(const wave_state *wave)
{
    return UINT64_MAX >> (BT_EMU_WIDEST_WAVE - wave->grid->wave_size);
}

// The stacks of a few waves do not fit the host's cache, and a switch would wait for each.
static void prefetch_next_stack(const wave_state *wave)
{
    const bt_emu_fiber *next = wave->fibers[((wave->turn + 1) ^ wave->order) % BT_EMU_WIDEST_WAVE];
    for (int offset = 0; next != NULL && offset < 512; offset += 64) {
        __builtin_prefetch((const char *)next->stack_pointer + offset);
    }
}

// Switches to the first lane that is due from the wave's turn on or, after the last, to the
// scheduler.
static void resume(wave_state *wave, bt_emu_fiber *from)
{
    for (; wave->turn < bt_emu_here.wave_size; wave->turn++) {
        const int lane = lane_of(wave);
        if ((wave->due & bt_emu_bit(lane)) == 0) {
            continue;
        }
        if (wave->fibers[lane] == NULL) {
            wave->fibers[lane] =
                spare_count > 0 ? spare_fibers[--spare_count] : bt_emu_new_fiber(run_lanes);
        }
        bt_emu_here.thread = wave->first_thread + lane;
        prefetch_next_stack(wave);
        bt_emu_switch(from, wave->fibers[lane]);
        return;
    }
    bt_emu_switch(from, &scheduler);
}

// The life of a fiber: one lane after another.
static void run_lanes(void)
{
    for (;;) {
        ((bt_operation *)running->grid->kernel.entry)(running->arguments);

        const int lane = lane_of(running);
        bt_emu_fiber *fiber = running->fibers[lane];
        running->fibers[lane] = NULL;
        running->live &= ~bt_emu_bit(lane);
        running->due &= ~bt_emu_bit(lane);
        spare_fibers[spare_count++] = fiber;
        resume(running, fiber);
    }
}

uint64_t bt_emu_meet(bt_emu_stop stop, uint64_t value, int source, const char *file, int line)
{
    wave_state *wave = running;
    const int lane = lane_of(wave);
    if (wave->site.stop == BT_EMU_RETURN) {
        wave->site = (bt_emu_site){stop, file, line};
        wave->first_lane = lane;
    } else if (wave->site.stop != stop || wave->site.line != line) {
        stray = (bt_emu_site){stop, file, line};
        bt_emu_switch(wave->fibers[lane], &scheduler);
    }
    posts *posted = &wave->posted[wave->side];
    posted->values[lane] = value;
    posted->votes |= (uint64_t)(value != 0) << lane;
    wave->due &= ~bt_emu_bit(lane);
    resume(wave, wave->fibers[lane]);
    if (stop != BT_EMU_READ) {
        return posted->votes;
    }
    return posted->values[source & (bt_emu_here.wave_size - 1)];
}

void bt_emu_pause(void)
{
    bt_emu_fiber *fiber = running->fibers[lane_of(running)];
    running->turn++;
    resume(running, fiber);
}

void bt_emu_count_load(bool news)
{
    if (news) {
        running->stale_loads = 0;
        bt_emu_progress(0);
    } else if (++running->stale_loads == SPIN_LOADS) {
        running->stale_loads = 0;
        running->spinning = true;
        bt_emu_switch(running->fibers[lane_of(running)], &scheduler);
    }
}

void bt_emu_start_wave(int number, const bt_emu_grid *grid, int64_t group, const void *arguments)
{
    wave_state *wave = &waves[number];
    wave->grid = grid;
    wave->arguments = arguments;
    wave->group = group;
    wave->first_thread = number % BT_EMU_UNIT_WAVES * grid->wave_size;
    wave->live = all_lanes(wave);
    wave->stale_loads = 0;
}

static void begin_step(wave_state *wave)
{
    wave->due = wave->live;
    wave->order = (int)(bt_emu_random() & (uint64_t)(wave->grid->wave_size - 1));
    wave->site.stop = BT_EMU_RETURN;
    wave->side ^= 1;
    posts *posted = &wave->posted[wave->side];
    posted->votes = 0;
    // Reading a lane that has returned gives garbage.
    for (uint64_t gone = all_lanes(wave) & ~wave->live; gone != 0; gone &= gone - 1) {
        posted->values[__builtin_ctzll(gone)] = bt_emu_random();
    }
}

// On the scheduler's stack, because the sanitizers know no other.
static void check_lockstep(const wave_state *wave)
{
    const bt_emu_site site = wave->site;
    if (stray.file != NULL) {
        bt_emu_fail("divergence in %s, workgroup %" PRId64 ": thread %d is at %s (%s:%d), but "
                    "thread %d is at %s (%s:%d)",
                    wave->grid->kernel.name, wave->group, wave->first_thread + wave->first_lane,
                    STOP_NAMES[site.stop], site.file, site.line, bt_emu_here.thread,
                    STOP_NAMES[stray.stop], stray.file, stray.line);
    }
    // On hardware the lanes that skip a waiting loop do nothing more until it ends.
    if (site.stop == BT_EMU_KEEP_WAITING && wave->live != all_lanes(wave)) {
        bt_emu_fail("divergence in %s, workgroup %" PRId64 ": thread %d is at keep_waiting "
                    "(%s:%d), but thread %d has returned",
                    wave->grid->kernel.name, wave->group, wave->first_thread + wave->first_lane,
                    site.file, site.line, wave->first_thread + __builtin_ctzll(~wave->live));
    }
}

bt_emu_site bt_emu_step(int number)
{
    wave_state *wave = &waves[number];
    running = wave;
    bt_emu_here = (bt_emu_place){.wave = number,
                                 .wave_size = wave->grid->wave_size,
                                 .group = wave->group,
                                 .groups = wave->grid->groups};
    if (wave->due == 0) {
        begin_step(wave);
    }
    if (!wave->spinning) {
        wave->turn = 0;
    }
    wave->spinning = false;
    resume(wave, &scheduler);
    if (wave->spinning) {
        return (bt_emu_site){.stop = BT_EMU_SPIN};
    }
    check_lockstep(wave);
    if (wave->due != 0) {
        return (bt_emu_site){.stop = BT_EMU_PAUSE};
    }
    if (wave->site.stop == BT_EMU_KEEP_WAITING) {
        wave->stale_loads = 0;
    }
    return wave->site;
}

static void print_waiting_rows(const wave_state *wave)
{
    int previous = -1;
    for (int lane = 0; lane < wave->grid->wave_size; lane++) {
        const int row = (int)wave->posted[wave->side].values[lane];
        if (row >= 0 && row != previous) {
            (void)fprintf(stderr, "%s %d", previous < 0 ? ", waiting rows:" : "", row);
            previous = row;
        }
    }
}

void bt_emu_describe_wave(int number)
{
    const wave_state *wave = &waves[number];
    (void)fprintf(stderr, "  workgroup %" PRId64 ", wave %d: ", wave->group,
                  number % BT_EMU_UNIT_WAVES);
    if (wave->spinning) {
        (void)fprintf(stderr, "lane %d spins on loads", lane_of(wave));
    } else {
        (void)fprintf(stderr, "at %s (%s:%d)", STOP_NAMES[wave->site.stop], wave->site.file,
                      wave->site.line);
        if (wave->site.stop == BT_EMU_KEEP_WAITING) {
            print_waiting_rows(wave);
        }
    }
    (void)fputc('\n', stderr);
}
