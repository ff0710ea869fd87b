#include "runtime/options.h"

#include <rocsparse/rocsparse-config.h>

#include <stdlib.h>
#include <string.h>

// The place of the variable's value among `names`, which are parted by ", ". Unset, it is 0.
static rocsparse_status read_choice(const char *variable, const char *names, int *choice)
{
    const char *setting = getenv(variable);
    *choice = 0;
    if (setting == NULL || setting[0] == '\0') {
        return rocsparse_status_success;
    }
    for (const char *name = names; *name != '\0'; ++*choice) {
        const size_t length = strcspn(name, ",");
        if (strlen(setting) == length && strncmp(setting, name, length) == 0) {
            return rocsparse_status_success;
        }
        name += length + strspn(name + length, ", ");
    }
    return bt_fail(rocsparse_status_invalid_value, "%s is '%s', not one of %s", variable, setting,
                   names);
}

rocsparse_status bt_read_options(const char *architecture, bt_options *options)
{
    static const bt_handoff handoffs[] = {BT_HANDOFF_VALUE, BT_HANDOFF_VALUE, BT_HANDOFF_FLAG,
                                          BT_HANDOFF_FENCE};
    int handoff = 0;
    int plan = 0;
    int cluster = 0;
    BT_TRY(read_choice("BATON_HANDOFF", "auto, value, flag, fence", &handoff));
    BT_TRY(read_choice("BATON_PLAN", "auto, slices, bands, tiles", &plan));
    BT_TRY(read_choice("BATON_CLUSTER", "auto, off, on", &cluster));
    *options = (bt_options){.handoff = handoffs[handoff],
                            .plan = (bt_plan_choice)plan,
                            .cluster = (bt_cluster_choice)cluster};
    return bt_costs_find(architecture, &options->costs);
}

rocsparse_status bt_read_thread_option(bt_options *options)
{
    int threads = 0;
#ifdef BATON_BACKEND_CPU
    BT_TRY(read_choice("BATON_CPU_SCHEDULE", "auto, serial, threads", &threads));
#endif
    options->threads = (bt_thread_choice)threads;
    return rocsparse_status_success;
}
