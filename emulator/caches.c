// The memory system of gfx942: an L1 for each compute unit, several L2s that are not coherent, and
// stores that are under way until someone waits for them. See docs/internals/emulator.md.
#include "machine.h"

#include <stdlib.h>

enum {
    LINE_BYTES = 128,
    WORD_BYTES = 8,
    L2_COUNT = 4,
    CACHE_COUNT = BT_EMU_UNITS + L2_COUNT, // the L1s come first
    STORES_PER_WAVE = 1024,
    BUCKET_BITS = 14,
    CHUNK_BYTES = 1 << 18
};

typedef struct {
    unsigned char at[LINE_BYTES];
} line_bytes;

// A line as one cache holds it.
typedef struct line_copy {
    line_bytes bytes;
    uint64_t generation;                    // the cache's, or only the dirty bytes are valid
    uint8_t dirty[LINE_BYTES / WORD_BYTES]; // a bit for each byte
    struct cache_line *line;
    struct line_copy *next_dirty;
    bool listed_dirty;
} line_copy;

// An access within one word. For a store under way, also its place in two lists.
typedef struct word_access {
    struct cache_line *line;
    unsigned offset;
    int bytes;
    uint64_t bits;
    bt_emu_scope scope;
    int wave;
    int place;                // in its wave's queue
    struct word_access *next; // to the same word, or among the spare ones
} word_access;

// All that is known about a line that the running kernel has touched.
typedef struct cache_line {
    line_bytes *memory;
    struct cache_line *next_in_bucket;
    struct cache_line *next;
    line_copy *copies[CACHE_COUNT];
    struct {
        uint64_t watchers; // the waves that have loaded it since it last changed
        word_access *stores;
    } words[LINE_BYTES / WORD_BYTES];
} cache_line;

typedef struct chunk {
    struct chunk *next;
    size_t used;
    char memory[CHUNK_BYTES];
} chunk;

static struct {
    uint64_t invalidations;
    line_copy *dirty;
} caches[CACHE_COUNT];

static struct {
    int count;
    word_access *stores[STORES_PER_WAVE];
} queues[BT_EMU_WAVES];

static uint64_t storing_waves;
static word_access *spare_stores;
static cache_line *buckets[1 << BUCKET_BITS];
static cache_line *all_lines;
static chunk *chunks;

// --- bookkeeping ---

// Lasts until the kernel ends.
static void *allocate(size_t bytes)
{
    if (chunks == NULL || chunks->used + bytes > CHUNK_BYTES) {
        chunk *fresh = bt_emu_allocate(sizeof *fresh);
        fresh->next = chunks;
        fresh->used = 0;
        chunks = fresh;
    }
    chunks->used += bytes;
    return chunks->memory + chunks->used - bytes;
}

static cache_line **bucket_of(const line_bytes *memory)
{
    return &buckets[(uintptr_t)memory * 0x9e3779b97f4a7c15U >> (64 - BUCKET_BITS)];
}

static word_access locate(const void *address, int bytes)
{
    const unsigned offset = (uintptr_t)address % LINE_BYTES;
    line_bytes *memory = (line_bytes *)((const char *)address - offset);
    cache_line **bucket = bucket_of(memory);
    cache_line *line = *bucket;
    while (line != NULL && line->memory != memory) {
        line = line->next_in_bucket;
    }
    if (line == NULL) {
        line = allocate(sizeof *line);
        *line = (cache_line){.memory = memory, .next_in_bucket = *bucket, .next = all_lines};
        *bucket = all_lines = line;
    }
    return (word_access){.line = line, .offset = offset, .bytes = bytes, .wave = bt_emu_here.wave};
}

static int word_of(const word_access *access)
{
    return (int)(access->offset / WORD_BYTES);
}

static uint8_t byte_mask(const word_access *access)
{
    return (uint8_t)(((1U << access->bytes) - 1) << access->offset % WORD_BYTES);
}

static int l1_of(int wave)
{
    return wave / BT_EMU_UNIT_WAVES;
}

static int l2_of(int wave)
{
    return BT_EMU_UNITS + l1_of(wave) % L2_COUNT;
}

static uint64_t get(const line_bytes *from, const word_access *access)
{
    uint64_t word = 0;
    __builtin_memcpy(&word, &from->at[word_of(access) * WORD_BYTES], WORD_BYTES);
    word >>= access->offset % WORD_BYTES * 8;
    return access->bytes == WORD_BYTES ? word : word & (bt_emu_bit(8 * access->bytes) - 1);
}

// Touches no other bytes: they may belong to another host thread.
static void put(line_bytes *to, const word_access *store)
{
    if (store->bytes == WORD_BYTES) {
        __builtin_memcpy(&to->at[store->offset], &store->bits, WORD_BYTES);
        return;
    }
    for (int i = 0; i < store->bytes; i++) {
        to->at[store->offset + i] = (unsigned char)(store->bits >> 8 * i);
    }
}

