#include "fixture.h"

/* A friend who does nothing unless the test says so. */
G_DECLARE_FINAL_TYPE(Friend, friend, TEST, FRIEND, GObject)

struct _Friend {
  GObject parent_instance;
  bool asked;
  DamaOffer considering;
  DamaOffer granted;
};

static void ask(DamaPlayer *self, const DamaTurn *turn) {
  TEST_FRIEND(self)->asked = true;
}

static void consider(DamaPlayer *self, DamaOffer offer, const DamaTurn *turn) {
  TEST_FRIEND(self)->considering = offer;
}

static void withdraw(DamaPlayer *self) {
  TEST_FRIEND(self)->asked = false;
  TEST_FRIEND(self)->considering = DAMA_OFFER_NONE;
}

static void hear_answer(DamaPlayer *self, DamaOffer offer, bool accepted) {
  TEST_FRIEND(self)->granted = accepted ? offer : DAMA_OFFER_NONE;
}

static void player_init(DamaPlayerInterface *interface) {
  interface->ask = ask;
  interface->consider = consider;
  interface->withdraw = withdraw;
  interface->hear_answer = hear_answer;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(Friend, friend, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(DAMA_TYPE_PLAYER, player_init))

static void friend_class_init(FriendClass *klass) {}

static void friend_init(Friend *self) {}

/* The session owns the friend. */
static Friend *seat(Fixture *f) {
  g_autoptr(Friend) friend = g_object_new(friend_get_type(), NULL);
  dama_session_seat(f->session, DAMA_PLAYER(friend));
  return TEST_FRIEND(dama_session_get_far(f->session));
}

/* The user has White. */
static Friend *invite(Fixture *f, int64_t base_ms) {
  fixture_start(f, (DamaSetup){.mode = DAMA_MODE_FRIEND, .names = {"Ayşe"}, .base_ms = base_ms},
                NULL);
  return seat(f);
}

static DamaReferee *referee_of(const Fixture *f) {
  return dama_desk_get_referee(dama_session_get_play(f->session));
}

static DamaMove step(const char *from, const char *to) {
  return (DamaMove){.from = dama_square_parse(from), .to = dama_square_parse(to)};
}

static void reply(Friend *friend, const char *from, const char *to) {
  g_assert_true(friend->asked);
  dama_player_move(DAMA_PLAYER(friend), step(from, to));
}

static void test_it_goes_on_out_of_view(Fixture *f, const void *unused) {
  Friend *friend = invite(f, 60000);
  fixture_play(f, "e3-e4");
  dama_session_set_view(f->session, NULL);
  fixture_pass(f, 5000);
  reply(friend, "a6", "a5");
  g_assert_cmpuint(fixture_plies(f), ==, 2);
  g_assert_cmpint(fixture_clock(f, DAMA_BLACK), ==, 55000);
  fixture_pass(f, 60000);
  fixture_assert_ended(f, DAMA_ENDING_TIME, DAMA_RESULT_BLACK);
}

static void test_it_rests_without_the_friend(Fixture *f, const void *unused) {
  invite(f, 0);
  dama_session_name_friend(f->session, "Nour");
  fixture_reopen(f, false);
  g_assert_cmpint(fixture_details(f)->mode, ==, DAMA_MODE_FRIEND);
  g_assert_cmpstr(dama_game_get_name(fixture_game(f), DAMA_BLACK), ==, "Nour");
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_UNFINISHED);
  g_assert_false(dama_desk_is_movable(fixture_desk(f)));
  seat(f);
  fixture_play(f, "e3-e4");
  dama_session_seat(f->session, NULL);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_UNFINISHED);
  reply(seat(f), "a6", "a5");
  g_assert_cmpuint(fixture_plies(f), ==, 2);
  fixture_start(f, two_players, NULL);
  g_assert_null(dama_session_get_far(f->session));
}

static void test_an_unused_invitation_leaves_no_game(Fixture *f, const void *unused) {
  invite(f, 0);
  fixture_settle(f);
  g_autoptr(DamaGameRef) ref = g_object_ref(dama_game_get_ref(fixture_game(f)));
  dama_session_seat(f->session, NULL);
  fixture_start(f, two_players, NULL);
  dama_session_open(f->session, ref);
  fixture_settle(f);
  g_assert_cmpuint(f->failures, ==, 1);
}

static void test_a_take_back_is_asked_for(Fixture *f, const void *unused) {
  Friend *friend = invite(f, 0);
  fixture_play(f, "e3-e4");
  fixture_do(f, DAMA_COMMAND_UNDO);
  g_assert_cmpint(friend->considering, ==, DAMA_OFFER_TAKE_BACK);
  dama_player_answer(DAMA_PLAYER(friend), false);
  g_assert_cmpuint(f->notices, ==, 1);
  g_assert_false(fixture_can(f, DAMA_COMMAND_UNDO));

  reply(friend, "a6", "a5");
  dama_referee_offer(referee_of(f), DAMA_BLACK, DAMA_OFFER_TAKE_BACK);
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_OFFERED);
  g_assert_cmpuint(fixture_plies(f), ==, 2);
  fixture_do(f, DAMA_COMMAND_ACCEPT_DRAW);
  g_assert_cmpuint(fixture_plies(f), ==, 1);
  g_assert_false(fixture_can(f, DAMA_COMMAND_REDO));
  fixture_do(f, DAMA_COMMAND_RESIGN);
  g_assert_false(fixture_can(f, DAMA_COMMAND_UNDO));
}

