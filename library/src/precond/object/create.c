// Decides what `auto` means for a matrix: its kind, and whether to match its rows.
#include "precond/object/create.h"

#include "precond/object/candidates.h"
#include "precond/object/orderings.h"

#include <inttypes.h>

typedef struct {
    bt_arena arena;
    bt_source source;
    bt_settings settings;
    bt_problem problem;
    int32_t *given_order;
    bool compares_triangles; // for the choice of a kind or an ordering
} creation;

// Also gives the problem its symmetric pattern.
static rocsparse_status judge_matrix(creation *made, bt_value_findings *found)
{
    const bt_queue *queue = made->arena.queue;
    const bt_owned_pattern *whole = &made->source.whole;
    bt_value_work work = {.pattern = *whole, .given = made->source.given, .whole = *whole};
    BT_TRY(BT_TAKE(&made->arena, BT_ARRAY(work.found, 1)));
    BT_TRY(bt_fill_bytes(queue, work.found, 0xff, sizeof *work.found));
    if (made->compares_triangles) {
        BT_TRY(BT_TAKE(&made->arena, BT_ARRAY(work.mirror_origins, whole->entries)));
        BT_TRY(BT_RUN(queue, find_mirror_origin, whole->entries, values, work));
    }
    BT_TRY(BT_RUN(queue, judge_given_value, bt_scalar_count(&work), values, work));
    BT_TRY(bt_copy_to_host(queue, found, work.found, sizeof *found));
    if (found->non_finite_value != BT_NONE_FOUND) {
        return bt_fail(rocsparse_status_invalid_value,
                       "%srow %" PRId64 " has a value that is not finite",
                       work.given.block_dim > 1 ? "block " : "",
                       (int64_t)found->non_finite_value / work.given.block_dim +
                           made->source.input.pattern.base);
    }
    made->problem.symmetric = *whole;
    const bt_recipe padding = {
        .from = bt_view_of(whole), .origins = whole->origins, .mirroring = BT_ZERO_MIRRORS};
    return found->lacks_mirror == BT_NONE_FOUND
               ? rocsparse_status_success
               : bt_assemble(queue, &padding, &made->arena, &made->problem.symmetric);
}

// A zero on a Hermitian diagonal makes the matrix indefinite, and only ILU can move it away.
static void choose_kind(creation *made, const bt_value_findings *found)
{
    const bt_settings *settings = &made->settings;
    bt_problem *problem = &made->problem;
    const bool any_positive = found->positive_pivot != BT_NONE_FOUND;
    const bool any_negative = found->negative_pivot != BT_NONE_FOUND;
    problem->kind = (bt_precond_kind)settings->kind;
    if (settings->kind == BT_KIND_AUTO) {
        const bool hermitian = found->not_hermitian == BT_NONE_FOUND &&
                               found->zero_pivot == BT_NONE_FOUND &&
                               settings->matching != BT_CHOICE_ON;
        const bool takes_ic = !any_negative && settings->boost == 0;
        problem->kind = hermitian ? (takes_ic ? BT_KIND_IC : BT_KIND_ILDLT) : BT_KIND_ILU;
        problem->sign = hermitian && !any_positive ? -1 : 0;
        problem->checks_hermitian = hermitian && (made->source.given.stored == BT_BOTH_HALVES ||
                                                  !made->source.given.conjugates_mirrors);
    }
    if (problem->kind == BT_KIND_IC) {
        problem->sign = settings->mirrors_pivots ? 0 : 1;
    }
}

static rocsparse_status build_as_asked(creation *made, bt_object *object)
{
    return bt_build_in_order(&made->arena, &made->problem, made->given_order, object);
}

static rocsparse_status build_matched(creation *made, bt_object *object)
{
    bt_value_findings found;
    const int dim = made->source.given.block_dim;
    BT_TRY(bt_match_source(&made->arena, &made->source));
    BT_TRY(judge_matrix(made, &found));
    if (made->given_order != NULL && dim > 1) { // the blocks have become scalars
        bt_order_work work = {.given.block_dim = dim, .order = made->given_order};
        BT_TRY(BT_TAKE(&made->arena, BT_ARRAY(work.scalar_order, made->source.whole.rows)));
        BT_TRY(BT_RUN(made->arena.queue, spread_order, made->source.whole.rows, order, work));
        made->given_order = work.scalar_order;
    }
    made->problem.kind = BT_KIND_ILU;
    made->problem.sign = 0;
    made->problem.checks_hermitian = false;
    made->problem.raises_shift = made->settings.shift == BT_AUTO_SHIFT;
    return build_as_asked(made, object);
}

