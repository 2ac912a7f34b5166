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
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const DamaPosition position = position_of(cases[i][0]);
    DamaVerdict verdict = {DAMA_JUDGEMENT_MISTAKE, line_of(position, cases[i][1]),
                           line_of(position, cases[i][2])};
    dama_verdict_explain(&verdict, &position, 1);
    g_autofree char *sentence = dama_verdict_sentence(&verdict, &position);
    g_assert_cmpstr(sentence, ==, cases[i][3]);
  }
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

/* A seeded choice among the other moves. */
static DamaMove pass_up(const DamaPosition *position, DamaMove shot, GRand *random) {
  DAMA_LEGAL_MOVES(legal, position);
  for (;;) {
    const DamaMove move = legal.moves[g_rand_int_range(random, 0, (gint32)legal.count)];
    if (!dama_move_equal(move, shot))
      return move;
  }
}

static void test_shots(void) {
  g_autofree char *table = NULL;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data", "shots.tsv", NULL),
                                    &table, NULL, NULL));
  g_auto(GStrv) rows = g_strsplit(g_strchomp(table), "\n", -1);
  g_autoptr(DamaJudge) judge = dama_judge_new(1);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  uint32_t right = 0;
  uint32_t praised = 0;
  for (char **row = rows + 1; *row; row++) {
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
  g_assert_cmpuint(right, >=, 28);
  g_assert_cmpuint(praised, >=, 20);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/verdicts/sentences", test_sentences);
  g_test_add_func("/verdicts/spoiled-ending", test_spoiled_ending);
  g_test_add_func("/verdicts/shots", test_shots);
  return g_test_run();
}
