#include "rules/samples.h"

static void test_fen_forms(void) {
  static const char *const cases[][2] = {
      {"w:bkH8,A6:wkc4,a2", "W:Wa2,Kc4:Ba6,Kh8"},
      {" B : W a2 , K c4 : B a6 . \r\n", "B:Wa2,Kc4:Ba6"},
      {"W:Wa2 b2:Bb6,", "W:Wa2,b2:Bb6"},
      {"W:Wg2-b3:BKa8-Kb8", "W:Wg2,h2,a3,b3:BKa8,Kb8"},
      {"B:WKa1:B", "B:WKa1:B"},
      {"W:W:Bb2", "W:W:Bb2"},
      {"W:Wa1:Bh8", "W:Wa1:Bh8"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const DamaPosition position = sample_position(cases[i][0], DAMA_RULES_CASUAL);
    char text[DAMA_FEN_SIZE];
    g_assert_cmpstr(dama_fen_format(&position, text), ==, cases[i][1]);
  }
  const DamaPosition ranges = sample_position("W:Wa2-h3:Ba6-h7", DAMA_RULES_TOURNAMENT);
  const DamaPosition start = dama_position_start(DAMA_RULES_TOURNAMENT);
  g_assert_true(dama_position_equal(&ranges, &start));
}

static void test_fen_faults(void) {
  static const struct {
    const char *fen;
    DamaFenFault fault;
    const char *blamed;
  } cases[] = {
      {"  ", DAMA_FEN_EMPTY, ""},
      {"X:Wa2:Ba6", DAMA_FEN_BAD_TURN, "X"},
      {"Wa2:Ba6", DAMA_FEN_BAD_TURN, "Wa2"},
      {"W:Wa2:a6", DAMA_FEN_BAD_SIDE, "a6"},
      {"W:Wa2:Wa3", DAMA_FEN_SIDE_TWICE, "Wa3"},
      {"W:Wa2", DAMA_FEN_SIDE_MISSING, ""},
      {"W:Wa2,i9,b2:Ba6", DAMA_FEN_BAD_SQUARE, "i9"},
      {"W:Wa22:Ba6", DAMA_FEN_BAD_SQUARE, "a22"},
      {"W:Wa2-:Ba6", DAMA_FEN_BAD_SQUARE, "a2-"},
      {"W:W31,32:B1", DAMA_FEN_BAD_SQUARE, "31"},
      {"W:Wa2:Ba6,K", DAMA_FEN_BAD_SQUARE, "K"},
      {"W:Wa2:BKa2", DAMA_FEN_SQUARE_TWICE, "Ka2"},
      {"W:Wa2-a4:Ba6", DAMA_FEN_TOO_MANY_PIECES, ""},
      {"W:Wa2:Bc1", DAMA_FEN_UNCROWNED_MAN, ""},
      {"W:W:B", DAMA_FEN_NO_PIECES, ""},
  };
  DamaPosition position;
  DamaFenError error;
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_assert_false(dama_fen_parse(cases[i].fen, DAMA_RULES_CASUAL, &position, &error));
    g_assert_cmpint(error.fault, ==, cases[i].fault);
    g_autofree char *blamed = g_strndup(cases[i].fen + error.offset, error.length);
    g_assert_cmpstr(blamed, ==, cases[i].blamed);
  }
  g_autofree char *long_text = g_strnfill(DAMA_FEN_MAX_INPUT + 1, ' ');
  g_assert_false(dama_fen_parse(long_text, DAMA_RULES_CASUAL, &position, &error));
  g_assert_cmpint(error.fault, ==, DAMA_FEN_TOO_LONG);
}

static void test_overfull_board_fits(void) {
  const DamaPosition full = {{UINT32_MAX, ~(DamaBitboard)UINT32_MAX}, UINT64_MAX};
  char text[DAMA_FEN_SIZE];
  g_assert_cmpuint(strlen(dama_fen_format(&full, text)), <, DAMA_FEN_SIZE);
}

