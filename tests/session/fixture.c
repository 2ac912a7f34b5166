#include "fixture.h"

#include "record/pdn.h"
#include "session/game/session-private.h"

const DamaSetup two_players = {.mode = DAMA_MODE_TWO_PLAYERS};
const DamaSetup against_computer = {.mode = DAMA_MODE_COMPUTER, .levels = {1, 1}};

static int64_t read_time(void *f) {
  return ((Fixture *)f)->now_ms;
}

static void answer(const DamaSearchRequest *request, const atomic_bool *stop,
                   DamaSearchResult *result, void *data) {
  Fixture *f = data;
  DAMA_LEGAL_MOVES(legal, &request->history[request->history_count - 1]);
  result->line_count = 1;
  result->lines[0] =
      (DamaLine){.score = f->score, .proof = f->proof, .length = 1, .moves = {legal.moves[0]}};
}

static void answer_when_released(const DamaSearchRequest *request, const atomic_bool *stop,
                                 DamaSearchResult *result, void *data) {
  Fixture *f = data;
  f->thinking = true;
  while (f->held && !*stop)
    g_usleep(100);
  answer(request, stop, result, data);
  f->thinking = false;
}

static void count(uint32_t *counter) {
  (*counter)++;
}

void fixture_turn(void) {
  if (!g_main_context_iteration(NULL, FALSE))
    g_usleep(100);
}

void fixture_open(Fixture *f) {
  const DamaSessionSources sources = {
      .time = {read_time, f},
      .opponent = f->real_engine ? NULL : answer_when_released,
      .analyst = f->real_engine ? NULL : answer,
      .search_data = f,
      .seed = 7,
  };
  f->library = dama_library_new(f->path);
  f->reviewer = dama_reviewer_new(f->library);
  f->session = dama_session_new(f->library, f->reviewer, &against_computer, &sources);
  g_signal_connect_swapped(f->session, "ended", G_CALLBACK(count), &f->endings);
  g_signal_connect_swapped(f->session, "notice", G_CALLBACK(count), &f->notices);
}

void fixture_close(Fixture *f) {
  do
    dama_library_flush(f->library);
  while (g_main_context_iteration(NULL, FALSE));
  g_assert_finalize_object(g_steal_pointer(&f->session));
  g_clear_object(&f->reviewer);
  do
    dama_library_flush(f->library);
  while (g_main_context_iteration(NULL, FALSE));
  g_assert_finalize_object(g_steal_pointer(&f->library));
}

void fixture_reopen(Fixture *f, bool cleanly) {
  if (cleanly)
    dama_session_close(f->session);
  fixture_close(f);
  f->now_ms += 3600000;
  fixture_open(f);
  FIXTURE_AWAIT(!fixture_state(f)->loading);
}

static void set_up(Fixture *f, const void *unused) {
  f->path = g_strdup(scratch_path("games.db"));
  fixture_open(f);
  FIXTURE_AWAIT(!fixture_state(f)->loading);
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

void fixture_play(Fixture *f, const char *moves) {
  g_auto(GStrv) words = g_strsplit(moves, " ", -1);
  for (size_t i = 0; words[i]; i++) {
    const uint32_t before = fixture_shown(f)->ply;
    dama_board_model_type(dama_session_get_board(f->session), words[i]);
    g_assert_cmpuint(fixture_shown(f)->ply, ==, before + 1);
  }
}

void fixture_do(Fixture *f, DamaSessionCommand command) {
  g_assert_true(dama_session_can(f->session, command));
  dama_session_do(f->session, command);
}

void fixture_pass(Fixture *f, int64_t ms) {
  f->now_ms += ms;
  while (g_main_context_iteration(NULL, FALSE))
    continue;
}

void fixture_await_opponent(Fixture *f) {
  FIXTURE_AWAIT(!dama_thinker_is_busy(f->session->opponent));
}

void fixture_reply(Fixture *f) {
  fixture_await_opponent(f);
  fixture_pass(f, MAX(f->session->next_move_ms - f->now_ms, 0));
}

const DamaSessionState *fixture_state(const Fixture *f) {
  return dama_session_get_state(f->session);
}

const DamaNode *fixture_shown(const Fixture *f) {
  return dama_session_get_shown(f->session);
}

uint32_t fixture_plies(const Fixture *f) {
  return dama_record_last(dama_session_get_record(f->session))->ply;
}

const DamaBoardState *fixture_view(const Fixture *f) {
  return dama_board_model_get_state(dama_session_get_board(f->session));
}

void fixture_assert_moves(const Fixture *f, const char *expected) {
  g_autofree char *pdn = dama_pdn_format(dama_session_get_record(f->session));
  g_assert_cmpstr(g_strstrip(g_strdelimit(strstr(pdn, "\n\n"), "\n", ' ')), ==, expected);
}

void fixture_assert_ended(const Fixture *f, DamaEnding ending, DamaResult result) {
  const DamaRecord *record = dama_session_get_record(f->session);
  g_assert_false(fixture_state(f)->live);
  g_assert_cmpint(dama_record_details(record).ending, ==, ending);
  g_assert_cmpint(dama_record_result(record), ==, result);
}
