#include "solve/advice.h"

#include <string.h>

// As the start of a list, which may be empty.
static void name_stronger_preconditioner(const solver_options *o, const baton_precond_info *info,
                                         failure *why)
{
    if (!info) {
        describe_failure(why, "%s--preconditioner auto, ", why->text);
        return;
    }
    const bool is_ic = strcmp(info->kind, "ic") == 0;
    if (o->fixed_shift && is_ic) {
        describe_failure(why, "%s--shift auto, ", why->text);
    } else if (info->fill < INT32_MAX) {
        describe_failure(why, "%sfill=%d, ", why->text, info->fill > 0 ? info->fill + 1 : 1);
    }
    if (is_ic && !o->fixed_shift && info->shift > 0) {
        describe_failure(why, "%skind=ildlt if the matrix is indefinite, ", why->text);
    }
    if (info->matched && strcmp(info->ordering, "rcm") != 0) {
        describe_failure(why, "%sordering=rcm, ", why->text);
    }
    if (strcmp(info->kind, "ilu") == 0 && !info->matched) {
        describe_failure(why, "%smatching=on, ", why->text);
    }
}

void advise(const solver_options *o, const baton_precond_info *info,
            const krylov_progress *progress, failure *why)
{
    const char *method = o->method == METHOD_GMRES ? "a larger --restart" : "--method gmres";
    switch (progress->end) {
    case END_AT_ROUNDING_LEVEL:
        describe_failure(why, "%s, at %.2e, where rounding limits it; try --tolerance %g",
                         why->text, progress->residual, pow(10, ceil(log10(progress->residual))));
        break;
    case END_IN_BREAKDOWN:
        if (o->method == METHOD_GMRES) {
            describe_failure(why,
                             "%s; try a larger --boost or --shift, unless the matrix is singular",
                             why->text);
        } else {
            describe_failure(why, "%s; try --method gmres", why->text);
        }
        break;
    case END_STALLED:
    case END_OF_ITERATIONS:
        describe_failure(why, "%s; the residual is %.2e; try ", why->text, progress->residual);
        name_stronger_preconditioner(o, info, why);
        describe_failure(why, "%s%s%s or a larger --tolerance", why->text, method,
                         progress->end == END_STALLED ? "" : ", more --iterations");
        break;
    default:
        break;
    }
}
