/* The user's own puzzles: checking them, their files, and their sets in the library. */
#include "record/pdn.h"
#include "session/learn/puzzle-maker.h"
#include "session/learn/shelf.h"
#include "support/scratch.h"

#define SHOT "W:We2,e3,e4,a2:Bd5,f5,e6,g6,a7,b7"
#define FIRST "[FEN \"" SHOT "\"] {Give one <b>} 1. e4-e5 e6xe4 2. e3xe5xg5xg7 *\n"
#define SECOND "[FEN \"B:Wa2,b2:Bh7,g7\"] 1... h7-h6 2. a2-a3 *\n"
#define THIRD "[FEN \"W:Wa2,b2:Bh7,g7\"] 1. a2-a3 *\n"

static DamaRecord *game(const char *fen, const char *moves) {
  g_autofree char *pdn = g_strdup_printf("[FEN \"%s\"] [Rules \"casual\"] %s *", fen, moves);
  DamaRecord *record = dama_pdn_parse(pdn, NULL);
  g_assert_nonnull(record);
  return record;
}

static void assert_moves(const DamaPuzzle *puzzle, const char *expected) {
  g_autoptr(GString) line = g_string_new(NULL);
  char text[DAMA_MOVE_TEXT_SIZE];
  for (uint32_t ply = 0; ply < puzzle->length; ply++)
    g_string_append_printf(line, ply ? " %s" : "%s", dama_puzzle_format_move(puzzle, ply, text));
  g_assert_cmpstr(line->str, ==, expected);
}

static void test_findings(void) {
  static const struct {
    const char *fen, *moves;
    DamaFinding finding;
    const char *said;
  } cases[] = {
      {SHOT, "", DAMA_FINDING_ONE_MOVE, "only e4-e5 solves"},
      {SHOT, "1. a2-a3", DAMA_FINDING_FLAWED, "a2-a3 is not the right move: e4-e5"},
      {"W:Wb2,b3,b4,g2,g3,g4:Ba5,c5,b6,d6,h5,f5,g6,e6", "1. g4-g5", DAMA_FINDING_SEVERAL,
       "g4-g5, b4-b5."},
      {"W:Wa2-h3:Ba6-h7", "", DAMA_FINDING_NONE, "No move stands out"},
      {"W:Wa2,d4:Bd5,a7,h7", "", DAMA_FINDING_FORCED, "only one legal move"},
  };
  g_autoptr(DamaJudge) judge = dama_judge_new(1);
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(DamaRecord) record = game(cases[i].fen, cases[i].moves);
    const DamaPuzzle given = *cases[i].moves
                                 ? dama_own_puzzle_task(record)
                                 : (DamaPuzzle){.position = dama_record_root(record)->position};
    DamaPuzzleCheck check;
    g_assert_true(dama_puzzle_check(judge, &given, NULL, NULL, NULL, &check));
    g_autofree char *sentence = dama_puzzle_check_sentence(&check);
    g_test_message("%s", sentence);
    g_assert_cmpint(check.finding, ==, cases[i].finding);
    g_assert_nonnull(strstr(sentence, cases[i].said));
  }
}

static const DamaPuzzleCheck *await_check(DamaPuzzleMaker *maker) {
  while (dama_puzzle_maker_is_checking(maker))
    g_main_context_iteration(NULL, TRUE);
  return dama_puzzle_maker_get_check(maker);
}

static void test_maker(void) {
  g_autoptr(DamaRecord) record = game("W:WKa1,Kh1:Bd5", "");
  DamaPuzzleMaker *maker = dama_puzzle_maker_new(dama_record_root(record), true);
  dama_puzzle_maker_stop(maker);
  g_assert_null(await_check(maker));

  dama_board_model_type(dama_puzzle_maker_get_board(maker), "a1-a5");
  dama_board_model_type(dama_puzzle_maker_get_board(maker), "d5-d4");
  g_assert_cmpuint(dama_puzzle_maker_count_given(maker), ==, 2);
  assert_moves(&await_check(maker)->puzzle, "a1-a5");
  g_autoptr(DamaRecord) puzzle = dama_puzzle_maker_dup_record(maker, "A } note");
  g_autofree char *note = dama_own_puzzle_note(puzzle);
  g_assert_cmpstr(note, ==, "A } note");

  dama_puzzle_maker_check(maker, 0);
  g_assert_null(dama_puzzle_maker_get_check(maker));
  g_assert_finalize_object(maker);
}

