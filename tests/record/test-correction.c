#include "record/correction.h"
#include "samples.h"

typedef struct {
  DamaRecord *record;
  DamaHistory *history;
} Game;

static void ignore_removal(const DamaNode *node, void *data) {}

static Game game_of(DamaRecord *record) {
  g_assert_nonnull(record);
  return (Game){record, dama_history_new(ignore_removal, NULL)};
}

static void game_clear(Game *self) {
  dama_history_free(self->history);
  dama_record_free(self->record);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Game, game_clear)

/* The first bad game of a text. */
static DamaRecord *salvage(const char *text) {
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
  g_autoptr(DamaPdnReader) reader = dama_pdn_reader_new(bytes, NULL, NULL);
  for (DamaRecord *record; dama_pdn_reader_next(reader, &record, NULL); dama_record_free(record))
    if (!record)
      return dama_pdn_reader_salvage(reader);
  g_assert_not_reached();
}

static void assert_game(const Game *game, const char *moves, const char *rest) {
  g_autofree char *text = dama_pdn_format(game->record);
  g_assert_cmpstr(g_strdelimit(g_strchomp(strstr(text, "\n\n") + 2), "\n", ' '), ==, moves);
  g_assert_cmpstr(dama_record_rest(game->record), ==, rest);
}

static void assert_cause(const Game *game, const char *cause) {
  g_auto(DamaObstacle) obstacle =
      dama_obstacle_find(dama_record_last(game->record), dama_record_rest(game->record));
  g_assert_cmpstr(obstacle.cause, ==, cause);
}

/* After so many plies. `text` is the move, where there is one. */
static void correct(Game *game, uint32_t ply, DamaCorrectionKind kind, const char *text) {
  DamaNode *node = dama_record_node_at(game->record, ply);
  DamaCorrection correction = {kind, .text = text};
  if (kind == DAMA_CORRECT_REPLACE || kind == DAMA_CORRECT_INSERT)
    g_assert_cmpuint(dama_move_find(&node->position, text, &correction.move), ==, 1);
  dama_record_correct(game->record, game->history, node, &correction);
}

/* As a move on the board does. */
static void mend(Game *game, const char *text) {
  DamaMove move;
  g_assert_cmpuint(dama_move_find(&dama_record_last(game->record)->position, text, &move), ==, 1);
  correct(game, UINT32_MAX, dama_rest_guess(game->record, move), text);
}

static void test_later_moves_stay(void) {
  g_auto(Game) game = game_of(read_first(
      "1. a3-a4! {edge} (1. c3-c4) h6-h5 {[%clk 0:04:00] [%cal Ga2a3]} 2. d3-d4 $14 (2. e3-e4) 1-0",
      NULL));
  correct(&game, 0, DAMA_CORRECT_REPLACE, "b3-b4");
  assert_game(&game,
              "1. b3-b4! {edge} (1. c3-c4) 1... h6-h5 {[%clk 0:04:00] [%cal Ga2a3]} 2. d3-d4 $14 "
              "(2. e3-e4) 1-0",
              NULL);
}

static void test_rest_waits(void) {
  static const char whole[] = "1. a3-a4 h6-h5 2. a4-b4! {across} (2. a4-a5) 2... g6-g5 1-0";
  g_auto(Game) game = game_of(read_first(whole, NULL));
  correct(&game, 0, DAMA_CORRECT_REPLACE, "c3-c4");
  assert_game(&game, "1. c3-c4 h6-h5 1-0", "2. a4-b4! {across} (2. a4-a5) 2... g6-g5");
  assert_cause(&game, "Illegal move 2. a4-b4: the side to move has no piece on a4");

  g_autofree char *exported = dama_pdn_format(game.record);
  g_auto(Game) imported = game_of(read_first(exported, NULL));
  correct(&imported, 0, DAMA_CORRECT_REPLACE, "a3-a4");
  assert_game(&imported, whole, NULL);
}

static void test_variations_wait(void) {
  static const char whole[] = "1. a3-a4 h6-h5 2. d3-d4 {main} (2. a4-a5 {[%clk 0:01:00] a&#125;b}) "
                              "{first} (2. e3-e4 g6-g5 3. a4-b4) {second} 2... g6-g5 *";
  g_auto(Game) game = game_of(read_first(whole, NULL));
  correct(&game, 0, DAMA_CORRECT_REPLACE, "c3-c4");
  const DamaNode *second = dama_record_node_at(game.record, 3);
  g_assert_cmpstr(second->comment, ==, "main ⟦(2. a4-a5 {[%clk 0:01:00] a&#125;b})⟧ first");
  g_assert_cmpstr(second->sibling->afterword, ==, "⟦3. a4-b4⟧ second");
  g_assert_cmpuint(dama_record_last(game.record)->ply, ==, 4);
  correct(&game, 0, DAMA_CORRECT_REPLACE, "a3-a4");
  assert_game(&game, whole, NULL);
}

