#include "session/board/board-model.h"

#include <string.h>

/* An owner that writes down what the model tells it. */
typedef struct {
  DamaBoardModel *model;
  const DamaBoardState *view;
  DamaPosition position;
  GString *log;
  DamaMove move;
} Owner;

static void on_move(Owner *self, const DamaMove *move) {
  char text[DAMA_MOVE_TEXT_SIZE];
  self->move = *move;
  g_string_append_printf(self->log, "[%s]", dama_move_format(&self->position, *move, text));
}

static void on_refused(Owner *self, const DamaRefusal *refusal) {
  g_string_append_printf(self->log, "[%s]", refusal->message);
}

static void on_touched(Owner *self, guint square) {
  char name[DAMA_SQUARE_TEXT_SIZE];
  g_string_append_printf(self->log, "[touched %s]", dama_square_format((DamaSquare)square, name));
}

static Owner *owner_new(const char *fen, DamaRules rules) {
  Owner *self = g_new0(Owner, 1);
  g_assert_true(dama_fen_parse(fen, rules, &self->position, NULL));
  self->model = dama_board_model_new();
  self->view = dama_board_model_get_state(self->model);
  self->log = g_string_new("");
  g_signal_connect_swapped(self->model, "move-entered", G_CALLBACK(on_move), self);
  g_signal_connect_swapped(self->model, "refused", G_CALLBACK(on_refused), self);
  g_signal_connect_swapped(self->model, "touched", G_CALLBACK(on_touched), self);
  dama_board_model_show(self->model, &self->position);
  dama_board_model_set_movable(self->model, true);
  return self;
}

static void owner_free(Owner *self) {
  g_assert_finalize_object(self->model);
  g_string_free(self->log, TRUE);
  g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Owner, owner_free)

static DamaBitboard squares(const char *names) {
  DamaBitboard set = 0;
  for (size_t i = 0; i < strlen(names); i += 3)
    set |= dama_bit(dama_square_parse(names + i));
  return set;
}

/* Returns what the owner heard meanwhile. */
static const char *click(Owner *self, const char *names) {
  g_string_truncate(self->log, 0);
  for (size_t i = 0; i < strlen(names); i += 3)
    dama_board_model_pick(self->model, dama_square_parse(names + i));
  return self->log->str;
}

static const char *type(Owner *self, const char *text) {
  g_string_truncate(self->log, 0);
  dama_board_model_type(self->model, text);
  return self->log->str;
}

#define START "W:Wa2-h3:Ba6-h7"
#define LONGER "W:Wa3,g3,c2:Ba4,g4,g6"
#define TWO_WAYS "W:WKd2:Bf2,d4,e5,e6"
#define ROUND_TRIP "W:WKa1:BKc1,a3,e3,c5"

typedef struct {
  const char *fen, *input, *heard;
} Case;

static void test_clicks(void) {
  const Case cases[] = {
      {START, "e3 e4", "[e3-e4]"},
      {START, "d3 e3 e4", "[e3-e4]"},
      {START, "e3 e3 e4", ""},
      {START, "e3 f4", "[Pieces never move diagonally]"},
      {START, "e3 e5", "[A man moves one square at a time]"},
      {START, "e3 e1", "[A man never goes backward]"},
      {START, "e2", "[That piece is blocked]"},
      {START, "e6", "[It is White’s turn]"},
      {"W:WKa1,h2:Ba4,a5", "a1 a6", "[Another piece is in the way]"},
      {LONGER, "g3 g5 g7", "[g3xg5xg7]"},
      {LONGER, "g3 g7", "[g3xg5xg7]"},
      {LONGER, "c2 c3", "[You must capture 2 pieces]"},
      {LONGER, "a3 a5", "[You must capture 2 pieces, the most you can]"},
      {LONGER, "g3 h3", "[You must capture 2 pieces]"},
      {LONGER, "g3 g4 g7", "[Jump to an empty square behind that piece][g3xg5xg7]"},
      {"W:WKd4,a2:Bb4,f4,g6", "d4 g4 a4", "[A capture cannot turn straight back]"},
      {TWO_WAYS, "d2 f1", "[Several captures end there: go jump by jump]"},
      {TWO_WAYS, "d2 d5 f1", "[d2xd5xf5xf1]"},
      {TWO_WAYS, "d2 d6 f6 f1", "[d2xd6xf6xf1]"},
      {"W:WKa1:Ba3,a6,h7", "a1 a5 a8", "[a1xa4xa8]"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Owner) owner = owner_new(cases[i].fen, DAMA_RULES_CASUAL);
    g_assert_cmpstr(click(owner, cases[i].input), ==, cases[i].heard);
  }
}