static DamaPuzzleFile *read_text(const char *name, const char *text, GError **error) {
  g_assert_true(g_file_set_contents(scratch_path(name), text, -1, NULL));
  return dama_puzzle_file_read(scratch_path(name), NULL, NULL, error);
}

static bool refuse(double fraction, void *data) {
  return false;
}

static void test_files(void) {
  g_autoptr(DamaPuzzleFile) file = read_text("Class 5.pdn",
                                             FIRST "[FEN \"" SHOT "\"] 1. e4-e8 *\n"
                                                   "[FEN \"" SHOT "\"] *\n"
                                                   "[FEN \"W:Wa2:Bh7\"] 1. a2-a3 *\n" SECOND,
                                             NULL);
  g_assert_cmpstr(file->name, ==, "Class 5");
  g_assert_cmpuint(file->puzzles->len, ==, 2);
  g_assert_cmpuint(file->refused, ==, 3);
  g_assert_true(g_str_has_prefix(file->problems->pdata[0], "Line 2: "));
  g_assert_cmpstr(file->problems->pdata[1], ==, "Line 3: The puzzle has no solution");
  g_assert_true(g_str_has_prefix(file->problems->pdata[2], "Line 4: "));
  const DamaPuzzle task = dama_own_puzzle_task(file->puzzles->pdata[1]);
  assert_moves(&task, "h7-h6");

  g_autofree char *text = dama_puzzle_file_format("\"Öğrenciler\" ]", file->puzzles);
  g_autoptr(DamaPuzzleFile) again = read_text("other.pdn", text, NULL);
  g_assert_cmpstr(again->name, ==, "\"Öğrenciler\" ]");
  g_autofree char *same = dama_puzzle_file_format(again->name, again->puzzles);
  g_assert_cmpstr(same, ==, text);

  g_autoptr(GError) error = NULL;
  g_assert_null(dama_puzzle_file_read(scratch_path("other.pdn"), refuse, NULL, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

typedef struct {
  DamaLibrary *library;
  DamaShelf *shelf;
} Fixture;

static void reload(Fixture *f) {
  dama_shelf_load(f->shelf);
  do
    dama_library_flush(f->library);
  while (g_main_context_iteration(NULL, FALSE));
}

static void set_up(Fixture *f, const void *unused) {
  f->library = dama_library_new(scratch_path("library.db"));
  f->shelf = dama_shelf_new(f->library);
  reload(f);
  g_assert_true(dama_shelf_is_loaded(f->shelf));
}

static void tear_down(Fixture *f, const void *unused) {
  reload(f);
  g_assert_finalize_object(f->shelf);
  g_object_unref(f->library);
}

/* Each set's name and its puzzles' first moves. */
static void assert_described(const GPtrArray *sets, const char *expected) {
  g_autoptr(GString) text = g_string_new(NULL);
  char move[DAMA_MOVE_TEXT_SIZE];
  for (uint32_t i = 0; i < sets->len; i++) {
    g_string_append(text, ((DamaPuzzleSet *)sets->pdata[i])->name);
    g_autoptr(GPtrArray) puzzles = dama_puzzle_set_read_all(sets->pdata[i]);
    for (uint32_t k = 0; k < puzzles->len; k++) {
      const DamaPuzzle task = dama_own_puzzle_task(puzzles->pdata[k]);
      g_string_append_printf(text, " %s", dama_puzzle_format_move(&task, 0, move));
    }
    g_string_append_c(text, ';');
  }
  g_assert_cmpstr(text->str, ==, expected);
}

/* At once, and once the library has been read again. */
static void assert_sets(Fixture *f, const char *expected) {
  assert_described(dama_shelf_get_all(f->shelf), expected);
  reload(f);
  assert_described(dama_shelf_get_all(f->shelf), expected);
}

static DamaShelved import(Fixture *f, const char *name, const char *text) {
  g_autoptr(DamaPuzzleFile) file = read_text(name, text, NULL);
  DamaShelved shelved;
  g_assert_true(dama_shelf_import(f->shelf, file, &shelved, NULL));
  return shelved;
}

static void test_sets(Fixture *f, const void *unused) {
  dama_shelf_load(f->shelf); /* its answer comes too late to count */
  const int64_t id = import(f, "Çağ.pdn", FIRST SECOND FIRST).set;
  g_assert_cmpuint(import(f, "cag.pdn", SECOND THIRD).known, ==, 1);
  g_autoptr(DamaRecord) other = game(SHOT, "1. a2-a3");
  g_assert_true(dama_shelf_keep(f->shelf, " Mine' \n", other, NULL));
  assert_sets(f, "Çağ e4-e5 h7-h6 a2-a3;Mine' a2-a3;");

  g_assert_false(dama_shelf_rename(f->shelf, id, "MINE'"));
  g_assert_false(dama_shelf_rename(f->shelf, id, " "));
  g_autoptr(DamaPuzzleSet) removed = dama_shelf_remove(f->shelf, id, 1);
  g_assert_true(dama_shelf_rename(f->shelf, id, "Class"));
  assert_sets(f, "Class e4-e5 a2-a3;Mine' a2-a3;");
  dama_shelf_restore(f->shelf, removed);
  g_assert_cmpuint(import(f, "Çağ.pdn", FIRST SECOND THIRD).added, ==, 0);
  g_assert_true(dama_shelf_keep(f->shelf, "class", other, NULL));
  assert_sets(f, "Class a2-a3 h7-h6 a2-a3;Mine' a2-a3;");

  g_autoptr(DamaPuzzleSet) deleted = dama_shelf_delete(f->shelf, id);
  assert_sets(f, "Mine' a2-a3;");
  dama_shelf_restore(f->shelf, deleted);
  dama_puzzle_set_free(
      dama_shelf_remove(f->shelf, dama_shelf_find_named(f->shelf, "mine'")->id, 0));
  assert_sets(f, "Class a2-a3 h7-h6 a2-a3;");

  dama_library_back_up_async(f->library, scratch_path("backup.db"), NULL, NULL, NULL);
  reload(f);
  dama_puzzle_set_free(dama_shelf_delete(f->shelf, id));
  dama_library_restore_async(f->library, scratch_path("backup.db"), NULL, NULL, NULL);
  reload(f);
  assert_sets(f, "Class a2-a3 h7-h6 a2-a3;");
}

static void test_limits(Fixture *f, const void *unused) {
  g_autoptr(GString) many = g_string_new(NULL);
  for (uint32_t i = 0; i < DAMA_MAX_SET_PUZZLES + 5; i++)
    g_string_append_printf(many, "[FEN \"W:Wa2,%c3:B%c6,%c7,K%c8\"] 1. a2-b2 *\n", 'a' + i % 8,
                           'a' + i / 8 % 8, 'a' + i / 64 % 8, 'a' + i / 512);
  g_autoptr(DamaPuzzleFile) file = read_text("Many.pdn", many->str, NULL);
  g_assert_cmpuint(file->refused, ==, 1);
  g_assert_true(g_str_has_prefix(file->problems->pdata[0], "Line 601: "));
  g_assert_cmpuint(import(f, "Many.pdn", many->str).added, ==, DAMA_MAX_SET_PUZZLES);

  g_autoptr(DamaRecord) more = game(SHOT, "1. a2-a3");
  g_autoptr(GError) full = NULL;
  g_assert_false(dama_shelf_keep(f->shelf, "Many", more, &full));
  g_assert_error(full, G_IO_ERROR, G_IO_ERROR_NO_SPACE);
  g_assert_true(dama_shelf_keep(f->shelf, "Many", file->puzzles->pdata[0], NULL));

  g_autofree char *huge = g_strnfill(DAMA_MAX_PUZZLE_FILE_BYTES + 1, ' ');
  g_autoptr(GError) large = NULL;
  g_assert_null(read_text("Huge.pdn", huge, &large));
  g_assert_error(large, DAMA_PDN_ERROR, DAMA_PDN_ERROR_LIMIT);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  g_test_add_func("/own/findings", test_findings);
  g_test_add_func("/own/maker", test_maker);
  g_test_add_func("/own/files", test_files);
  g_test_add("/own/sets", Fixture, NULL, set_up, test_sets, tear_down);
  g_test_add("/own/limits", Fixture, NULL, set_up, test_limits, tear_down);
  return g_test_run();
}