static void test_pairs(void) {
  g_auto(Game) game = game_of(read_first("1. a3-a4 h6-h5 2. c3-c4 {kept} (2. d3-d4) f6-f5", NULL));
  correct(&game, 2, DAMA_CORRECT_INSERT, "b3-b4");
  assert_cause(&game, "c3-c4 is a move of White’s, but it is Black’s turn");
  mend(&game, "g6-g5");
  assert_game(&game, "1. a3-a4 h6-h5 2. b3-b4 g6-g5 3. c3-c4 {kept} (3. d3-d4) 3... f6-f5 *", NULL);

  correct(&game, 4, DAMA_CORRECT_REMOVE, NULL);
  assert_cause(&game, "f6-f5 is a move of Black’s, but it is White’s turn");
  mend(&game, "e3-e4");
  assert_game(&game, "1. a3-a4 h6-h5 2. b3-b4 g6-g5 {kept} 3. e3-e4 f6-f5 {⟦(3. d3-d4)⟧} *", NULL);
  dama_history_undo(game.history);
  dama_history_undo(game.history);

  correct(&game, 2, DAMA_CORRECT_REMOVE, NULL);
  correct(&game, 2, DAMA_CORRECT_REMOVE, NULL);
  assert_game(&game, "1. a3-a4 h6-h5 2. c3-c4 {kept} (2. d3-d4) 2... f6-f5 *", NULL);
}

static void test_entering(void) {
  const DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
  g_auto(Game) game = game_of(dama_record_new(&start));
  correct(&game, 0, DAMA_CORRECT_ENTER, "1 E3E4 e6 e5?");
  assert_game(&game, "1. e3-e4 e6-e5? 2. e4xe6xe8 *", NULL);
  dama_history_undo(game.history);
  correct(&game, 0, DAMA_CORRECT_ENTER, "1. e3e4, e6e5; 2... a6a5 (1-0)");
  assert_game(&game, "1. e3-e4 e6-e5 2. e4xe6xe8 a6-a5 1-0", NULL);
  dama_history_undo(game.history);
  correct(&game, 0, DAMA_CORRECT_ENTER, "a3a4 h6h5 0-1");
  assert_game(&game, "1. a3-a4 h6-h5 0-1", NULL);
  dama_history_undo(game.history);
  assert_game(&game, "*", NULL);
  g_assert_cmpuint(dama_typed_reach(dama_record_root(game.record), "a3a4 oops"), ==, 5);
}

static void test_rules(void) {
  g_auto(Game) game = game_of(
      read_first("[Rules \"casual\"] [FEN \"W:Wa2,d6:Bh5,d7,b8\"] 1. d6xd8xa8 h5-h4", NULL));
  dama_record_correct(game.record, game.history, dama_record_root(game.record),
                      &(DamaCorrection){DAMA_CORRECT_RULES, .rules = DAMA_RULES_TOURNAMENT});
  assert_game(&game, "*", "1. d6xd8xa8 h5-h4");
  dama_history_undo(game.history);
  g_assert_cmpint(dama_record_root(game.record)->position.rules, ==, DAMA_RULES_CASUAL);
  assert_game(&game, "1. d6xd8xa8 h5-h4 *", NULL);
}

static void test_undo_spares_a_later_result(void) {
  g_auto(Game) game = game_of(read_first("[DamaWhiteAccuracy \"90\"] 1. a3-a4 h6-h5 *", NULL));
  correct(&game, 0, DAMA_CORRECT_REPLACE, "b3-b4");
  g_assert_null(dama_record_tag(game.record, DAMA_TAG_WHITE_ACCURACY));
  dama_record_set_result(game.record, DAMA_RESULT_DRAW);
  dama_history_undo(game.history);
  assert_game(&game, "1. a3-a4 h6-h5 1/2-1/2", NULL);
  g_assert_cmpstr(dama_record_tag(game.record, DAMA_TAG_WHITE_ACCURACY), ==, "90");
}

