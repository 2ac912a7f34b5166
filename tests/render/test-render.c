#include "record/pdn.h"
#include "render/animation.h"
#include "render/print.h"
#include "render/wording.h"
#include "support/scratch.h"

#define SHOT                                                                                       \
  "[FEN \"W:We2,e3,e4,a2:Bd5,f5,e6,g6,a7\"] 1. a2-a3 a7-a6 2. e4-e5 e6xe4 3. e3xe5xg5xg7 a6-a5 "   \
  "4. a3-b3 *"

static void test_combination(void) {
  g_autoptr(DamaRecord) record = dama_pdn_parse(SHOT, NULL);
  for (uint32_t ply = 0; ply <= 7; ply++) {
    DamaSpan span;
    const bool found = dama_span_combination(dama_record_node_at(record, ply), &span);
    g_assert_cmpint(found, ==, ply >= 2 && ply <= 5);
    if (found) {
      g_assert_cmpuint(span.start->ply, ==, 2);
      g_assert_cmpuint(span.end->ply, ==, 5);
    }
  }
}

static void test_passages(void) {
  g_autoptr(DamaRecord) record = dama_pdn_parse(
      "{Before} 1. a3-a4 h6-h5 (1... g6-g5 {[%eval 0.1]} 2. b3-b4 (2. c3-c4)) ({Or} 1... f6-f5) "
      "2. b3-b4! $16 {Why} *",
      NULL);
  g_autoptr(GArray) passages = dama_wording_passages(record);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < passages->len; i++) {
    const DamaPassage *passage = &g_array_index(passages, DamaPassage, i);
    g_autofree char *last = passage->last ? dama_wording_move(passage->last, true) : NULL;
    g_string_append_printf(text, "%u%s %s|", passage->depth, passage->opens ? "(" : "",
                           last ? last : passage->remark);
  }
  g_assert_cmpstr(
      text->str, ==,
      "0 Before|0 1... h6-h5|1( 2. b3-b4|2( 2. c3-c4|1( Or|1 1... f6-f5|0 2. b3-b4! ±|0 Why|");
}

static bool first_half_only(double fraction, void *data) {
  return fraction < 0.5;
}

static void assert_cancelled(GError *error, const char *path) {
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *text = NULL;
  g_file_get_contents(path, &text, NULL, NULL);
  g_assert_cmpstr(text, ==, "old");
  g_error_free(error);
}

static void test_cancelling(void) {
  const DamaWatch watch = {first_half_only, NULL};
  const char *path = scratch_path("out");
  g_file_set_contents(path, "old", -1, NULL);
  g_autoptr(DamaRecord) record = dama_pdn_parse(SHOT, NULL);
  g_autoptr(DamaAnimation) animation =
      dama_animation_new(record, (DamaSpan){dama_record_root(record), dama_record_last(record)},
                         DAMA_WHITE, &(DamaLook){dama_themes}, DAMA_CARD_MIN_SIZE, NULL);
  GError *error = NULL;
  g_assert_false(dama_animation_save(animation, path, &watch, &error));
  assert_cancelled(g_steal_pointer(&error), path);

  g_autoptr(DamaPages) pages = dama_pages_new_pdf(path, DAMA_PAPER_A4, &watch, NULL);
  dama_print_game(pages, record, DAMA_WHITE);
  dama_pages_set_progress(pages, 0.5);
  g_assert_false(dama_pages_finish(pages, &error));
  assert_cancelled(error, path);
}

static void test_kept_pages_are_limited(void) {
  g_autoptr(DamaPages) pages = dama_pages_new_kept(DAMA_PAPER_A4, NULL);
  for (uint32_t i = 0; i <= DAMA_MAX_KEPT_PAGES; i++) {
    g_assert_true(dama_pages_go_on(pages));
    dama_pages_break(pages, 1);
    dama_pages_room(pages, 0);
  }
  g_autoptr(GError) error = NULL;
  g_assert_false(dama_pages_finish(pages, &error));
  g_assert_nonnull(strstr(error->message, "500"));
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/render/combination", test_combination);
  g_test_add_func("/render/passages", test_passages);
  g_test_add_func("/render/cancelling", test_cancelling);
  g_test_add_func("/render/kept-pages-are-limited", test_kept_pages_are_limited);
  return g_test_run();
}
