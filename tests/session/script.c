#include "script.h"

#include "record/pdn.h"

static int64_t read_time(void *self) {
  return ((Script *)self)->now_ms;
}

static void answer(const DamaSearchRequest *request, const atomic_bool *stop,
                   DamaSearchResult *result, void *data) {
  Script *self = data;
  DAMA_LEGAL_MOVES(legal, &request->history[request->history_count - 1]);
  if (legal.count == 0)
    return;
  result->line_count = 1;
  result->lines[0] = (DamaLine){.score = self->score,
                                .proof = self->proof,
                                .length = 1,
                                .moves = {legal.moves[self->choice % legal.count]}};
}

/* Only the search for a move is held, not the judging of an offer. */
static void answer_when_released(const DamaSearchRequest *request, const atomic_bool *stop,
                                 DamaSearchResult *result, void *data) {
  Script *self = data;
  if (!request->strength.plays) {
    answer(request, stop, result, data);
    return;
  }
  self->searches++;
  self->thinking = true;
  while (self->held && !*stop)
    g_usleep(100);
  answer(request, stop, result, data);
  self->thinking = false;
}

DamaEnvironment *script_environment(Script *self) {
  return dama_environment_new(&(DamaSources){
      .time = {read_time, self},
      .opponent = self->real_engine ? NULL : answer_when_released,
      .analyst = self->real_engine ? NULL : answer,
      .search_data = self,
      .seed = 7,
  });
}

void script_pass(Script *self, int64_t ms) {
  self->now_ms += ms;
  while (g_main_context_iteration(NULL, FALSE))
    continue;
}

void script_turn(void) {
  if (!g_main_context_iteration(NULL, FALSE))
    g_usleep(100);
}

DamaGame *script_game(const char *pdn) {
  g_autoptr(GError) error = NULL;
  DamaRecord *record = dama_pdn_parse(pdn, &error);
  g_assert_no_error(error);
  return dama_game_new(NULL, record);
}

DamaMove script_move(const DamaNode *from, const char *text) {
  DamaMove move;
  g_assert_cmpuint(dama_move_find(&from->position, text, &move), ==, 1);
  return move;
}

void script_assert_moves(DamaGame *game, const char *expected) {
  g_autofree char *pdn = dama_pdn_format(dama_game_get_record(game));
  g_assert_cmpstr(g_strstrip(g_strdelimit(strstr(pdn, "\n\n"), "\n", ' ')), ==, expected);
}

void script_count(uint32_t *counter) {
  (*counter)++;
}