/* Each is mended by the moves of `played`, where "-" removes the first of the rest. */
static const struct {
  const char *text, *rest, *cause, *played, *mended;
} bad_games[] = {
    {"[White \"Ali\"]\n1. a3-a4 h6-h5 2. b3-b5 {far} g6-g5 3. c3-c4 1-0",
     "2. b3-b5 {far} g6-g5 3. c3-c4", "Illegal move 2. b3-b5: the piece cannot go there", "b3-b4",
     "1. a3-a4 h6-h5 2. b3-b4 {far} 2... g6-g5 3. c3-c4 1-0"},
    {"1. a3-a4 h6-h5 2. b3-b9 g6-g5 {on}\n3. c3-c4 Beyaz kazandı\n1-0",
     "2. b3-b9 g6-g5 {on}\n3. c3-c4 Beyaz kazandı\n1-0", "“b3-b9” is not a move", "b3-b4",
     "1. a3-a4 h6-h5 2. b3-b4 g6-g5 {on} 3. c3-c4 {Beyaz kazandı} 1-0"},
    {"1. a3-a4 h6-h5 3. c3-c4 f6-f5", "2. -- -- 3. c3-c4 f6-f5",
     "A move of White’s is missing here", "b3-b4 g6-g5",
     "1. a3-a4 h6-h5 2. b3-b4 g6-g5 3. c3-c4 f6-f5 *"},
    {"1. a3-a4 2. c3-c4 f6-f5", "2. c3-c4 f6-f5",
     "c3-c4 is a move of White’s, but it is Black’s turn", "h6-h5",
     "1. a3-a4 h6-h5 2. c3-c4 f6-f5 *"},
    {"1. a3-a4 h6-h5 2. a3-a4 h6-h5 3. c3-c4", "2. a3-a4 h6-h5 3. c3-c4",
     "Illegal move 2. a3-a4: the side to move has no piece on a3", "- -",
     "1. a3-a4 h6-h5 2. c3-c4 *"},
    {"a3-a4 h6-h5 h6-h5 c3-c4", "h6-h5 c3-c4",
     "Illegal move 2. h6-h5: the side to move has no piece on h6", "-",
     "1. a3-a4 h6-h5 2. c3-c4 *"},
    {"1. a3-a4 h6-h5 2. b3-b5", "2. b3-b5", "Illegal move 2. b3-b5: the piece cannot go there",
     "b3-b4", "1. a3-a4 h6-h5 2. b3-b4 *"},
    {"1. a3-a4 h6-h5   3. c3-c4 f6-f5\n2. b3-b4 g6-g4   4. d3-d4", "g6-g4 3. c3-c4 f6-f5 4. d3-d4",
     "Illegal move 2... g6-g4: the piece cannot go there", "g6-g5",
     "1. a3-a4 h6-h5 2. b3-b4 g6-g5 3. c3-c4 f6-f5 4. d3-d4 *"},
    {"1. a3-a5 h6-h4 2. c3-c4", "1. a3-a5 h6-h4 2. c3-c4",
     "Illegal move 1. a3-a5: the piece cannot go there", "a3-a4 h6-h5",
     "1. a3-a4 h6-h5 2. c3-c4 *"},
    {"1. a3-a4 *\n\n1. b3-b4 {open h6-h5", "{open h6-h5", "A comment is not closed with “}”", "- -",
     "1. b3-b4 h6-h5 *"},
};

static void test_bad_games(void) {
  for (size_t i = 0; i < G_N_ELEMENTS(bad_games); i++) {
    g_auto(Game) game = game_of(salvage(bad_games[i].text));
    g_assert_cmpstr(dama_record_rest(game.record), ==, bad_games[i].rest);
    assert_cause(&game, bad_games[i].cause);
    g_auto(GStrv) played = g_strsplit(bad_games[i].played, " ", -1);
    for (char **move = played; *move; move++)
      if (g_str_equal(*move, "-"))
        correct(&game, UINT32_MAX, DAMA_CORRECT_REMOVE, NULL);
      else
        mend(&game, *move);
    assert_game(&game, bad_games[i].mended, NULL);
  }
}

static void test_bad_variation(void) {
  g_auto(Game) game = game_of(salvage("1. a3-a4 (1. b3-b4 h6-h4 2. c3-c4) h6-h5 2. c3-c4 1-0"));
  g_assert_cmpstr(dama_record_root(game.record)->next->sibling->afterword, ==, "⟦h6-h4 2. c3-c4⟧");
  g_assert_cmpuint(dama_record_last(game.record)->ply, ==, 3);
}

