#include "session/review/reviewer.h"
#include "short-game.h"
#include "support/scratch.h"

#define WAIT_UNTIL(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration(NULL, TRUE)

typedef struct {
  DamaLibrary *library;
  DamaReviewer *reviewer;
  DamaGameRef *ref;
  DamaRecord *record;
  uint32_t finished_games;
} Fixture;

static void settle(Fixture *self) {
  do
    dama_library_flush(self->library);
  while (g_main_context_iteration(NULL, FALSE));
}

static DamaReviewTask *open_review(Fixture *self, DamaReviewer *reviewer) {
  return dama_reviewer_open(reviewer, self->ref, self->record);
}

static void note_finished(Fixture *self, guint games) {
  self->finished_games = games;
}

static void renew_reviewer(Fixture *self) {
  g_clear_object(&self->reviewer);
  self->reviewer = dama_reviewer_new(self->library);
  g_signal_connect_swapped(self->reviewer, "queue-finished", G_CALLBACK(note_finished), self);
}

static void set_up(Fixture *self, const void *data) {
  self->library = dama_library_new(scratch_path("library.db"));
  self->ref = dama_game_ref_new();
  self->record = short_game();
  dama_library_save(self->library, self->ref, self->record);
  renew_reviewer(self);
}

static void tear_down(Fixture *self, const void *data) {
  g_assert_finalize_object(self->reviewer);
  settle(self);
  g_assert_finalize_object(self->library);
  g_object_unref(self->ref);
  dama_record_free(self->record);
}

/* With a reviewer that is held, and so cannot have judged anything itself. */
static bool is_stored(Fixture *self) {
  g_autoptr(DamaReviewer) other = dama_reviewer_new(self->library);
  dama_reviewer_set_held(other, true);
  g_autoptr(DamaReviewTask) task = open_review(self, other);
  dama_reviewer_start(other, task, 1);
  settle(self);
  return dama_review_task_get_progress(task) == 1 && !dama_review_task_is_running(task);
}

static void test_fills_in_and_stores(Fixture *self, const void *data) {
  g_autoptr(DamaReviewTask) task = open_review(self, self->reviewer);
  settle(self);
  g_assert_null(dama_review_task_get_review(task));

  dama_reviewer_start(self->reviewer, task, 1);
  WAIT_UNTIL(!dama_review_task_is_running(task));
  g_assert_true(is_stored(self));

  renew_reviewer(self);
  g_autoptr(DamaReviewTask) again = open_review(self, self->reviewer);
  settle(self);
  g_assert_true(dama_review_is_finished(dama_review_task_get_review(again)));

  dama_node_delete(dama_record_last(self->record));
  g_assert_false(is_stored(self));
}

static void test_interruptions_change_nothing(Fixture *self, const void *data) {
  g_autoptr(DamaReviewTask) task = open_review(self, self->reviewer);
  dama_reviewer_start(self->reviewer, task, 1);
  WAIT_UNTIL(dama_review_task_get_progress(task) > 0);
  dama_reviewer_cancel(self->reviewer, task);
  g_assert_false(dama_review_task_is_running(task));
  g_assert_false(is_stored(self));
  const double progress = dama_review_task_get_progress(task);
  g_assert_cmpfloat(progress, >, 0);

  dama_reviewer_start(self->reviewer, task, 1);
  g_assert_cmpfloat(dama_review_task_get_progress(task), ==, progress);
  dama_reviewer_set_held(self->reviewer, true);
  dama_reviewer_set_held(self->reviewer, false);
  g_autoptr(DamaReviewTask) again = open_review(self, self->reviewer);
  g_assert_true(again == task);
  WAIT_UNTIL(!dama_review_task_is_running(task));

  g_autoptr(DamaReview) undisturbed = dama_review_new(self->record);
  dama_review_run(undisturbed, 2);
  g_autofree char *expected = dama_review_serialize(undisturbed);
  g_autofree char *text = dama_review_serialize(dama_review_task_get_review(task));
  g_assert_cmpstr(text, ==, expected);
}

static void test_queue(Fixture *self, const void *data) {
  uint32_t done;
  uint32_t total;
  dama_reviewer_enqueue(self->reviewer, self->ref);
  dama_reviewer_cancel_queue(self->reviewer);
  g_assert_false(is_stored(self));

  g_autoptr(DamaGameRef) missing = dama_library_game_ref(self->library, 999);
  dama_reviewer_enqueue(self->reviewer, missing);
  dama_reviewer_enqueue(self->reviewer, self->ref);
  dama_reviewer_get_queue_progress(self->reviewer, &done, &total);
  g_assert_cmpuint(total, ==, 2);
  WAIT_UNTIL(self->finished_games > 0);
  g_assert_cmpuint(self->finished_games, ==, 2);
  dama_reviewer_get_queue_progress(self->reviewer, &done, &total);
  g_assert_cmpuint(total, ==, 0);
  g_assert_true(is_stored(self));
}

static void note_verdict(GObject *source, GAsyncResult *result, void *judgement) {
  g_autofree DamaVerdict *verdict = dama_reviewer_judge_finish(result);
  *(DamaJudgement *)judgement = verdict ? verdict->judgement : DAMA_JUDGEMENTS;
}

static void test_try_while_held(Fixture *self, const void *data) {
  const DamaNode *blunder = dama_record_last(self->record)->parent;
  g_autoptr(GArray) history = dama_node_history(blunder->parent);
  g_autoptr(DamaReviewTask) task = open_review(self, self->reviewer);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  DamaJudgement first = DAMA_JUDGEMENT_PENDING;
  DamaJudgement second = DAMA_JUDGEMENT_PENDING;
  dama_reviewer_set_held(self->reviewer, true);
  dama_reviewer_start(self->reviewer, task, 1);
  dama_reviewer_judge_async(self->reviewer, history, blunder->move, NULL, 0, cancellable,
                            note_verdict, &first);
  dama_reviewer_judge_async(self->reviewer, history, blunder->move, NULL, 0, NULL, note_verdict,
                            &second);
  g_cancellable_cancel(cancellable);
  WAIT_UNTIL(first && second);
  g_assert_cmpint(first, ==, DAMA_JUDGEMENTS);
  g_assert_cmpint(second, ==, DAMA_JUDGEMENT_BLUNDER);
  g_assert_cmpfloat(dama_review_task_get_progress(task), ==, 0);

  /* It is then freed in mid-search. */
  dama_reviewer_set_held(self->reviewer, false);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add("/reviewer/fills-in-and-stores", Fixture, NULL, set_up, test_fills_in_and_stores,
             tear_down);
  g_test_add("/reviewer/interruptions-change-nothing", Fixture, NULL, set_up,
             test_interruptions_change_nothing, tear_down);
  g_test_add("/reviewer/queue", Fixture, NULL, set_up, test_queue, tear_down);
  g_test_add("/reviewer/try-while-held", Fixture, NULL, set_up, test_try_while_held, tear_down);
  return g_test_run();
}