static void test_typing(void) {
  const Case cases[] = {
      {START, " E3 e4", "[e3-e4]"},
      {START, "e3-f4", "[Pieces never move diagonally]"},
      {START, "e4-e5", "[There is no piece on that square]"},
      {START, "e3-e4-e5", "[Type a move such as e3-e4 or c4xc6xc8]"},
      {START, "ışık e", "[Type a move such as e3-e4 or c4xc6xc8]"},
      {START, "", "[Type a move such as e3-e4 or c4xc6xc8]"},
      {LONGER, "g3xg7", "[g3xg5xg7]"},
      {LONGER, "g3xg5", "[You must capture 2 pieces, the most you can]"},
      {TWO_WAYS, "d2xf1", "[Several captures end there: go jump by jump]"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Owner) owner = owner_new(cases[i].fen, DAMA_RULES_CASUAL);
    g_assert_cmpstr(type(owner, cases[i].input), ==, cases[i].heard);
  }
}

static void test_marks_and_cancel(void) {
  g_autoptr(Owner) owner = owner_new(LONGER, DAMA_RULES_CASUAL);
  const DamaBoardState *view = owner->view;
  g_assert_cmphex(view->must_take, ==, squares("g3"));
  click(owner, "c2");
  g_assert_cmphex(dama_route_taken(&view->required, view->required.length), ==, squares("g4 g6"));
  click(owner, "g3");
  g_assert_cmphex(view->landings, ==, squares("g5"));
  g_assert_cmphex(view->ends, ==, squares("g7"));
  click(owner, "g5");
  g_assert_cmphex(view->position.pieces[DAMA_BLACK], ==, squares("a4 g6"));

  dama_board_model_show(owner->model, &owner->position);
  g_assert_cmpuint(view->entered.length, ==, 1);
  dama_board_model_cancel(owner->model);
  g_assert_true(dama_position_equal(&view->position, &owner->position));
  g_assert_cmpuint(view->held, ==, DAMA_NO_SQUARE);

  dama_board_model_set_movable(owner->model, false);
  g_assert_cmpstr(click(owner, "g3 g7"), ==, "");
  g_assert_cmphex(view->must_take, ==, 0);
}

static void test_end_squares(void) {
  g_autoptr(Owner) owner = owner_new(ROUND_TRIP, DAMA_RULES_CASUAL);
  click(owner, "a1 a1");
  g_assert_cmpuint(owner->move.to, ==, dama_square_parse("a1"));
  g_assert_cmphex(owner->move.captured, ==, squares("c1 a3 e3 c5"));

  /* d5 is the first landing of the capture, and also one of its ends. */
  g_autoptr(Owner) both = owner_new("W:WKd1,h1:Bd3,e5,f6,e7,d6", DAMA_RULES_CASUAL);
  g_assert_cmpstr(click(both, "d1 d5"), ==, "");
  g_assert_cmpuint(both->view->entered.length, ==, 1);
  g_assert_cmpstr(click(both, "d5"), ==, "[d1xd4xd7xf7xf5xd5]");
}

static void test_crowning_midway(void) {
  for (DamaRules rules = DAMA_RULES_CASUAL; rules <= DAMA_RULES_TOURNAMENT; rules++) {
    g_autoptr(Owner) owner = owner_new("W:Wa2,d6:Bh5,d7,Kc8", rules);
    click(owner, "d6 d8");
    g_assert_cmphex(owner->view->position.kings, ==,
                    squares(rules == DAMA_RULES_CASUAL ? "c8 d8" : "c8"));
  }
}

static void test_touch_move(void) {
  g_autoptr(Owner) owner = owner_new(START, DAMA_RULES_CASUAL);
  const char *bound = "[Touch-move: you must play the piece on e3]";
  dama_board_model_set_touch_move(owner->model, true, dama_square_parse("e5"));
  g_assert_cmpstr(click(owner, "e2 e3"), ==, "[That piece is blocked][touched e3]");
  dama_board_model_cancel(owner->model);
  g_assert_cmpstr(click(owner, "e3 d3"), ==, bound);
  g_assert_cmpstr(type(owner, "d3-d4"), ==, bound);
  g_assert_cmpstr(click(owner, "e4"), ==, "[e3-e4]");

  g_autoptr(Owner) resumed = owner_new(START, DAMA_RULES_CASUAL);
  dama_board_model_set_touch_move(resumed->model, true, dama_square_parse("e3"));
  g_assert_cmpstr(click(resumed, "d3"), ==, bound);
}

