/* "Learn from your mistakes". A try is shown on the board, but never enters the game. */
#include "session/game/session-private.h"

enum { WRONG_TRY_MS = 900 };

static bool is_retried(DamaSession *self, const DamaReview *review, uint32_t ply,
                       DamaJudgement least) {
  const DamaDetails *details = &self->state.details;
  const DamaSide mover = dama_review_positions(review)[ply - 1].turn;
  return dama_review_verdict(review, ply)->judgement >= least &&
         (details->mode != DAMA_MODE_COMPUTER || mover == details->own_side);
}

/* Mistakes and blunders; in a game that has none, inaccuracies. */
GArray *dama_session_find_mistakes(DamaSession *self) {
  static const DamaJudgement thresholds[] = {DAMA_JUDGEMENT_MISTAKE, DAMA_JUDGEMENT_INACCURACY};
  const DamaReview *review = dama_session_get_review(self);
  GArray *plies = g_array_new(FALSE, FALSE, sizeof(uint32_t));
  for (size_t i = 0; review && plies->len == 0 && i < G_N_ELEMENTS(thresholds); i++)
    for (uint32_t ply = 1; ply <= dama_review_plies(review); ply++)
      if (is_retried(self, review, ply, thresholds[i]))
        g_array_append_val(plies, ply);
  return plies;
}

static void enter(DamaSession *self, DamaRetry stage) {
  self->state.retry = stage;
  dama_session_publish(self);
}

void dama_session_stop_retry(DamaSession *self) {
  if (self->state.retry == DAMA_RETRY_OFF)
    return;
  self->state.retry = DAMA_RETRY_OFF;
  dama_alarm_unset(self->retry_alarm);
  dama_session_draw_shown(self, false);
}

static void pose(DamaSession *self, uint32_t number) {
  g_autoptr(GArray) plies = dama_session_find_mistakes(self);
  dama_session_stop_replay(self);
  dama_session_stop_retry(self);
  self->explained = 0;
  self->state.retry_number = number;
  self->state.retry_count = plies->len;
  if (number > plies->len) {
    enter(self, DAMA_RETRY_DONE);
    return;
  }
  dama_session_go_to(self,
                     dama_session_main_node(self, g_array_index(plies, uint32_t, number - 1) - 1));
  dama_board_model_set_bottom(self->board, self->shown->position.turn);
  enter(self, DAMA_RETRY_ASKING);
}

void dama_session_start_retry(DamaSession *self) {
  self->state.retry_found = 0;
  pose(self, 1);
}

void dama_session_next_retry(DamaSession *self) {
  pose(self, self->state.retry_number + 1);
}

void dama_session_on_retry_alarm(void *data) {
  DamaSession *self = data;
  dama_session_draw_shown(self, false);
  enter(self, DAMA_RETRY_AGAIN);
}

static void on_judged(GObject *owner, const DamaVerdict *verdict) {
  DamaSession *self = DAMA_SESSION(owner);
  if (self->state.retry != DAMA_RETRY_JUDGING)
    return;
  if (dama_judgement_is_bad(verdict->judgement)) {
    dama_alarm_set(self->retry_alarm, dama_session_now(self) + WRONG_TRY_MS);
    enter(self, DAMA_RETRY_WRONG);
  } else {
    self->state.retry_found++;
    enter(self, DAMA_RETRY_SOLVED);
  }
}

void dama_session_try_move(DamaSession *self, DamaMove move) {
  dama_board_model_show_move(self->board, &self->shown->position, move, true);
  enter(self, DAMA_RETRY_JUDGING);
  dama_reviewer_try(self->reviewer, self->shown, move, on_judged, G_OBJECT(self));
}

void dama_session_reveal(DamaSession *self) {
  const DamaVerdict *verdict =
      dama_review_verdict(dama_session_get_review(self), self->shown->ply + 1);
  dama_board_model_show_move(self->board, &self->shown->position, verdict->best.moves[0], true);
  enter(self, DAMA_RETRY_REVEALED);
}