static void test_no_help_until_the_end(Fixture *f, const void *unused) {
  g_object_set(f->environment, "show-evaluation", TRUE, NULL);
  Friend *friend = invite(f, 0);
  fixture_play(f, "e3-e4");
  reply(friend, "a6", "a5");
  DamaDesk *desk = fixture_desk(f);
  dama_desk_reveal_evaluation(desk, true);
  dama_evaluation_set_unfolded(dama_desk_get_evaluation(desk), true);
  g_assert_false(dama_desk_is_evaluating(desk));
  g_assert_false(fixture_can(f, DAMA_COMMAND_HINT));
  g_assert_false(fixture_can(f, DAMA_COMMAND_REVIEW));
  fixture_show(f, 1);
  g_assert_false(dama_desk_is_movable(desk));
  g_assert_cmpuint(fixture_details(f)->help, ==, 0);
  dama_player_resign(DAMA_PLAYER(friend));
  g_assert_true(dama_desk_is_evaluating(desk));
  g_assert_true(fixture_can(f, DAMA_COMMAND_REVIEW));
}

static void test_a_rematch_after_a_restart(Fixture *f, const void *unused) {
  invite(f, 0);
  fixture_play(f, "e3-e4");
  g_assert_false(fixture_can(f, DAMA_COMMAND_OFFER_REMATCH));
  fixture_do(f, DAMA_COMMAND_RESIGN);
  fixture_reopen(f, true);
  Friend *friend = seat(f);
  fixture_assert_ended(f, DAMA_ENDING_RESIGNATION, DAMA_RESULT_BLACK);
  fixture_do(f, DAMA_COMMAND_OFFER_REMATCH);
  g_assert_cmpint(friend->considering, ==, DAMA_OFFER_REMATCH);
  g_assert_false(fixture_can(f, DAMA_COMMAND_ACCEPT_DRAW));
  dama_player_answer(DAMA_PLAYER(friend), true);
  g_assert_cmpint(fixture_details(f)->own_side, ==, DAMA_BLACK);
  g_assert_cmpuint(fixture_details(f)->score.wins[DAMA_WHITE], ==, 1);
  g_assert_cmpstr(dama_game_get_name(fixture_game(f), DAMA_BLACK), ==, "Ayşe");
  reply(friend, "e3", "e4");
  g_assert_cmpuint(fixture_plies(f), ==, 1);
}

static void test_a_deputy_follows(Fixture *f, const void *unused) {
  Friend *friend = invite(f, 60000);
  const DamaMove moves[] = {step("e3", "e4"), step("a6", "a5")};
  DamaRuling ruling = {moves, 2, {1000, 2000}, .running = true};
  dama_referee_follow(referee_of(f), &ruling);
  fixture_pass(f, 5000);
  g_assert_cmpint(fixture_clock(f, DAMA_WHITE), ==, 0);
  g_assert_false(fixture_can(f, DAMA_COMMAND_PAUSE));

  /* Neither the move nor the resignation arrived. */
  fixture_play(f, "h3-h4");
  fixture_do(f, DAMA_COMMAND_RESIGN);
  ruling.offer = DAMA_OFFER_TAKE_BACK;
  ruling.offered_by = DAMA_BLACK;
  dama_referee_follow(referee_of(f), &ruling);
  g_assert_cmpuint(fixture_details(f)->help, ==, 0);
  fixture_do(f, DAMA_COMMAND_ACCEPT_DRAW);
  g_assert_cmpint(friend->granted, ==, DAMA_OFFER_TAKE_BACK);
  g_assert_cmpuint(fixture_plies(f), ==, 2);

  ruling =
      (DamaRuling){moves, 1, {1000, 0}, .ending = DAMA_ENDING_TIME, .result = DAMA_RESULT_WHITE};
  dama_referee_follow(referee_of(f), &ruling);
  g_assert_cmpuint(fixture_plies(f), ==, 1);
  fixture_assert_ended(f, DAMA_ENDING_TIME, DAMA_RESULT_WHITE);
  g_assert_cmpuint(fixture_details(f)->help, ==, DAMA_HELP_TAKE_BACK);
}

int main(int argc, char **argv) {
  scratch_init(&argc, &argv);
  fixture_add("/friend/goes-on-out-of-view", test_it_goes_on_out_of_view);
  fixture_add("/friend/rests-without-the-friend", test_it_rests_without_the_friend);
  fixture_add("/friend/unused-invitation", test_an_unused_invitation_leaves_no_game);
  fixture_add("/friend/take-back-is-asked-for", test_a_take_back_is_asked_for);
  fixture_add("/friend/no-help-until-the-end", test_no_help_until_the_end);
  fixture_add("/friend/rematch-after-a-restart", test_a_rematch_after_a_restart);
  fixture_add("/friend/deputy-follows", test_a_deputy_follows);
  return g_test_run();
}