static void test_travel(void) {
  g_autoptr(Owner) owner = owner_new("W:WKa1:Ba3,a6,h7", DAMA_RULES_CASUAL);
  const DamaTravel *travel = &owner->view->travel;
  click(owner, "a1 a5 a8");
  dama_board_model_show_move(owner->model, &owner->position, owner->move, true);
  g_assert_cmpuint(travel->shown, ==, 1);
  g_assert_cmpuint(travel->route.landings[0], ==, dama_square_parse("a5"));

  const uint32_t serial = travel->serial;
  dama_board_model_show_move(owner->model, &owner->position, owner->move, false);
  g_assert_cmpuint(travel->serial, ==, serial);

  dama_board_model_show(owner->model, &owner->position);
  g_assert_cmpuint(travel->route.length, ==, 0);
  dama_board_model_show_move(owner->model, &owner->position, owner->move, true);
  g_assert_cmpuint(travel->shown, ==, 0);
  g_assert_cmpuint(travel->route.length, ==, 2);
}

static bool sample_route(const DamaRoute *route, void *routes) {
  g_array_append_vals(routes, route, 1);
  return true;
}

static void enter_some_route(const char *fen, DamaRules rules, GRand *rand) {
  g_autoptr(Owner) owner = owner_new(fen, rules);
  DAMA_LEGAL_MOVES(legal, &owner->position);
  if (legal.count == 0)
    return;
  const DamaMove move = legal.moves[g_rand_int_range(rand, 0, (gint32)legal.count)];
  g_autoptr(GArray) routes = g_array_new(FALSE, FALSE, sizeof(DamaRoute));
  dama_routes_foreach(&owner->position, move, sample_route, routes);
  const DamaRoute route =
      g_array_index(routes, DamaRoute, g_rand_int_range(rand, 0, (gint32)routes->len));

  for (uint8_t legs = 0; legs <= route.length; legs++) {
    g_assert_cmpstr(owner->log->str, ==, "");
    dama_board_model_pick(owner->model, dama_route_square(&route, legs));
  }
  g_assert_true(dama_move_equal(owner->move, move));
  g_assert_cmpint(owner->move.crowns, ==, move.crowns);

  size_t rivals = 0;
  for (size_t i = 0; i < legal.count; i++)
    rivals += legal.moves[i].from == move.from && legal.moves[i].to == move.to;
  dama_board_model_pick(owner->model, move.from);
  const DamaBitboard offered = owner->view->ends | (route.length == 1 ? owner->view->landings : 0);
  if (route.length == 1 || !(owner->view->landings & dama_bit(move.to)))
    g_assert_cmpint((offered & dama_bit(move.to)) != 0, ==, rivals == 1);
}

/* The table includes a king with 15,574 routes. */
static void test_reference_positions(void) {
  g_autofree char *table = NULL;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data", "moves.tsv", NULL),
                                    &table, NULL, NULL));
  g_auto(GStrv) rows = g_strsplit(g_strchomp(table), "\n", -1);
  g_assert_cmpuint(g_strv_length(rows), >, 700);
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  for (size_t i = 1; rows[i]; i++) {
    rows[i][strcspn(rows[i], "\t")] = '\0';
    enter_some_route(rows[i], DAMA_RULES_CASUAL, rand);
    enter_some_route(rows[i], DAMA_RULES_TOURNAMENT, rand);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/board/clicks", test_clicks);
  g_test_add_func("/board/typing", test_typing);
  g_test_add_func("/board/marks-and-cancel", test_marks_and_cancel);
  g_test_add_func("/board/end-squares", test_end_squares);
  g_test_add_func("/board/crowning-midway", test_crowning_midway);
  g_test_add_func("/board/touch-move", test_touch_move);
  g_test_add_func("/board/travel", test_travel);
  g_test_add_func("/board/reference-positions", test_reference_positions);
  return g_test_run();
}
