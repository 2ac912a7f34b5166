#include "fixture.h"

#include "session/game/computer.h"

enum { STEP_MS = 10, LONGEST_MOVE_MS = 60000 };

const DamaSetup two_players = {.mode = DAMA_MODE_TWO_PLAYERS};
const DamaSetup against_computer = {.mode = DAMA_MODE_COMPUTER, .levels = {1, 1}};

void fixture_open(Fixture *f) {
  f->environment = script_environment(&f->script);
  f->library = dama_library_new(f->path);
  f->reviewer = dama_reviewer_new(f->library);
  f->session = dama_session_new(f->environment, f->library, f->reviewer, &against_computer);
  DamaDesk *play = dama_session_get_play(f->session);
  g_signal_connect(f->session, "opened", G_CALLBACK(dama_session_set_view), NULL);
  g_signal_connect_swapped(f->session, "failed", G_CALLBACK(script_count), &f->failures);
  g_signal_connect_swapped(play, "ended", G_CALLBACK(script_count), &f->endings);
  g_signal_connect_swapped(play, "notice", G_CALLBACK(script_count), &f->notices);
  dama_session_set_view(f->session, play);
}

void fixture_settle(Fixture *f) {
  do
    dama_library_flush(f->library);
  while (g_main_context_iteration(NULL, FALSE));
}

void fixture_close(Fixture *f) {
  dama_library_flush(f->library);
  g_assert_finalize_object(g_steal_pointer(&f->session));
  g_assert_finalize_object(g_steal_pointer(&f->reviewer));
  fixture_settle(f);
  g_assert_finalize_object(g_steal_pointer(&f->library));
  g_assert_finalize_object(g_steal_pointer(&f->environment));
}

void fixture_reopen(Fixture *f, bool cleanly) {
  if (cleanly)
    dama_session_close(f->session);
  fixture_close(f);
  f->script.now_ms += 3600000;
  fixture_open(f);
  fixture_settle(f);
}

static void set_up(Fixture *f, const void *unused) {
  f->path = g_strdup(scratch_path("games.db"));
  fixture_open(f);
  fixture_settle(f);
}

static void tear_down(Fixture *f, const void *unused) {
  dama_session_close(f->session);
  fixture_close(f);
  g_free(f->path);
}

void fixture_add(const char *path, FixtureTest test) {
  g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

void fixture_start(Fixture *f, DamaSetup setup, const char *fen) {
  DamaPosition start;
  if (fen) {
    g_assert_true(dama_fen_parse(fen, setup.rules, &start, NULL));
    setup.start = &start;
  }
  dama_session_start(f->session, &setup);
}

void fixture_open_game(Fixture *f, const char *pdn) {
  g_autoptr(DamaGame) game = script_game(pdn);
  dama_library_save(f->library, dama_game_get_ref(game), dama_game_get_record(game));
  dama_session_open(f->session, dama_game_get_ref(game));
  fixture_settle(f);
}

void fixture_play(Fixture *f, const char *moves) {
  g_auto(GStrv) words = g_strsplit(moves, " ", -1);
  for (size_t i = 0; words[i]; i++) {
    const uint32_t before = fixture_shown(f)->ply;
    dama_board_model_type(fixture_board(f), words[i]);
    g_assert_cmpuint(fixture_shown(f)->ply, ==, before + 1);
  }
}

bool fixture_can(const Fixture *f, DamaDeskCommand command) {
  return dama_desk_can(fixture_desk(f), command);
}

void fixture_do(Fixture *f, DamaDeskCommand command) {
  g_assert_true(fixture_can(f, command));
  dama_desk_do(fixture_desk(f), command);
}

void fixture_show(Fixture *f, uint32_t ply) {
  dama_desk_show(fixture_desk(f), dama_record_node_at(dama_game_get_record(fixture_game(f)), ply));
}

void fixture_pass(Fixture *f, int64_t ms) {
  script_pass(&f->script, ms);
}

static bool is_thinking(const Fixture *f, DamaSide side) {
  DamaReferee *referee = dama_desk_get_referee(dama_session_get_play(f->session));
  DamaPlayer *player = referee ? dama_referee_get_player(referee, side) : NULL;
  return DAMA_IS_COMPUTER(player) && dama_computer_is_thinking(DAMA_COMPUTER(player));
}

void fixture_await_opponent(Fixture *f) {
  SCRIPT_AWAIT(!is_thinking(f, DAMA_WHITE) && !is_thinking(f, DAMA_BLACK));
}

void fixture_reply(Fixture *f) {
  const uint32_t plies = fixture_plies(f);
  for (int64_t ms = 0; fixture_plies(f) == plies && dama_desk_is_live(fixture_desk(f));
       ms += STEP_MS) {
    g_assert_cmpint(ms, <, LONGEST_MOVE_MS);
    fixture_await_opponent(f);
    fixture_pass(f, STEP_MS);
  }
}

DamaDesk *fixture_desk(const Fixture *f) {
  return dama_session_get_front(f->session);
}

DamaGame *fixture_game(const Fixture *f) {
  return dama_desk_get_game(fixture_desk(f));
}

const DamaDetails *fixture_details(const Fixture *f) {
  return dama_game_get_details(fixture_game(f));
}

DamaStage fixture_stage(const Fixture *f) {
  return dama_desk_get_stage(fixture_desk(f));
}

const DamaNode *fixture_shown(const Fixture *f) {
  return dama_desk_get_shown(fixture_desk(f));
}

uint32_t fixture_plies(const Fixture *f) {
  return dama_game_get_tip(fixture_game(f))->ply;
}

DamaBoardModel *fixture_board(const Fixture *f) {
  return dama_desk_get_board(fixture_desk(f));
}

const DamaBoardState *fixture_view(const Fixture *f) {
  return dama_board_model_get_state(fixture_board(f));
}

int64_t fixture_clock(const Fixture *f, DamaSide side) {
  return dama_desk_get_clock(fixture_desk(f), side);
}

void fixture_assert_moves(const Fixture *f, const char *expected) {
  script_assert_moves(fixture_game(f), expected);
}

void fixture_assert_ended(const Fixture *f, DamaEnding ending, DamaResult result) {
  const DamaRecord *record = dama_game_get_record(fixture_game(f));
  g_assert_cmpint(fixture_stage(f), ==, DAMA_STAGE_FINISHED);
  g_assert_cmpint(dama_record_details(record).ending, ==, ending);
  g_assert_cmpint(dama_record_result(record), ==, result);
}