// Past a zero pivot in ILU, matching comes before a shift, since it leaves the matrix as it is.
static rocsparse_status build_with_remedies(creation *made, const bt_value_findings *found,
                                            bt_object *object)
{
    const bt_settings *settings = &made->settings;
    const bool shifts = settings->shift == BT_AUTO_SHIFT;
    const bool is_ilu = made->problem.kind == BT_KIND_ILU;
    const bool may_match = settings->matching == BT_CHOICE_AUTO && settings->boost == 0 &&
                           (is_ilu || (settings->kind == BT_KIND_AUTO && shifts));
    const bool lacks_diagonal =
        found->zero_pivot != BT_NONE_FOUND && made->source.given.block_dim == 1;
    if (settings->matching == BT_CHOICE_ON || (may_match && lacks_diagonal)) {
        return build_matched(made, object);
    }
    made->problem.raises_shift = shifts;
    const rocsparse_status status = build_as_asked(made, object);
    const bool needed_shift = status == rocsparse_status_success && is_ilu && shifts &&
                              object->factors.arrays[0].work.shift > 0;
    if (!may_match || (status != rocsparse_status_zero_pivot && !needed_shift)) {
        return status;
    }
    return build_matched(made, object);
}

static rocsparse_status create(creation *made, const bt_input *input, const void *permutation,
                               bt_object *object)
{
    bt_arena *arena = &made->arena;
    bt_settings *settings = &made->settings;
    bt_source *source = &made->source;
    BT_TRY(bt_source_open(arena, input, source));
    BT_TRY(bt_read_permutation(arena, input, "permutation", permutation, input->pattern.rows, arena,
                               &made->given_order));
    // Like other libraries' IC, the Hermitian kinds read one triangle of a whole matrix.
    bt_given_values *given = &source->input.given;
    const bool is_hermitian_kind = settings->kind == BT_KIND_IC || settings->kind == BT_KIND_ILDLT;
    if (is_hermitian_kind && given->stored == BT_BOTH_HALVES) {
        given->stored = BT_LOWER_HALF;
        given->conjugates_mirrors = true;
    }
    const bool may_reorder = bt_may_reorder(arena->queue, settings, source->input.pattern.entries);
    made->compares_triangles =
        settings->kind == BT_KIND_AUTO || (may_reorder && !is_hermitian_kind);
    bt_recipe recipe = bt_source_recipe(source, false);
    if (is_hermitian_kind && !may_reorder) {
        recipe.kept = BT_LOWER_HALF;
        recipe.mirroring = given->stored == BT_LOWER_HALF ? BT_NO_MIRRORS : recipe.mirroring;
    }
    BT_TRY(bt_assemble(arena->queue, &recipe, arena, &source->whole));

    bt_value_findings found;
    made->problem = (bt_problem){.source = source, .settings = settings};
    BT_TRY(judge_matrix(made, &found));
    choose_kind(made, &found);
    BT_TRY(build_with_remedies(made, &found, object));
    return bt_object_solve(arena->queue, object, BT_BOTH_PARTS, BT_AS_IS, (bt_vectors){0});
}

rocsparse_status bt_object_create(const bt_queue *queue, const bt_input *input,
                                  const void *permutation, const bt_settings *settings,
                                  bt_object *object)
{
    creation made = {.settings = *settings};
    if (permutation != NULL) {
        made.settings.ordering = BT_ORDER_GIVEN;
    }
    if (settings->ordering == BT_ORDER_CYCLIC && settings->cycle == 0) {
        made.settings.cycle = BT_USUAL_CYCLE;
    }
    BT_TRY(bt_arena_open(queue, &made.arena));
    return bt_arena_close(&made.arena, create(&made, input, permutation, object));
}
