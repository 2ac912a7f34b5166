#include "session/review/reviewer.h"
#include "short-game.h"
#include "support/scratch.h"

#define WAIT_UNTIL(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration(NULL, TRUE)

typedef struct {
  DamaLibrary *library;
  DamaReviewer *reviewer;
  DamaGameRef *entry;
  DamaRecord *record;
  uint32_t changes;
  uint32_t finished_games;
} Fixture;

static void count_change(Fixture *self) {
  self->changes++;
}

static void note_finished(Fixture *self, guint games) {
  self->finished_games = games;
}

static void renew_reviewer(Fixture *self) {
  g_clear_object(&self->reviewer);
  self->reviewer = dama_reviewer_new(self->library);
  self->changes = 0;
  g_signal_connect_swapped(self->reviewer, "changed", G_CALLBACK(count_change), self);
  g_signal_connect_swapped(self->reviewer, "queue-finished", G_CALLBACK(note_finished), self);
}

static void set_up(Fixture *self, const void *data) {
  self->library = dama_library_new(scratch_path("library.db"));
  self->entry = dama_game_ref_new();
  self->record = short_game();
  dama_library_save(self->library, self->entry, self->record);
  renew_reviewer(self);
}

static void tear_down(Fixture *self, const void *data) {
  g_assert_finalize_object(self->reviewer);
  do
    dama_library_flush(self->library);
  while (g_main_context_iteration(NULL, FALSE));
  g_assert_finalize_object(self->library);
  g_object_unref(self->entry);
  dama_record_free(self->record);
}

/* With a reviewer that is held, and so cannot have judged anything itself. */
static bool is_stored(Fixture *self) {
  g_autoptr(DamaReviewer) other = dama_reviewer_new(self->library);
  dama_reviewer_set_held(other, true);
  dama_reviewer_start(other, self->entry, self->record);
  do
    dama_library_flush(self->library);
  while (g_main_context_iteration(NULL, FALSE));
  return dama_reviewer_get_progress(other) == 1 && !dama_reviewer_is_running(other);
}

static void test_fills_in_and_stores(Fixture *self, const void *data) {
  dama_reviewer_open(self->reviewer, self->entry, self->record);
  do
    dama_library_flush(self->library);
  while (g_main_context_iteration(NULL, FALSE));
  g_assert_null(dama_reviewer_get_review(self->reviewer));

  dama_reviewer_start(self->reviewer, self->entry, self->record);
  WAIT_UNTIL(!dama_reviewer_is_running(self->reviewer));
  g_assert_cmpuint(self->changes, >, 7);
  g_assert_true(is_stored(self));

  renew_reviewer(self);
  dama_reviewer_open(self->reviewer, self->entry, self->record);
  do
    dama_library_flush(self->library);
  while (g_main_context_iteration(NULL, FALSE));
  g_assert_cmpuint(dama_review_done(dama_reviewer_get_review(self->reviewer)), ==, 7);

  dama_node_delete(dama_record_last(self->record));
  g_assert_false(is_stored(self));
}

static void test_interruptions_change_nothing(Fixture *self, const void *data) {
  dama_reviewer_start(self->reviewer, self->entry, self->record);
  WAIT_UNTIL(dama_reviewer_get_progress(self->reviewer) > 0);
  dama_reviewer_cancel(self->reviewer);
  g_assert_false(dama_reviewer_is_running(self->reviewer));
  g_assert_false(is_stored(self));
  const double progress = dama_reviewer_get_progress(self->reviewer);
  g_assert_cmpfloat(progress, >, 0);

  dama_reviewer_start(self->reviewer, self->entry, self->record);
  g_assert_cmpfloat(dama_reviewer_get_progress(self->reviewer), ==, progress);
  dama_reviewer_set_held(self->reviewer, true);
  dama_reviewer_close(self->reviewer);
  g_assert_null(dama_reviewer_get_review(self->reviewer));
  dama_reviewer_set_held(self->reviewer, false);
  dama_reviewer_open(self->reviewer, self->entry, self->record);
  WAIT_UNTIL(!dama_reviewer_is_running(self->reviewer));

  g_autoptr(DamaReview) undisturbed = dama_review_new(self->record);
  dama_review_run(undisturbed, 2, 1);
  g_autofree char *expected = dama_review_serialize(undisturbed);
  g_autofree char *text = dama_review_serialize(dama_reviewer_get_review(self->reviewer));
  g_assert_cmpstr(text, ==, expected);
}

static void test_queue(Fixture *self, const void *data) {
  uint32_t done;
  uint32_t total;
  dama_reviewer_enqueue(self->reviewer, self->entry);
  dama_reviewer_cancel_queue(self->reviewer);
  g_assert_false(is_stored(self));

  g_autoptr(DamaGameRef) missing = dama_library_game_ref(self->library, 999);
  dama_reviewer_enqueue(self->reviewer, missing);
  dama_reviewer_enqueue(self->reviewer, self->entry);
  dama_reviewer_get_queue_progress(self->reviewer, &done, &total);
  g_assert_cmpuint(total, ==, 2);
  WAIT_UNTIL(self->finished_games > 0);
  g_assert_cmpuint(self->finished_games, ==, 2);
  dama_reviewer_get_queue_progress(self->reviewer, &done, &total);
  g_assert_cmpuint(total, ==, 0);
  g_assert_true(is_stored(self));
}

static void note_verdict(GObject *owner, const DamaVerdict *verdict) {
  g_object_set_data(owner, "judgement", GINT_TO_POINTER(verdict->judgement));
}

static void test_try_while_held(Fixture *self, const void *data) {
  g_autoptr(GObject) first = g_object_new(G_TYPE_OBJECT, NULL);
  g_autoptr(GObject) second = g_object_new(G_TYPE_OBJECT, NULL);
  const DamaNode *blunder = dama_record_last(self->record)->parent;
  dama_reviewer_set_held(self->reviewer, true);
  dama_reviewer_start(self->reviewer, NULL, self->record);
  dama_reviewer_try(self->reviewer, blunder->parent, blunder->move, note_verdict, first);
  dama_reviewer_try(self->reviewer, blunder->parent, blunder->move, note_verdict, second);
  WAIT_UNTIL(g_object_get_data(second, "judgement"));
  g_assert_cmpint(GPOINTER_TO_INT(g_object_get_data(second, "judgement")), ==,
                  DAMA_JUDGEMENT_BLUNDER);
  g_assert_null(g_object_get_data(first, "judgement"));
  g_assert_cmpfloat(dama_reviewer_get_progress(self->reviewer), ==, 0);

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
