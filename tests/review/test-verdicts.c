#include "review/explain.h"
#include "review/judge.h"

static DamaPosition position_of(const char *fen) {
  DamaPosition position;
  g_assert_true(dama_fen_parse(fen, DAMA_RULES_TOURNAMENT, &position, NULL));
  return position;
}

static DamaLine line_of(DamaPosition position, const char *moves) {
  DamaLine line = {0};
  g_auto(GStrv) words = g_strsplit(moves, " ", -1);
  for (char **word = words; *word; word++) {
    DamaMove move;
    if (dama_move_find(&position, *word, &move) != 1)
      g_error("%s in %s is not one legal move", *word, moves);
    line.moves[line.length++] = move;
    position = dama_play(&position, move);
  }
  return line;
}

/* The lines are given, so these hold whatever the engine thinks. */
static void test_sentences(void) {
  static const char *const cases[][4] = {
      {"B:Wa2,b2:Bg6,h7", "h7-h6", "h7-g7 a2-a3",
       "This move weakens the position; h7-h6 was better."},
      {"W:Wa2,b2,d4:Bd6,h7", "a2-a3", "d4-d5 d6xd4 a2-a3", "This move loses 1 man."},
      {"W:Wb2,c2,Ka5:Bd6,h7", "b2-b3", "a5-d5 d6xd4 b2-b3", "This move loses a king."},
      {"B:Wa2,b6:Bd7,h7", "d7-c7", "h7-h6 b6-b7 h6-h5 b7-b8",
       "After this move, nothing stops the man on b6 from crowning."},
      {"W:Wa2,d1,d2,c4:Bd5,h6,e4,f5,f7", "c4-d4 d5xd3 d2xd4xf4xf6xf8", "a2-a3",
       "This move misses c4-d4, a combination that crowns a man. Pieces given: 1. Pieces taken: "
       "4."},
      {"B:Wa2,d1,d2,c4:Bd5,h6,e4,g5", "d5-e5", "g5-f5 c4-d4 d5xd3 d2xd4xf4xf6",
       "This move allows a combination that begins with c4-d4. Pieces given: 1. Pieces taken: 3."},
      {"W:Wa2,Kb1:Bd6,h7", "b1-d1 h7-h6 d1xd8", "a2-a3",
       "This move misses a gain of material with b1-d1."},
      {"B:Wa2,a3,b3,g2:BKh5,g7", "g7-g6", "h5-h4 b3-b4 h4xa4 a3xa5",
       "This move allows b3-b4, a combination that wins a king. Pieces given: 1. Pieces taken: 1."},
      {"W:Wa2,e4,e3,f3,g3:Be6,e7,f6,g5,f5,h7", "a2-a3", "e4-f4 g5-g4 g3xg5xe5 e6xe4xe2",
       "This move allows g5-g4, a combination that breaks through to e2. Pieces given: 2. Pieces "
       "taken: 2."},
      {"W:Wc2,h2:Bc4,h7", "h2-h3 h7-h6", "c2-d2 c4-c3 d2-e2 c3-c2 h2-h3 c2-c1",
       "This move opens the back rank: a man gets through to c1."},
      {"B:Wa2,b6:Bd7,Kh5", "h5-h8", "d7-e7 b6-b7 e7-e6 b7-b8",
       "This move lets a man through to crown."},
      {"W:Wa2,b6:Bd7,h7", "b6-b7 h7-h6 b7-b8", "a2-a3 d7-c7",
       "This move misses a way to crown that begins with b6-b7."},
      {"W:Wa2,d2,d3,d4:Bd6,h7", "a2-a3 h7-h6", "d4-d5 d6xd4 d3xd5 h7-h6",
       "This move makes an exchange that helps the opponent."},
      {"W:Wa2,d2,d3,d4:Bd6,h7", "d4-d5 d6xd4 d3xd5 h7-h6", "a2-a3 h7-h6",
       "This move misses a good exchange that begins with d4-d5."},
      {"W:Wa2,h2:Bd5,h7", "h2-h3 h7-h6", "a2-a3 d5-d4 h2-h3 h7-h6",
       "This move gives up ground: the opponent gets a man to d4."},
      {"W:Wa2,d4:Ba7,h7", "d4-d5 h7-h6", "a2-a3 h7-h6",
       "This move misses an advance: d4-d5 leads to a man on d5."},
      {"W:Wa2,c4,g4:Bd4,c5,f5,h7", "c4xc6 h7-h6", "c4xe4 f5-f4 a2-a3 f4xd4",
       "This move gives up ground: the opponent gets a man to f4."},
      {"W:Wa4,a5,h2:Ba6,a7,b7,h7", "a5-b5 h7-h6 b5-c5 h6-h5", "h2-h3 b7-b6 h3-h4 h7-h6",
       "This move lets the piece on a5 be shut in."},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const DamaPosition position = position_of(cases[i][0]);
    DamaVerdict verdict = {DAMA_JUDGEMENT_MISTAKE, line_of(position, cases[i][1]),
                           line_of(position, cases[i][2])};
    verdict.best.score = 50;
    dama_verdict_explain(&verdict, &position, 1);
    g_autofree char *sentence = dama_verdict_sentence(&verdict, &position);
    g_assert_cmpstr(sentence, ==, cases[i][3]);
  }
}