static void test_round_trips(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int32_t round = 0; round < 3000; round++) {
    const DamaPosition position = sample_random_position(random, DAMA_MAX_PIECES);
    char text[DAMA_FEN_SIZE];
    const DamaPosition read = sample_position(dama_fen_format(&position, text), position.rules);
    g_assert_true(dama_position_equal(&read, &position));

    DAMA_LEGAL_MOVES(legal, &position);
    for (size_t i = 0; i < MIN(legal.count, 8); i++) {
      const DamaMove move = legal.moves[g_rand_int_range(random, 0, (int32_t)legal.count)];
      const DamaMove parsed = sample_move(&position, dama_move_format(&position, move, text));
      g_assert_true(dama_move_equal(parsed, move));
      g_assert_cmpint(parsed.crowns, ==, move.crowns);
    }
  }
}

static void test_move_forms(void) {
  static const struct {
    const char *fen;
    const char *text;
    int32_t matches; /* -1 if it is no list of squares */
    const char *first;
  } cases[] = {
      {"W:Wa2-h3:Ba6-h7", "E3 e4", 1, "e3-e4"},
      {"W:Wa2-h3:Ba6-h7", "e3e4", 1, "e3-e4"},
      {"W:Wa2-h3:Ba6-h7", "e3-e5", 0},
      {"W:Wa2-h3:Ba6-h7", "e3", -1},
      {"W:Wa2-h3:Ba6-h7", "e3-e9", -1},
      {"W:Wa2-h3:Ba6-h7", "a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1", 0},
      {"W:Wh2,c3:Bc4,d5,h7", "c3:e5", 1, "c3xc5xe5"},
      {"W:Wh2,c3:Bc4,d5,h7", "c3xc4xd5", 1, "c3xc5xe5"},
      {"W:Wh2,c3:Bc4,d5,h7", "c3xc5", 0},
      {"W:WKa1:Ba3,a6,h7", "a1xa5xa8", 1, "a1xa4xa8"},
      {"W:WKa1:Ba3,a6,h7", "a1xa2xa8", 0},
      {"W:WKa1:Ba3,a6,h7", "a1xa3xa6", 2},
      {"W:WKd2:Bf2,d4,e5,e6", "d2xf1", 2},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    const DamaPosition position = sample_position(cases[i].fen, DAMA_RULES_CASUAL);
    DamaMoveList matches;
    g_assert_cmpint(dama_move_parse(&position, cases[i].text, &matches), ==, cases[i].matches >= 0);
    g_assert_cmpuint(matches.count, ==, MAX(cases[i].matches, 0));
    DamaMove first;
    g_assert_cmpuint(dama_move_find(&position, cases[i].text, &first), ==, matches.count);
    char text[DAMA_MOVE_TEXT_SIZE];
    if (cases[i].first)
      g_assert_cmpstr(dama_move_format(&position, first, text), ==, cases[i].first);
    dama_move_list_clear(&matches);
  }
}

static void test_rule_names(void) {
  DamaRules rules = DAMA_RULES_CASUAL;
  g_assert_true(dama_rules_parse("TOURNAMENT", &rules));
  g_assert_cmpstr(dama_rules_name(rules), ==, "tournament");
  g_assert_true(dama_rules_parse("Last-Capture", &rules));
  g_assert_cmpint(rules, ==, DAMA_RULES_LAST_CAPTURE);
  g_assert_false(dama_rules_parse("casuals", &rules));
  g_assert_false(dama_rules_parse("", &rules));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/fen/forms", test_fen_forms);
  g_test_add_func("/fen/faults", test_fen_faults);
  g_test_add_func("/fen/overfull", test_overfull_board_fits);
  g_test_add_func("/text/round-trips", test_round_trips);
  g_test_add_func("/notation/forms", test_move_forms);
  g_test_add_func("/rules/names", test_rule_names);
  return g_test_run();
}
