#include "engine/levels.h"
#include "script.h"
#include "session/game/computer.h"

typedef struct {
  Script script;
  DamaEnvironment *environment;
  DamaGame *game;
  DamaPlayer *player;
  uint32_t decisions, moves, answers, resignations;
} Seat;

static void seat(Seat *s, DamaStrength strength) {
  g_clear_object(&s->player);
  s->player = dama_computer_new(s->environment, strength);
  g_signal_connect_swapped(s->player, "decided", G_CALLBACK(script_count), &s->decisions);
  g_signal_connect_swapped(s->player, "moved", G_CALLBACK(script_count), &s->moves);
  g_signal_connect_swapped(s->player, "answered", G_CALLBACK(script_count), &s->answers);
  g_signal_connect_swapped(s->player, "resigned", G_CALLBACK(script_count), &s->resignations);
}

static void set_up(Seat *s, const void *unused) {
  s->environment = script_environment(&s->script);
  s->game = script_game("1. a3-a4 h6-h5 2. b3-b4 g6-g5 3. a2-a3 h7-h6 4. b2-b3 g7-g6 5. c2-b2 "
                        "f7-g7 6. d2-c2 e7-f7 7. e2-d2 d7-e7 *");
  seat(s, dama_level_strength(5));
}

static void tear_down(Seat *s, const void *unused) {
  g_assert_finalize_object(s->player);
  g_object_unref(s->game);
  g_object_unref(s->environment);
}

static DamaTurn turn_at(const Seat *s, uint32_t ply) {
  return (DamaTurn){dama_record_node_at(dama_game_get_record(s->game), ply), DAMA_BLACK, 60000};
}

static void ask(Seat *s, uint32_t ply) {
  const DamaTurn turn = turn_at(s, ply);
  dama_player_ask(s->player, &turn);
}

static void await(Seat *s) {
  SCRIPT_AWAIT(!dama_computer_is_thinking(DAMA_COMPUTER(s->player)));
}

static void test_it_takes_some_of_its_time(Seat *s, const void *unused) {
  ask(s, 13);
  await(s);
  script_pass(&s->script, 50);
  g_assert_cmpuint(s->decisions, ==, 0);
  script_pass(&s->script, 60000 / 20);
  g_assert_cmpuint(s->decisions, ==, 1);
  g_assert_cmpuint(s->moves, ==, 1);
}

static void test_offers_leave_its_search_alone(Seat *s, const void *unused) {
  const DamaTurn turn = turn_at(s, 1);
  s->script.held = true;
  ask(s, 1);
  SCRIPT_AWAIT(s->script.thinking);
  for (uint32_t offers = 1; offers <= 5; offers++) {
    dama_player_consider(s->player, DAMA_OFFER_DRAW, &turn);
    SCRIPT_AWAIT(s->answers == offers);
  }
  s->script.held = false;
  await(s);
  script_pass(&s->script, 5000);
  g_assert_cmpint(s->script.searches, ==, 1);
  g_assert_cmpuint(s->moves, ==, 1);
}

static void test_a_withdrawn_question_has_no_answer(Seat *s, const void *unused) {
  ask(s, 1);
  await(s);
  dama_player_withdraw(s->player);
  script_pass(&s->script, 5000);
  g_assert_cmpuint(s->decisions + s->moves, ==, 0);
}

static uint32_t resignations_in_a_lost_game(Seat *s, DamaStrength strength) {
  seat(s, strength);
  s->resignations = 0;
  s->script.score = -1500;
  for (uint32_t ply = 1; ply < 14; ply += 2) {
    ask(s, ply);
    await(s);
    script_pass(&s->script, 5000);
  }
  return s->resignations;
}

static void test_who_resigns(Seat *s, const void *unused) {
  g_assert_cmpuint(resignations_in_a_lost_game(s, dama_level_strength(5)), ==, 0);
  g_object_set(s->environment, "computer-resigns", TRUE, NULL);
  g_assert_cmpuint(resignations_in_a_lost_game(s, dama_level_strength(5)), >, 0);
  g_assert_cmpuint(resignations_in_a_lost_game(s, dama_elo_strength(200)), ==, 0);
}

static void add(const char *path, void (*test)(Seat *, const void *)) {
  g_test_add(path, Seat, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add("/computer/it-takes-some-of-its-time", test_it_takes_some_of_its_time);
  add("/computer/offers-leave-its-search-alone", test_offers_leave_its_search_alone);
  add("/computer/a-withdrawn-question-has-no-answer", test_a_withdrawn_question_has_no_answer);
  add("/computer/who-resigns", test_who_resigns);
  return g_test_run();
}