/* The last man walks into a blockade, so no material shows the loss. */
static DamaVerdict explain_blockade(DamaProof otherwise) {
  const DamaPosition position = position_of("W:Wb1:Ba2,a3,Kb8,Kc1,Kd1");
  DamaVerdict verdict = {DAMA_JUDGEMENT_BLUNDER, line_of(position, "b1-b2"),
                         line_of(position, "b1-a1 b8-b1")};
  verdict.best.proof = otherwise;
  verdict.played.proof = DAMA_PROOF_LOSS;
  dama_verdict_explain(&verdict, &position, 1);
  return verdict;
}

static void test_forced_loss(void) {
  const DamaVerdict avoidable = explain_blockade(DAMA_PROOF_NONE);
  g_assert_cmpint(avoidable.kind, ==, DAMA_MISTAKE_ALLOWS_WIN);
  g_assert_cmpuint(avoidable.played.length, ==, 2);
  g_assert_cmpint(explain_blockade(DAMA_PROOF_LOSS).kind, !=, DAMA_MISTAKE_ALLOWS_WIN);
}

static void test_spoiled_ending(void) {
  g_autoptr(DamaJudge) judge = dama_judge_new(1);
  const DamaPosition position = position_of("W:WKa1,d4:Bd6");
  DamaVerdict verdict;
  dama_judge_move(judge, &position, 1, line_of(position, "d4-d5").moves[0], NULL, &verdict);
  g_autofree char *sentence = dama_verdict_sentence(&verdict, &position);
  g_assert_cmpint(verdict.judgement, ==, DAMA_JUDGEMENT_BLUNDER);
  g_assert_cmpstr(sentence, ==, "This move turns a won ending into a draw.");
}

static DamaVerdict try_move(const char *fen, const char *move, const char *solution) {
  g_autoptr(DamaJudge) judge = dama_judge_new(1);
  const DamaPosition position = position_of(fen);
  const DamaLine known = line_of(position, solution);
  DamaVerdict verdict;
  g_assert_true(dama_judge_try(judge, &position, 1, line_of(position, move).moves[0], known.moves,
                               known.length, NULL, &verdict));
  return verdict;
}

static void test_tries(void) {
  const char *fen = "W:Wa2,b2,d1,d2,c4:Bd5,h6,e4,f5,f7";
  const char *solution = "c4-d4 d5xd3 d2xd4xf4xf6xf8";
  const DamaVerdict solved = try_move(fen, "c4-d4", solution);
  g_assert_false(dama_judgement_is_bad(solved.judgement));
  g_assert_cmpuint(solved.played.length, >=, 3);

  const DamaVerdict wrong = try_move(fen, "c4-c5", solution);
  const DamaPosition position = position_of(fen);
  g_autofree char *refutation = dama_verdict_refutation(&wrong, &position);
  g_assert_true(dama_judgement_is_bad(wrong.judgement));
  g_assert_cmpuint(wrong.played.length, >, 1);
  g_assert_nonnull(refutation);
  g_assert_null(strstr(refutation, "c4-d4"));

  /* A slower win is a win. */
  g_assert_false(dama_judgement_is_bad(try_move("W:WKa1,Kb2:Bg7", "b2-c2", "a1-e1").judgement));
}

/* A seeded choice among the other moves. */
static DamaMove pass_up(const DamaPosition *position, DamaMove shot, GRand *random) {
  DAMA_LEGAL_MOVES(legal, position);
  for (;;) {
    const DamaMove move = legal.moves[g_rand_int_range(random, 0, (gint32)legal.count)];
    if (!dama_move_equal(move, shot))
      return move;
  }
}

/* Every second one. */
static void test_shots(void) {
  g_autofree char *table = NULL;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data", "shots.tsv", NULL),
                                    &table, NULL, NULL));
  g_auto(GStrv) rows = g_strsplit(g_strchomp(table), "\n", -1);
  g_autoptr(DamaJudge) judge = dama_judge_new(1);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  uint32_t right = 0;
  uint32_t praised = 0;
  for (char **row = rows + 1; *row; row += 2) {
    g_auto(GStrv) fields = g_strsplit(*row, "\t", -1);
    const DamaPosition position = position_of(fields[0]);
    const DamaMove shot = line_of(position, fields[1]).moves[0];
    DamaVerdict played;
    DamaVerdict passed;
    dama_judge_move(judge, &position, 1, shot, NULL, &played);
    dama_judge_move(judge, &position, 1, pass_up(&position, shot, random), NULL, &passed);
    g_autofree char *sentence = dama_verdict_sentence(&passed, &position);
    const bool holds = !dama_judgement_is_bad(played.judgement) &&
                       dama_judgement_is_bad(passed.judgement) &&
                       dama_move_equal(passed.best.moves[0], shot);
    g_test_message("%s %s: played, %s; passed up, %s: %s", holds ? "right" : "WRONG", fields[1],
                   dama_judgement_id(played.judgement), dama_judgement_id(passed.judgement),
                   sentence ? sentence : "");
    right += holds;
    praised += played.judgement == DAMA_JUDGEMENT_COMBINATION;
  }
  g_test_message("%u right, %u praised", right, praised);
  g_assert_cmpuint(g_strv_length(rows), ==, 31);
  g_assert_cmpuint(right, ==, 15);
  g_assert_cmpuint(praised, >=, 12);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/verdicts/sentences", test_sentences);
  g_test_add_func("/verdicts/forced-loss", test_forced_loss);
  g_test_add_func("/verdicts/spoiled-ending", test_spoiled_ending);
  g_test_add_func("/verdicts/tries", test_tries);
  g_test_add_func("/verdicts/shots", test_shots);
  return g_test_run();
}
