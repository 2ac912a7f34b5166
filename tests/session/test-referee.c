#include "script.h"
#include "session/game/referee.h"

/* A player that only notes what it is asked, as one far away would. */
G_DECLARE_FINAL_TYPE(Puppet, puppet, TEST, PUPPET, GObject)

struct _Puppet {
  GObject parent_instance;
  uint32_t asked;
  DamaOffer considering;
};

static void ask(DamaPlayer *self, const DamaTurn *turn) {
  TEST_PUPPET(self)->asked++;
}

static void consider(DamaPlayer *self, DamaOffer offer, const DamaTurn *turn) {
  TEST_PUPPET(self)->considering = offer;
}

static void withdraw(DamaPlayer *self) {
  TEST_PUPPET(self)->considering = DAMA_OFFER_NONE;
}

static void player_init(DamaPlayerInterface *interface) {
  interface->ask = ask;
  interface->consider = consider;
  interface->withdraw = withdraw;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(Puppet, puppet, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(DAMA_TYPE_PLAYER, player_init))

static void puppet_class_init(PuppetClass *klass) {}

static void puppet_init(Puppet *self) {}

typedef struct {
  Script script;
  DamaGame *game;
  Puppet *players[2];
  DamaReferee *referee;
} Table;

/* A minute each, and two seconds a move. */
static void set_up(Table *t, const void *unused) {
  g_autoptr(DamaEnvironment) environment = script_environment(&t->script);
  t->game = script_game("[DamaMode \"two-players\"] [TimeControl \"60+2\"] *");
  t->players[DAMA_WHITE] = g_object_new(puppet_get_type(), NULL);
  t->players[DAMA_BLACK] = g_object_new(puppet_get_type(), NULL);
  t->referee = dama_referee_new(environment, t->game, DAMA_PLAYER(t->players[DAMA_WHITE]),
                                DAMA_PLAYER(t->players[DAMA_BLACK]));
  g_assert_cmpuint(t->players[DAMA_WHITE]->asked, ==, 0);
  dama_referee_set_attended(t->referee, true);
}

static void tear_down(Table *t, const void *unused) {
  g_assert_finalize_object(t->referee);
  g_assert_finalize_object(t->players[DAMA_WHITE]);
  g_assert_finalize_object(t->players[DAMA_BLACK]);
  g_assert_finalize_object(t->game);
}

static void say_move(Table *t, DamaSide side, const char *text) {
  dama_player_move(DAMA_PLAYER(t->players[side]), script_move(dama_game_get_tip(t->game), text));
}

static uint32_t plies(const Table *t) {
  return dama_game_get_tip(t->game)->ply;
}

static void assert_clocks(const Table *t, int64_t white_ms, int64_t black_ms) {
  g_assert_cmpint(dama_referee_get_clock(t->referee, DAMA_WHITE), ==, white_ms);
  g_assert_cmpint(dama_referee_get_clock(t->referee, DAMA_BLACK), ==, black_ms);
}

static void test_only_the_side_to_move_moves(Table *t, const void *unused) {
  say_move(t, DAMA_BLACK, "e3-e4");
  dama_referee_move(t->referee, DAMA_WHITE, (DamaMove){.from = 0, .to = 63});
  g_assert_cmpuint(plies(t), ==, 0);
  say_move(t, DAMA_WHITE, "e3-e4");
  g_assert_cmpuint(plies(t), ==, 1);
  g_assert_cmpuint(t->players[DAMA_WHITE]->asked, ==, 1);
  g_assert_cmpuint(t->players[DAMA_BLACK]->asked, ==, 1);
}

static void test_a_take_back_can_be_refused(Table *t, const void *unused) {
  say_move(t, DAMA_WHITE, "e3-e4");
  say_move(t, DAMA_BLACK, "a6-a5");
  dama_referee_offer(t->referee, DAMA_WHITE, DAMA_OFFER_TAKE_BACK);
  g_assert_cmpint(t->players[DAMA_BLACK]->considering, ==, DAMA_OFFER_TAKE_BACK);
  dama_player_answer(DAMA_PLAYER(t->players[DAMA_WHITE]), true);
  dama_player_answer(DAMA_PLAYER(t->players[DAMA_BLACK]), false);
  g_assert_cmpuint(plies(t), ==, 2);
  g_assert_cmpuint(dama_game_get_details(t->game)->help, ==, 0);

  dama_referee_offer(t->referee, DAMA_WHITE, DAMA_OFFER_TAKE_BACK);
  dama_player_answer(DAMA_PLAYER(t->players[DAMA_BLACK]), true);
  g_assert_cmpuint(plies(t), ==, 0);
}

static void test_a_move_ends_a_wish_to_take_back(Table *t, const void *unused) {
  say_move(t, DAMA_WHITE, "e3-e4");
  dama_referee_offer(t->referee, DAMA_WHITE, DAMA_OFFER_TAKE_BACK);
  say_move(t, DAMA_BLACK, "a6-a5");
  dama_player_answer(DAMA_PLAYER(t->players[DAMA_BLACK]), true);
  g_assert_cmpuint(plies(t), ==, 2);
}

static void test_undo_and_redo_give_no_time(Table *t, const void *unused) {
  say_move(t, DAMA_WHITE, "e3-e4");
  script_pass(&t->script, 7000);
  dama_referee_offer(t->referee, DAMA_WHITE, DAMA_OFFER_TAKE_BACK);
  dama_referee_answer(t->referee, DAMA_BLACK, true);
  assert_clocks(t, 60000, 60000);
  dama_referee_redo(t->referee);
  assert_clocks(t, 62000, 53000);
}

static void test_one_draw_offer_a_move(Table *t, const void *unused) {
  say_move(t, DAMA_WHITE, "e3-e4");
  dama_referee_offer(t->referee, DAMA_WHITE, DAMA_OFFER_DRAW);
  dama_referee_answer(t->referee, DAMA_BLACK, false);
  g_assert_false(dama_referee_can_offer(t->referee, DAMA_WHITE, DAMA_OFFER_DRAW));
  g_assert_true(dama_referee_can_offer(t->referee, DAMA_BLACK, DAMA_OFFER_DRAW));
  g_assert_cmpuint(t->players[DAMA_BLACK]->asked, ==, 1);
  say_move(t, DAMA_BLACK, "a6-a5");
  say_move(t, DAMA_WHITE, "h3-h4");
  g_assert_true(dama_referee_can_offer(t->referee, DAMA_WHITE, DAMA_OFFER_DRAW));
}

static void test_a_move_waits_for_the_end_of_a_pause(Table *t, const void *unused) {
  say_move(t, DAMA_WHITE, "e3-e4");
  script_pass(&t->script, 1000);
  dama_referee_set_paused(t->referee, true);
  say_move(t, DAMA_BLACK, "a6-a5");
  script_pass(&t->script, 90000);
  g_assert_cmpuint(plies(t), ==, 1);
  dama_referee_set_paused(t->referee, false);
  g_assert_cmpuint(plies(t), ==, 2);
  g_assert_cmpuint(t->players[DAMA_BLACK]->asked, ==, 1);
  assert_clocks(t, 62000, 61000);
}

static void test_no_clock_starts_unattended(Table *t, const void *unused) {
  dama_referee_set_attended(t->referee, false);
  say_move(t, DAMA_WHITE, "e3-e4");
  dama_referee_set_paused(t->referee, false);
  script_pass(&t->script, 90000);
  g_assert_true(dama_referee_is_paused(t->referee));
  assert_clocks(t, 62000, 60000);
}

static void test_only_the_resigner_takes_it_back(Table *t, const void *unused) {
  say_move(t, DAMA_WHITE, "e3-e4");
  dama_player_resign(DAMA_PLAYER(t->players[DAMA_WHITE]));
  g_assert_cmpint(dama_record_result(dama_game_get_record(t->game)), ==, DAMA_RESULT_BLACK);
  g_assert_false(dama_referee_can_offer(t->referee, DAMA_BLACK, DAMA_OFFER_TAKE_BACK));
  g_assert_true(dama_referee_can_offer(t->referee, DAMA_WHITE, DAMA_OFFER_TAKE_BACK));
  dama_referee_seal(t->referee);
  g_assert_false(dama_referee_can_offer(t->referee, DAMA_WHITE, DAMA_OFFER_TAKE_BACK));
}

static void test_a_clock_is_told_once_a_second(Table *t, const void *unused) {
  say_move(t, DAMA_WHITE, "e3-e4");
  uint32_t ticks[2] = {0};
  g_signal_connect_swapped(t->referee, "notify::white-clock", G_CALLBACK(script_count), &ticks[0]);
  g_signal_connect_swapped(t->referee, "notify::black-clock", G_CALLBACK(script_count), &ticks[1]);
  for (int i = 0; i < 30; i++)
    script_pass(&t->script, 100);
  g_assert_cmpuint(ticks[DAMA_WHITE], ==, 0);
  g_assert_cmpuint(ticks[DAMA_BLACK], ==, 3);
}

static void add(const char *path, void (*test)(Table *, const void *)) {
  g_test_add(path, Table, NULL, set_up, test, tear_down);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  add("/referee/only-the-side-to-move-moves", test_only_the_side_to_move_moves);
  add("/referee/a-take-back-can-be-refused", test_a_take_back_can_be_refused);
  add("/referee/a-move-ends-a-wish-to-take-back", test_a_move_ends_a_wish_to_take_back);
  add("/referee/undo-and-redo-give-no-time", test_undo_and_redo_give_no_time);
  add("/referee/one-draw-offer-a-move", test_one_draw_offer_a_move);
  add("/referee/a-move-waits-for-the-end-of-a-pause", test_a_move_waits_for_the_end_of_a_pause);
  add("/referee/no-clock-starts-unattended", test_no_clock_starts_unattended);
  add("/referee/only-the-resigner-takes-it-back", test_only_the_resigner_takes_it_back);
  add("/referee/a-clock-is-told-once-a-second", test_a_clock_is_told_once_a_second);
  return g_test_run();
}
