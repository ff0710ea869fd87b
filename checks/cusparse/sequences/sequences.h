// Call sequences, each drawn from the bench's random numbers. differential.py says how many of
// their calls the overlay must serve.
#pragma once

#define SEQUENCES(ITEM)                                                                            \
    ITEM(generic_good)                                                                             \
    ITEM(generic_bad)                                                                              \
    ITEM(generic_singular)                                                                         \
    ITEM(classic_good)                                                                             \
    ITEM(classic_bad)                                                                              \
    ITEM(classic_singular)                                                                         \
    ITEM(classic_boosted)                                                                          \
    ITEM(petsc)                                                                                    \
    ITEM(hypre)                                                                                    \
    ITEM(opm)                                                                                      \
    ITEM(ginkgo)                                                                                   \
    ITEM(analysis_for_each_solve)                                                                  \
    ITEM(more_patterns_than_the_cache_holds)                                                       \
    ITEM(plan_passes_to_another_stream)                                                            \
    ITEM(threads_share_a_handle)                                                                   \
    ITEM(graph_outlives_descriptor)                                                                \
    ITEM(graph_outlives_analysis)                                                                  \
    ITEM(factorization_in_graphs)                                                                  \
    ITEM(descriptor_ends_during_a_capture)                                                         \
    ITEM(descriptor_outlives_handle)

#define DECLARE(name) void name(void);
SEQUENCES(DECLARE)
