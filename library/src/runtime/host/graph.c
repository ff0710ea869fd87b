#include "runtime/host/internal.h"

#include <stdlib.h>
#include <string.h>

struct hipGraphNode {
    hipGraphNode_t next;
    bt_operation *operation;
    size_t bytes;
    max_align_t arguments[];
};

struct ihipGraph {
    hipGraphNode_t first;
    hipGraphNode_t last;
};

// A copy of the graph, which may be destroyed first.
struct hipGraphExec {
    struct ihipGraph graph;
};

hipError_t bt_host_graph_create(hipGraph_t *graph)
{
    *graph = calloc(1, sizeof **graph);
    return bt_host_result(*graph != NULL ? hipSuccess : hipErrorOutOfMemory);
}

hipError_t bt_host_graph_append(hipGraph_t graph, bt_operation *operation, const void *arguments,
                                size_t bytes)
{
    hipGraphNode_t node = malloc(sizeof *node + bytes);
    if (node == NULL) {
        return bt_host_result(hipErrorOutOfMemory);
    }
    *node = (struct hipGraphNode){.operation = operation, .bytes = bytes};
    memcpy(node->arguments, arguments, bytes);
    *(graph->last != NULL ? &graph->last->next : &graph->first) = node;
    graph->last = node;
    return hipSuccess;
}

hipError_t hipGraphDestroy(hipGraph_t graph)
{
    if (graph == NULL) {
        return bt_host_result(hipErrorInvalidValue);
    }
    while (graph->first != NULL) {
        hipGraphNode_t node = graph->first;
        graph->first = node->next;
        free(node);
    }
    free(graph);
    return hipSuccess;
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable)
{
    return hipGraphDestroy((hipGraph_t)executable);
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph,
                                        unsigned long long flags)
{
    (void)flags; // they concern memory nodes and uploads, and there are neither
    if (executable == NULL || graph == NULL) {
        return bt_host_result(hipErrorInvalidValue);
    }
    *executable = NULL;
    hipGraphExec_t copy = calloc(1, sizeof *copy);
    if (copy == NULL) {
        return bt_host_result(hipErrorOutOfMemory);
    }
    for (hipGraphNode_t node = graph->first; node != NULL; node = node->next) {
        const hipError_t error =
            bt_host_graph_append(&copy->graph, node->operation, node->arguments, node->bytes);
        if (error != hipSuccess) {
            (void)hipGraphExecDestroy(copy);
            return error;
        }
    }
    *executable = copy;
    return hipSuccess;
}

hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph,
                               hipGraphNode_t *failed_node, char *log, size_t log_bytes)
{
    if (failed_node != NULL) {
        *failed_node = NULL;
    }
    if (log != NULL && log_bytes > 0) {
        log[0] = '\0';
    }
    return hipGraphInstantiateWithFlags(executable, graph, 0);
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream)
{
    if (executable == NULL) {
        return bt_host_result(hipErrorInvalidValue);
    }
    hipError_t error = hipSuccess;
    for (hipGraphNode_t node = executable->graph.first; node != NULL && error == hipSuccess;
         node = node->next) {
        error = bt_host_submit(stream, node->operation, node->arguments, node->bytes);
    }
    return error;
}