static void test_numbers_of_variations(void) {
  static const char text[] =
      "1. a3-a5 (1. b3-b4 h6-h5 (1... g6-g5)) 1... h6-h5 (1... f6-f5 2. c3-c4)";
  g_autoptr(DamaRecord) record = salvage(text);
  g_assert_cmpstr(dama_record_rest(record), ==, text);
}

static void test_beyond_mending(void) {
  static const char *const texts[] = {
      "1. 32-28 19-23",           "1. c3-d4 f6-g5", "[White \"Ali\n1. a3-a5",
      "[FEN \"W:Wz9\"] 1. a3-a4", "hello",          "why not a3-a4, or b3-b4 and c3-c4, or d3-d4"};
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
    g_assert_null(salvage(texts[i]));
  /* The reader passes over what follows a limit, so that text could not be kept. */
  g_autofree char *brackets = g_strnfill(DAMA_PDN_MAX_NESTING + 1, '(');
  g_autofree char *deep = g_strconcat("1. a3-a4 h6-h9 ", brackets, " 2. b3-b4", NULL);
  g_assert_null(salvage(deep));
}

static void test_long_rest(void) {
  g_autofree char *note = g_strnfill(3 * (size_t)DAMA_PDN_MAX_TAG_BYTES, 'n');
  g_autofree char *text = g_strdup_printf("1. a3-a9 {%s} h6-h5", note);
  g_autoptr(DamaRecord) record = salvage(text);
  g_autofree char *exported = dama_pdn_format(record);
  g_autoptr(DamaRecord) imported = read_first(exported, NULL);
  g_assert_cmpstr(dama_record_rest(imported), ==, text);
}

static int32_t below(GRand *random, size_t limit) {
  return g_rand_int_range(random, 0, (int32_t)limit);
}

/* Returns how many notes it has: they are "note0;" and so on. */
static uint32_t annotate_randomly(DamaRecord *record, GRand *random) {
  DamaNode *root = dama_record_root(record);
  play_randomly(root, random, 10 + below(random, 50));
  uint32_t notes = 0;
  for (DamaNode *node = root->next; node; node = dama_node_walk(node)) {
    if (below(random, 8) == 0)
      play_randomly(node->parent, random, 1 + below(random, 5));
    if (below(random, 3) == 0)
      node->comment = g_strdup_printf("note%u; } [\"\\ (1-0", notes++);
    if (below(random, 5) == 0)
      dama_node_set_mark(node, DAMA_MARK_DUBIOUS);
    if (below(random, 5) == 0)
      node->clock_ms = below(random, 100000);
  }
  return notes;
}