static void wake_watchers(cache_line *line, int word)
{
    bt_emu_progress(line->words[word].watchers);
    line->words[word].watchers = 0;
}

static void put_and_wake(line_bytes *to, const word_access *store)
{
    if (get(to, store) != store->bits) {
        put(to, store);
        wake_watchers(store->line, word_of(store));
    }
}

// --- the caches ---

static uint64_t generation_of(int cache)
{
    return caches[cache].invalidations + 1;
}

static line_copy *copy_in(int cache, cache_line *line)
{
    if (line->copies[cache] == NULL) {
        line->copies[cache] = allocate(sizeof(line_copy));
        *line->copies[cache] = (line_copy){.line = line};
    }
    return line->copies[cache];
}

// Returns whether that changed anything.
static bool copy_dirty_bytes(line_bytes *to, const line_copy *from, int word)
{
    bool changed = false;
    for (unsigned dirty = from->dirty[word]; dirty != 0; dirty &= dirty - 1) {
        const int at = word * WORD_BYTES + __builtin_ctz(dirty);
        changed |= to->at[at] != from->bytes.at[at];
        to->at[at] = from->bytes.at[at];
    }
    return changed;
}

static void write_back_word(line_copy *copy, int word)
{
    if (copy_dirty_bytes(copy->line->memory, copy, word)) {
        wake_watchers(copy->line, word);
    }
    copy->dirty[word] = 0;
}

static void write_back(int l2)
{
    for (line_copy *copy = caches[l2].dirty; copy != NULL; copy = copy->next_dirty) {
        for (int word = 0; word < LINE_BYTES / WORD_BYTES; word++) {
            write_back_word(copy, word);
        }
        copy->listed_dirty = false;
    }
    caches[l2].dirty = NULL;
}

static line_copy *fetch_into_l2(int l2, cache_line *line)
{
    line_copy *copy = copy_in(l2, line);
    if (copy->generation != generation_of(l2)) {
        line_bytes fresh = *line->memory;
        for (int word = 0; copy->listed_dirty && word < LINE_BYTES / WORD_BYTES; word++) {
            copy_dirty_bytes(&fresh, copy, word);
        }
        copy->bytes = fresh;
        copy->generation = generation_of(l2);
    }
    return copy;
}

static line_copy *fetch_into_l1(int wave, cache_line *line)
{
    const int l1 = l1_of(wave);
    line_copy *copy = copy_in(l1, line);
    if (copy->generation == generation_of(l1)) {
        return copy;
    }
    copy->bytes = fetch_into_l2(l2_of(wave), line)->bytes;
    copy->generation = generation_of(l1);
    // A workgroup sees its own plain stores even while they are under way.
    for (int word = 0; word < LINE_BYTES / WORD_BYTES; word++) {
        for (word_access *store = line->words[word].stores; store != NULL; store = store->next) {
            if (store->scope == BT_EMU_PLAIN && l1_of(store->wave) == l1) {
                put(&copy->bytes, store);
            }
        }
    }
    return copy;
}

// A device-scope access goes to memory, but through its own L2, and so after what is dirty there.
static uint64_t read_through(const word_access *load)
{
    line_copy *copy = load->line->copies[l2_of(load->wave)];
    if (copy != NULL && (copy->dirty[word_of(load)] & byte_mask(load)) != 0) {
        return get(&copy->bytes, load);
    }
    return get(load->line->memory, load);
}

static void write_through(const word_access *store)
{
    line_copy *copy = store->line->copies[l2_of(store->wave)];
    if (copy != NULL) {
        put(&copy->bytes, store);
        copy->dirty[word_of(store)] &= (uint8_t)~byte_mask(store);
    }
    put_and_wake(store->line->memory, store);
}

static void write_into_l2(const word_access *store)
{
    const int l2 = l2_of(store->wave);
    line_copy *copy = fetch_into_l2(l2, store->line);
    put_and_wake(&copy->bytes, store);
    copy->dirty[word_of(store)] |= byte_mask(store);
    if (!copy->listed_dirty) {
        copy->listed_dirty = true;
        copy->next_dirty = caches[l2].dirty;
        caches[l2].dirty = copy;
    }
}

// --- stores under way ---

static void complete(word_access *store)
{
    if (store->scope == BT_EMU_PLAIN) {
        write_into_l2(store);
    } else {
        write_through(store);
    }
    word_access **link = &store->line->words[word_of(store)].stores;
    while (*link != store) {
        link = &(*link)->next;
    }
    *link = store->next;
    store->next = spare_stores;
    spare_stores = store;

    word_access *last = queues[store->wave].stores[--queues[store->wave].count];
    last->place = store->place;
    queues[store->wave].stores[last->place] = last;
    if (queues[store->wave].count == 0) {
        storing_waves &= ~bt_emu_bit(store->wave);
    }
}

