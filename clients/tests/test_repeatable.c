// The same input gives the same bits: in every run, under every plan, at any thread count.
#include "support/encore.h"
#include "support/environment.h"
#include "support/shapes.h"

#ifdef BATON_BACKEND_CPU
#include "support/threads.h"
#endif

static const struct {
    shape kind;
    int rows;
} matrices[] = {{SHAPE_MESH, 4900},    {SHAPE_CUBE, 2744}, {SHAPE_RANDOM, 6000},
                {SHAPE_CHAIN, 300},    {SHAPE_LOCAL, 400}, {SHAPE_LONG_PIVOTS, 300},
                {SHAPE_HUBS, 2000},    {SHAPE_MIXED, 400}, {SHAPE_HOLES, 400},
                {SHAPE_DIAGONAL, 3000}};

static pattern mixed_pattern(const options *o, int which)
{
    const options resolved = options_resolved(*o);
    const shape kind = matrices[which].kind;
    const int rows = resolved.format == FORMAT_ELL && kind == SHAPE_HUBS
                         ? 200
                         : matrices[which].rows / resolved.block_dim;
    return shape_pattern(kind, by_size(12, rows));
}

// Visits each routine with each matrix, and mixes the options, plans and protocols.
static int repeat_calls(int routines, int turns)
{
    static const char *const plans[] = {"auto", "slices", "bands", "tiles"};
    static const char *const handoffs[] = {"value", "flag", "fence"};
    static const char *const schedules[] = {"auto", "threads"};
    int calls = 0;
    for (int rest = routines; rest != 0; rest &= rest - 1) {
        options o = {.routine = rest & -rest};
        int which = 0;
        int plan = 0;
        int handoff = 0;
        sweep s = {0};
        cross(&s, &o.turn, by_scale(1, 1, o.routine & (CSRSV | SPSV | SPTRSV) ? 4 : 1));
        (by_size(true, false) ? mix : cross)(&s, &which, COUNT_OF(matrices));
        mix(&s, &plan, COUNT_OF(plans));
        mix(&s, &handoff, COUNT_OF(handoffs));
        hold(&s, &o.stream, 1);
        mix_options(&s, &o);
        while (sweep_next(&s)) {
            set_environment("BATON_PLAN", plans[plan]);
            set_environment("BATON_HANDOFF", handoffs[handoff]);
            set_environment("BATON_CPU_SCHEDULE", schedules[plan % 2]);
            const pattern a = mixed_pattern(&o, which);
            job *j = analysed_afresh(&o, &a);
            const encore e = encore_create(j, turns);
            for (int round = 0; round < by_scale(1, 1, o.routine & SOLVES ? 8 : 1); ++round) {
                expect_encore(&e);
                calls += turns;
                // The plan, too, must come out the same.
                if (round == 0 && (o.routine & SOLVES)) {
                    job_analyse(j);
                    job_configure(j);
                }
            }
        }
    }
    return calls;
}

static void solves_repeat_under_every_plan(void **state)
{
    (void)state;
    const int calls = repeat_calls(SOLVES, by_scale(2, 3, 75));
    EXPECT(calls >= by_scale(1, 1, 100000));
    print_message("%d solves gave no differing bit\n", calls);
}

static void factorizations_repeat_under_every_protocol(void **state)
{
    (void)state;
    const int calls = repeat_calls(FACTORIZATIONS, by_scale(2, 3, 75));
    EXPECT(calls >= by_scale(1, 1, 5000));
    print_message("%d factorizations gave no differing bit\n", calls);
}

static const struct CMUnitTest tests[] = {
    cmocka_unit_test(solves_repeat_under_every_plan),
    cmocka_unit_test(factorizations_repeat_under_every_protocol),
};
TEST_GROUP("repeatable", GROUP_PLAIN, tests)

#ifdef BATON_BACKEND_CPU

// The last count is more than most machines have cores, and than a schedule has task lists.
static void the_thread_count_changes_no_bit(void **state)
{
    static const int counts[] = {2, 3, 7, 70};

    set_environment("BATON_CPU_SCHEDULE", "threads");
    options o = options_for(state);
    int which = 0;
    sweep s = {0};
    cross(&s, &o.turn, 2);
    mix(&s, &which, COUNT_OF(matrices));
    mix_options(&s, &o);
    while (sweep_next(&s)) {
        const pattern a = mixed_pattern(&o, which);
        set_thread_count(1);
        job *j = analysed_job(&o, &a);
        const encore e = encore_create(j, 1);
        j->options.reuse = false;
        for (int k = 0; k < COUNT_OF(counts); ++k) {
            set_thread_count(counts[k]);
            job_analyse(j);
            job_configure(j);
            expect_encore(&e);
            set_thread_count(counts[(k + 1) % COUNT_OF(counts)] - 1); // unlike the analysis's
            expect_encore(&e);
        }
    }
}

static const routine_test thread_tests[] = {
    FOR_EACH(ALL_ROUTINES, the_thread_count_changes_no_bit),
};
ROUTINE_TESTS(GROUP_PLAIN, thread_tests)

#endif
