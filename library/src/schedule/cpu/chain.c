#include "schedule/cpu/chain.h"

#include <string.h>

typedef struct {
    bt_task_lists *lists;
    int64_t wait_count;
    uint32_t rows;                           // of the parts so far
    uint32_t last_task[BT_MOST_TASK_LISTS];  // of each list
    uint32_t first_ends[BT_MOST_TASK_LISTS]; // the same when the first part was complete
} chain;

static int64_t wait_count_of(const bt_cpu_schedule *part)
{
    if (part->lists.count == 0) {
        return 0;
    }
    const bt_cpu_task last = part->lists.tasks[part->lists.task_count - 1];
    return last.first_wait + last.wait_count;
}

// For the latest task.
static void add_wait(chain *made, int list, uint32_t task)
{
    made->lists->waits[made->wait_count++] = (bt_wait){(uint32_t)list, task};
    made->lists->tasks[made->lists->task_count - 1].wait_count++;
}

static void add_task(chain *made, int list, uint32_t begin, uint32_t end)
{
    bt_task_lists *lists = made->lists;
    const uint32_t task = (uint32_t)lists->task_count++;
    const uint32_t before = made->last_task[list];
    lists->tasks[task] = (bt_cpu_task){
        made->rows + begin, made->rows + end, BT_NO_TASK, (uint16_t)list, 0, made->wait_count};
    *(before == BT_NO_TASK ? &lists->first_task[list] : &lists->tasks[before].next) = task;
    made->last_task[list] = task;
    // A list's first task of the second part waits for the whole of the first.
    for (int other = 0; other < lists->count && before == made->first_ends[list]; other++) {
        if (other != list && made->first_ends[other] != BT_NO_TASK) {
            add_wait(made, other, made->first_ends[other]);
        }
    }
}

static int list_for(const bt_task_lists *lists, bool reversed, int list)
{
    return reversed ? lists->count - 1 - list : list;
}

static void add_part(chain *made, const bt_cpu_schedule *part, bool reversed)
{
    const bt_task_lists *from = &part->lists;
    const uint32_t first_task = (uint32_t)made->lists->task_count;
    if (from->count == 0) {
        add_task(made, 0, 0, (uint32_t)part->rows);
    }
    for (int64_t number = 0; number < from->task_count; number++) {
        const bt_cpu_task task = from->tasks[number];
        add_task(made, list_for(from, reversed, task.list), task.begin, task.end);
        for (int k = 0; k < task.wait_count; k++) {
            const bt_wait wait = from->waits[task.first_wait + k];
            add_wait(made, list_for(from, reversed, (int)wait.list), first_task + wait.task);
        }
    }
    made->rows += (uint32_t)part->rows;
    made->lists->ideal_time += from->count > 0 ? from->ideal_time : part->cost;
    made->lists->overhead += from->count > 0 ? from->overhead - bt_start_cost(from->count) : 0;
    memcpy(made->first_ends, made->last_task, sizeof made->first_ends);
}

rocsparse_status bt_chain_schedules(const bt_cpu_schedule *first, const bt_cpu_schedule *second,
                                    bt_cpu_schedule *whole)
{
    const bt_cpu_schedule *other = second != NULL ? second : &(const bt_cpu_schedule){0};
    const int count =
        first->lists.count > other->lists.count ? first->lists.count : other->lists.count;
    *whole = (bt_cpu_schedule){.mode = first->mode,
                               .processors = first->processors,
                               .rows = first->rows + other->rows,
                               .cost = first->cost + other->cost,
                               .scale = first->scale};
    if (count == 0) {
        return rocsparse_status_success;
    }
    bt_task_lists *lists = &whole->lists;
    const int64_t tasks = bt_chained_task_count(first) + bt_chained_task_count(other);
    const int64_t waits = wait_count_of(first) + wait_count_of(other) + (count * count);
    BT_TRY(BT_TAKE_ON_HOST(&lists->memory, BT_ARRAY(lists->tasks, tasks),
                           BT_ARRAY(lists->waits, waits)));
    lists->bytes = ((size_t)tasks * sizeof *lists->tasks) + ((size_t)waits * sizeof *lists->waits);
    lists->count = count;
    lists->overhead = bt_start_cost(count);
    chain made = {.lists = lists};
    for (int list = 0; list < BT_MOST_TASK_LISTS; list++) {
        lists->first_task[list] = made.last_task[list] = made.first_ends[list] = BT_NO_TASK;
    }
    add_part(&made, first, false);
    if (second != NULL) {
        add_part(&made, second, true);
    }
    return rocsparse_status_success;
}
