#include "api/magic.h"

#include "base/bignum.h"
#include "base/scoped.h"
#include "board/motion.h"
#include "check/verify.h"
#include "grid/pose.h"
#include "magic/magic.h"

knight_status kn_require_lines(knight_job *job, const knight_board *board, knight_lines lines) {
    KN_TRY(kn_require_choice(job, lines, KNIGHT_LINES_BOTH, "choice of lines"));
    if (lines && !kn_is_grid(board))
        return KN_FAIL(job, KNIGHT_BAD_INPUT, "magic sums cannot be asked of a box or a graph");
    return KNIGHT_OK;
}

/* The question points into this, so it must not move. */
typedef struct posed {
    kn_problem problem;
    kn_symmetry symmetry;
    kn_magic_question question;
} posed;

static void free_posed(posed *all) {
    kn_action_free(&all->question.motions);
    kn_symmetry_free(&all->symmetry);
    kn_problem_free(&all->problem);
}

static knight_status find_motions(knight_job *job, const knight_board *board, posed *all) {
    if (kn_has_direction(&all->problem)) return KNIGHT_OK;
    kn_motion end = all->question.lines == KNIGHT_LINES_BOTH ? KN_MOTIONS : KN_TRANSPOSE;
    for (kn_motion motion = KN_IDENTITY + 1; motion < end; motion++)
        if (kn_keeps_board(board, motion))
            KN_TRY(kn_permute_vertices(job, board, &all->problem.graph, motion,
                                       &all->question.motions.images[motion]));
    return KNIGHT_OK;
}

/* Whatever rules out every tour is the plainer reason, and the arguments rely on there being one.
 */
static knight_status pose(knight_job *job, const knight_board *board, kn_demand demand, posed *all,
                          kn_reason *why) {
    kn_demand any = {.closure = demand.closure, .symmetry = demand.symmetry};
    knight_path *tour = NULL;
    KN_TRY(kn_solve_board(job, board, any, &tour, why));
    knight_path_free(tour);
    KN_TRY(kn_pose(job, board, demand.closure, &all->problem, why));
    KN_TRY(kn_rule_out_magic(job, &all->problem, demand.magic, why));
    all->question = (kn_magic_question){&all->problem, .lines = demand.magic};
    if (kn_symmetry_is_trivial(board, demand.symmetry)) return find_motions(job, board, all);
    all->question.symmetry = &all->symmetry;
    return kn_pose_symmetry(job, board, &all->problem, demand.symmetry, &all->symmetry);
}

static knight_status verify(knight_job *job, const knight_board *board, const posed *all,
                            const uint32_t *order, knight_path **tour) {
    KN_TRY(kn_verify_order(job, board, &all->problem, order, tour));
    return kn_path_if_ok(kn_verify_magic(job, *tour, all->question.lines), tour);
}

knight_status kn_search_magic(knight_job *job, const knight_board *board, kn_demand demand,
                              knight_path **tour, kn_reason *why) {
    KN_SCOPED(free_posed) posed all = {0};
    *tour = NULL;
    KN_TRY(pose(job, board, demand, &all, why));
    KN_SCOPED_BLOCK uint32_t *order = kn_alloc_raw(job, all.problem.graph.count, sizeof *order);
    if (!order) return kn_no_memory();
    knight_status status = kn_find_magic(job, &all.question, demand.seed, order);
    if (status == KNIGHT_IMPOSSIBLE) return kn_refute(why, kn_because(KN_SEARCHED));
    KN_TRY(status);
    return verify(job, board, &all, order, tour);
}

typedef struct lister {
    knight_job *job;
    const knight_board *board;
    const posed *all;
    knight_path_fn *visit;
    void *user;
    knight_status status; /* KNIGHT_IMPOSSIBLE until there is a tour */
} lister;

static bool hand_on(void *user, const uint32_t *order) {
    lister *self = user;
    knight_path *tour = NULL;
    self->status = verify(self->job, self->board, self->all, order, &tour);
    bool goes_on = self->status == KNIGHT_OK && self->visit(self->user, tour);
    knight_path_free(tour);
    return goes_on;
}

knight_status kn_list_magic_tours(knight_job *job, const knight_board *board, kn_demand demand,
                                  knight_path_fn *visit, void *user) {
    KN_SCOPED(free_posed) posed all = {0};
    kn_reason why = kn_because(KN_SEARCHED);
    lister self = {job, board, &all, visit, user, KNIGHT_IMPOSSIBLE};
    knight_status status = pose(job, board, demand, &all, &why);
    if (status == KNIGHT_OK) status = kn_list_magic(job, &all.question, hand_on, &self);
    return kn_report_reason(job, board, demand, status == KNIGHT_OK ? self.status : status, &why);
}

knight_status kn_count_magic_tours(knight_job *job, const knight_board *board,
                                   const knight_count_options *options, char **count) {
    KN_SCOPED(free_posed) posed all = {0};
    kn_demand demand = {options->closure, options->symmetry, .magic = options->magic};
    uint64_t total = 0;
    knight_status status = pose(job, board, demand, &all, NULL);
    all.question.leaves_closing_out = options->closure != KNIGHT_CLOSED;
    if (status == KNIGHT_OK) status = kn_count_magic(job, &all.question, &total);
    if (status != KNIGHT_OK && status != KNIGHT_IMPOSSIBLE) return status;
    return kn_decimal(job, &total, 1, count);
}
