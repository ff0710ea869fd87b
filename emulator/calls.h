// What a running lane calls. target.h dresses these as the kernels' primitives.
#pragma once

#include "runtime/gpu/launch.h"

BT_BEGIN_C

// The running lane.
typedef struct {
    int thread;
    int wave; // among all the waves of the device
    int wave_size;
    int64_t group;
    int64_t groups;
} bt_emu_place;

extern bt_emu_place bt_emu_here;

typedef enum {
    BT_EMU_BALLOT,
    BT_EMU_READ,
    BT_EMU_WAVE_BARRIER,
    BT_EMU_GROUP_BARRIER,
    BT_EMU_KEEP_WAITING,
    // Lanes do not meet at these:
    BT_EMU_PAUSE, // some wait for their stores
    BT_EMU_SPIN,  // one keeps loading words that do not change
    BT_EMU_RETURN // all have left the kernel
} bt_emu_stop;

// Posts `value` and returns when the wave's other lanes have come to the same line. A ballot gives
// the lanes that posted other than zero, and a read gives what lane `source` posted.
uint64_t bt_emu_meet(bt_emu_stop stop, uint64_t value, int source, const char *file, int line);

// The workgroup's array for the declaration that `key` stands for.
void *bt_emu_shared(const void *key, size_t bytes);

// The array whose size the launch gave.
void *bt_emu_sized_shared(void);

typedef enum { BT_EMU_PLAIN, BT_EMU_DEVICE, BT_EMU_SHARED } bt_emu_scope;

// Accesses are aligned and have 1, 4 or 8 bytes, which are the low ones of `bits`.
uint64_t bt_emu_load(bt_emu_scope scope, const void *address, int bytes);
void bt_emu_store(bt_emu_scope scope, void *address, int bytes, uint64_t bits);

// The halves of a device-scope read-modify-write. No other lane runs between them.
uint64_t bt_emu_begin_atomic(void *address, int bytes);
void bt_emu_end_atomic(void *address, int bytes, uint64_t bits);

void bt_emu_wait_for_stores(void);
void bt_emu_release(void);
void bt_emu_acquire(void);

BT_END_C
