/* What happens in a live game without the player: the computer's moves and draw decisions, and
 * captures that are played automatically. */
#include "session/game/session-private.h"

#include "engine/levels.h"
#include "session/game/draw-policy.h"

enum {
  JUDGING_NODES = 150000,
  PLIES_BETWEEN_OFFERS = 20,
};

static void ask(DamaSession *self, DamaSearchRequest request, DamaThoughtFunc func) {
  g_autoptr(GArray) history = dama_node_history(dama_session_tip(self));
  request.history = &g_array_index(history, DamaPosition, 0);
  request.history_count = history->len;
  dama_thinker_ask(self->opponent, &request, func, self);
}

static void on_judgement(const DamaThought *thought, void *data) {
  DamaSession *self = data;
  if (!thought->final || dama_session_check_flag(self))
    return;
  const DamaNode *tip = dama_session_tip(self);
  DamaLine value = thought->result.lines[0];
  if (tip->position.turn == self->state.offered_by)
    value.score = -value.score;
  if (dama_draw_is_welcome(tip, &value))
    dama_session_accept_draw(self);
  else
    dama_session_decline_draw(self);
}

static void on_reply(const DamaThought *thought, void *data) {
  DamaSession *self = data;
  if (!thought->final || dama_session_check_flag(self))
    return;
  self->reply = thought->result.lines[0];
  self->has_reply = true;
  dama_session_advance(self);
}

static void ask_for_move(DamaSession *self, DamaSide side) {
  const DamaDetails *details = &self->state.details;
  DamaSearchRequest request = {.strength = dama_level_strength(details->levels[side]),
                               .seed = g_rand_int(self->random)};
  if (details->base_ms > 0) {
    request.limits.clock_ms = MAX(dama_session_get_clock(self, side), 1);
    request.limits.increment_ms = details->increment_ms;
  }
  ask(self, request, on_reply);
}

/* After a take-back the player would only be carried forward again, so then nothing is played. */
static bool find_automatic_capture(DamaSession *self, DamaMove *move) {
  if (!self->options.auto_capture || self->undone->len > 0)
    return false;
  DAMA_LEGAL_MOVES(legal, &dama_session_tip(self)->position);
  if (legal.count != 1 || !legal.moves[0].captured)
    return false;
  *move = legal.moves[0];
  return true;
}

static void direct(DamaSession *self) {
  const DamaSide turn = dama_session_tip(self)->position.turn;
  DamaMove capture;
  dama_thinker_cancel(self->opponent);
  dama_alarm_unset(self->move_alarm);
  if (!self->state.live || self->state.paused || self->state.loading)
    return;

  if (self->state.offer == DAMA_OFFER_TO_COMPUTER)
    ask(self, (DamaSearchRequest){.limits.nodes = JUDGING_NODES}, on_judgement);
  else if (dama_session_is_computer(self, turn) && !self->has_reply)
    ask_for_move(self, turn);
  else if (self->has_reply || find_automatic_capture(self, &capture))
    dama_alarm_set(self->move_alarm, self->next_move_ms);
}

void dama_session_direct_computer(DamaSession *self) {
  direct(self);
  dama_reviewer_set_held(self->reviewer, dama_thinker_is_busy(self->opponent));
}

/* A declined offer is repeated only much later, and only if pieces have left the board since. */
static void offer_draw_once(DamaSession *self, const DamaNode *tip) {
  const int32_t pieces = dama_count(dama_position_occupied(&tip->position));
  if (tip->ply < self->next_offer_ply || pieces == self->offer_pieces)
    return;
  self->next_offer_ply = tip->ply + PLIES_BETWEEN_OFFERS;
  self->offer_pieces = pieces;
  self->state.offer = DAMA_OFFER_TO_PLAYER;
  self->state.offered_by = tip->position.turn;
}

void dama_session_on_move_alarm(void *data) {
  DamaSession *self = data;
  const DamaNode *tip = dama_session_tip(self);
  DamaMove capture;
  if (!self->has_reply) {
    if (find_automatic_capture(self, &capture))
      dama_session_commit_move(self, capture);
    return;
  }

  const DamaMove move = self->reply.moves[0];
  if (!move.captured && dama_draw_is_due(tip, &self->reply)) {
    if (self->state.details.mode == DAMA_MODE_WATCH) {
      dama_session_accept_draw(self);
      return;
    }
    offer_draw_once(self, tip);
  }
  dama_session_commit_move(self, move);
}
