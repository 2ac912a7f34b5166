/* The PDN 3.0 standard's own syntax tests, read in place from $DAMA_SHARED/pdn-suite. */
#include "record/pdn/meaning.h"
#include "record/pdn/syntax.h"

/* Each game in these files has exactly one such tag. */
static uint32_t count_results(const char *path) {
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  uint32_t count = 0;
  for (const char *p = text; (p = strstr(p, "[Result ")); p++)
    count++;
  return count;
}

static void check_file(const char *path) {
  g_autoptr(DamaSource) source = dama_source_open(path, NULL, NULL);
  g_autoptr(DamaSyntax) syntax = dama_syntax_new(source, false);
  DamaFault fault = {NULL};
  uint32_t games = 0;
  for (const DamaPdnGame *game; (game = dama_syntax_next(syntax, &fault)); games++) {
    if (fault.error)
      g_error("%s:%u: %s", path, fault.line, fault.error->message);
    g_autoptr(DamaRecord) record = dama_pdn_interpret(game, &fault);
    /* A game with no moves may say nothing of its kind. */
    if (game->tokens->len > 0 && (record || !strstr(fault.error->message, "draughts")))
      g_error("%s:%u: not refused by name: %s", path, game->line,
              record ? "accepted" : fault.error->message);
    g_clear_error(&fault.error);
  }
  g_test_message("%s: %u games", path, games);
  const uint32_t results = count_results(path);
  g_assert_cmpuint(games, >, 0);
  if (results > 0)
    g_assert_cmpuint(games, ==, results);
}

static void test_succeed(void) {
  const char *shared = g_getenv("DAMA_SHARED");
  if (!shared) {
    g_test_skip("DAMA_SHARED is not set");
    return;
  }
  g_autofree char *folder = g_build_filename(shared, "pdn-suite", "succeed", NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  g_assert_nonnull(dir);
  uint32_t files = 0;
  for (const char *name; (name = g_dir_read_name(dir)); files++) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    check_file(path);
  }
  g_assert_cmpuint(files, >, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/pdn-suite/succeed", test_succeed);
  return g_test_run();
}