static void complete_all(int wave)
{
    while (queues[wave].count > 0) {
        complete(queues[wave].stores[queues[wave].count - 1]);
    }
}

// One compute unit's stores to the same bytes keep their order.
static void complete_earlier(const word_access *access)
{
    word_access *next = NULL;
    for (word_access *store = access->line->words[word_of(access)].stores; store != NULL;
         store = next) {
        next = store->next;
        if (l1_of(store->wave) == l1_of(access->wave) &&
            (byte_mask(store) & byte_mask(access)) != 0) {
            complete(store);
        }
    }
}

static void issue(const word_access *request)
{
    const int wave = request->wave;
    complete_earlier(request);
    if (queues[wave].count == STORES_PER_WAVE) {
        complete(queues[wave].stores[bt_emu_random() % STORES_PER_WAVE]);
    }
    word_access *store = spare_stores;
    if (store != NULL) {
        spare_stores = store->next;
    } else {
        store = allocate(sizeof *store);
    }
    *store = *request;
    store->next = store->line->words[word_of(store)].stores;
    store->line->words[word_of(store)].stores = store;
    store->place = queues[wave].count++;
    queues[wave].stores[store->place] = store;
    storing_waves |= bt_emu_bit(wave);
}

bool bt_emu_complete_some_stores(void)
{
    if (storing_waves == 0) {
        return false;
    }
    const int wave = bt_emu_pick(storing_waves);
    const uint64_t quarters = 1 + bt_emu_random() % 4;
    for (int place = queues[wave].count - 1; place >= 0; place--) {
        if (bt_emu_random() % 4 < quarters) {
            complete(queues[wave].stores[place]);
        }
    }
    return true;
}

void bt_emu_flush_caches(void)
{
    while (storing_waves != 0) {
        complete_all(bt_emu_pick(storing_waves));
    }
    for (int l2 = BT_EMU_UNITS; l2 < CACHE_COUNT; l2++) {
        write_back(l2);
    }
    for (; all_lines != NULL; all_lines = all_lines->next) {
        *bucket_of(all_lines->memory) = NULL;
    }
    spare_stores = NULL;
    while (chunks != NULL && chunks->next != NULL) {
        chunk *spent = chunks;
        chunks = spent->next;
        free(spent);
    }
    if (chunks != NULL) {
        chunks->used = 0;
    }
}

// --- what lanes call ---

// May let other waves run, so it comes before the load.
static void watch(const word_access *load)
{
    uint64_t *watchers = &load->line->words[word_of(load)].watchers;
    bt_emu_count_load((*watchers & bt_emu_bit(load->wave)) == 0);
    *watchers |= bt_emu_bit(load->wave);
}

uint64_t bt_emu_load(bt_emu_scope scope, const void *address, int bytes)
{
    const word_access load = locate(address, bytes);
    watch(&load);
    if (scope == BT_EMU_PLAIN) {
        return get(&fetch_into_l1(load.wave, load.line)->bytes, &load);
    }
    return scope == BT_EMU_DEVICE ? read_through(&load) : get(load.line->memory, &load);
}

void bt_emu_store(bt_emu_scope scope, void *address, int bytes, uint64_t bits)
{
    word_access store = locate(address, bytes);
    store.bits = bits;
    store.scope = scope;
    if (scope == BT_EMU_SHARED) {
        put_and_wake(store.line->memory, &store);
        return;
    }
    line_copy *in_l1 = store.line->copies[l1_of(store.wave)];
    if (scope == BT_EMU_PLAIN && in_l1 != NULL) {
        put(&in_l1->bytes, &store);
    }
    issue(&store);
}

uint64_t bt_emu_begin_atomic(void *address, int bytes)
{
    const word_access load = locate(address, bytes);
    watch(&load);
    complete_earlier(&load);
    return read_through(&load);
}

void bt_emu_end_atomic(void *address, int bytes, uint64_t bits)
{
    word_access store = locate(address, bytes);
    store.bits = bits;
    write_through(&store);
}

void bt_emu_wait_for_stores(void)
{
    bt_emu_pause();
    complete_all(bt_emu_here.wave);
}

void bt_emu_release(void)
{
    bt_emu_wait_for_stores();
    write_back(l2_of(bt_emu_here.wave));
}

void bt_emu_acquire(void)
{
    caches[l1_of(bt_emu_here.wave)].invalidations++;
    caches[l2_of(bt_emu_here.wave)].invalidations++;
}