/* Wherever they stand. A move ends where no further square is joined to it. */
static uint32_t count_moves(const char *pdn) {
  g_autoptr(GRegex) regex = g_regex_new("[a-h][1-8]([-x][a-h][1-8])+", 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  uint32_t count = 0;
  for (g_regex_match(regex, pdn, 0, &match); g_match_info_matches(match); count++)
    g_match_info_next(match, NULL);
  return count;
}

/* Returns by how many moves the game should have grown. */
static int32_t correct_randomly(Game *game, GRand *random) {
  const uint32_t plies = dama_record_last(game->record)->ply;
  DamaNode *node = dama_record_node_at(
      game->record, below(random, 2) ? plies : (uint32_t)below(random, plies + 1));
  DAMA_LEGAL_MOVES(legal, &node->position);
  DamaCorrection correction = {legal.count ? below(random, 3) : DAMA_CORRECT_REMOVE};
  if (legal.count)
    correction.move = legal.moves[below(random, legal.count)];
  const bool follows = node->next || dama_record_rest(game->record);
  dama_record_correct(game->record, game->history, node, &correction);
  if (correction.kind == DAMA_CORRECT_REMOVE)
    return -follows;
  return correction.kind == DAMA_CORRECT_INSERT || !follows;
}

static void assert_pdn(const Game *game, const char *expected) {
  g_autofree char *text = dama_pdn_format(game->record);
  g_assert_cmpstr(text, ==, expected);
}

static void test_nothing_is_lost(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(15);
  for (uint32_t round = 0; round < 150; round++) {
    const DamaPosition start = dama_position_start(round % DAMA_RULE_SETS);
    g_auto(Game) game = game_of(dama_record_new(&start));
    const uint32_t notes = annotate_randomly(game.record, random);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(states, dama_pdn_format(game.record));
    int32_t moves = (int32_t)count_moves(states->pdata[0]);
    for (int32_t steps = 1 + below(random, 8); steps > 0; steps--) {
      moves += correct_randomly(&game, random);
      char *text = dama_pdn_format(game.record);
      g_ptr_array_add(states, text);
      g_assert_cmpint(count_moves(text), ==, moves);
      for (uint32_t i = 0; i < notes; i++) {
        g_autofree char *note = g_strdup_printf("note%u;", i);
        g_assert_nonnull(strstr(text, note));
      }
      g_auto(Game) imported = game_of(read_first(text, NULL));
      assert_pdn(&imported, text);
    }
    for (guint i = states->len - 1; i > 0; i--) {
      dama_history_undo(game.history);
      assert_pdn(&game, states->pdata[i - 1]);
    }
    for (guint i = 1; i < states->len; i++) {
      dama_history_redo(game.history);
      assert_pdn(&game, states->pdata[i]);
    }
  }
}

/* Without Undo, and by way of a file. */
static void test_correcting_back(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(16);
  uint32_t rests = 0;
  for (uint32_t round = 0; round < 200; round++) {
    const DamaPosition start = dama_position_start(DAMA_RULES_TOURNAMENT);
    g_auto(Game) game = game_of(dama_record_new(&start));
    annotate_randomly(game.record, random);
    dama_record_set_result(game.record, DAMA_RESULT_WHITE);
    g_autofree char *before = dama_pdn_format(game.record);
    DamaNode *node = dama_record_node_at(game.record, below(random, 10));
    const DamaCorrection back = {DAMA_CORRECT_REPLACE, node->next->move};
    DAMA_LEGAL_MOVES(legal, &node->position);
    dama_record_correct(
        game.record, game.history, node,
        &(DamaCorrection){DAMA_CORRECT_REPLACE, legal.moves[below(random, legal.count)]});
    rests += dama_record_rest(game.record) != NULL;
    g_autofree char *exported = dama_pdn_format(game.record);
    g_auto(Game) imported = game_of(read_first(exported, NULL));
    dama_record_correct(imported.record, imported.history,
                        dama_record_node_at(imported.record, node->ply), &back);
    assert_pdn(&imported, before);
  }
  g_assert_cmpuint(rests, >, 50);
}

/* One move of a good file is spoilt, as no move or as an illegal one, and played on the board. */
static void test_spoilt_files(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(17);
  for (uint32_t round = 0; round < 200; round++) {
    const DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
    g_autoptr(DamaRecord) good = dama_record_new(&start);
    annotate_randomly(good, random);
    dama_record_set_result(good, DAMA_RESULT_BLACK);
    DamaNode *node = dama_record_node_at(good, 1 + below(random, 9));
    node->nags[0] = 0;
    node->clock_ms = DAMA_NO_CLOCK;
    dama_node_set_comment(node, "here");
    g_autofree char *before = dama_pdn_format(good);
    g_autoptr(GRegex) regex = g_regex_new("\\S+(\\s+\\{here\\})", 0, 0, NULL);
    g_autofree char *spoilt =
        g_regex_replace(regex, before, -1, 0, round % 2 ? "a9-a4\\1" : "a1-a2\\1", 0, NULL);

    g_auto(Game) game = game_of(salvage(spoilt));
    g_assert_cmpuint(dama_record_last(game.record)->ply, ==, node->ply - 1);
    char text[DAMA_MOVE_TEXT_SIZE];
    mend(&game, dama_move_format(&node->parent->position, node->move, text));
    assert_pdn(&game, before);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/correction/later-moves-stay", test_later_moves_stay);
  g_test_add_func("/correction/rest-waits", test_rest_waits);
  g_test_add_func("/correction/variations-wait", test_variations_wait);
  g_test_add_func("/correction/pairs", test_pairs);
  g_test_add_func("/correction/entering", test_entering);
  g_test_add_func("/correction/rules", test_rules);
  g_test_add_func("/correction/undo-spares-a-later-result", test_undo_spares_a_later_result);
  g_test_add_func("/correction/bad-games", test_bad_games);
  g_test_add_func("/correction/bad-variation", test_bad_variation);
  g_test_add_func("/correction/numbers-of-variations", test_numbers_of_variations);
  g_test_add_func("/correction/beyond-mending", test_beyond_mending);
  g_test_add_func("/correction/long-rest", test_long_rest);
  g_test_add_func("/correction/nothing-is-lost", test_nothing_is_lost);
  g_test_add_func("/correction/correcting-back", test_correcting_back);
  g_test_add_func("/correction/spoilt-files", test_spoilt_files);
  return g_test_run();
}
