/* The live game: moves, clocks, take-backs and endings. */
#include "session/game/session-private.h"

#include "base/i18n.h"

static DamaResult loss_of(DamaSide side) {
  return side == DAMA_WHITE ? DAMA_RESULT_BLACK : DAMA_RESULT_WHITE;
}

bool dama_session_check_flag(DamaSession *self) {
  if (!dama_clocks_flag_fell(&self->clocks, dama_session_now(self)))
    return false;
  dama_session_finish(self, DAMA_ENDING_TIME, loss_of(self->clocks.side));
  return true;
}

static void wind_clock_alarm(DamaSession *self) {
  if (self->clocks.running)
    dama_alarm_set(self->clock_alarm, dama_clocks_next_tick(&self->clocks, dama_session_now(self)));
  else
    dama_alarm_unset(self->clock_alarm);
}

void dama_session_on_clock_alarm(void *data) {
  DamaSession *self = data;
  if (dama_session_check_flag(self))
    return;
  wind_clock_alarm(self);
  g_signal_emit_by_name(self, "tick");
}

void dama_session_advance(DamaSession *self) {
  const DamaNode *tip = dama_session_tip(self);
  const DamaSessionState *state = &self->state;
  /* The first move starts the clocks. A reply that only waits to be shown costs no time. */
  if (state->live && !state->paused && !state->loading && state->details.base_ms > 0 &&
      tip->parent && !self->has_reply)
    dama_clocks_run(&self->clocks, tip->position.turn, dama_session_now(self));
  else
    dama_clocks_stop(&self->clocks, dama_session_now(self));
  wind_clock_alarm(self);
  dama_session_direct_computer(self);
}

/* Drops all that belonged to the turn that is over. */
static void end_turn(DamaSession *self) {
  dama_clocks_stop(&self->clocks, dama_session_now(self));
  self->state.details.touched = DAMA_NO_SQUARE;
  self->state.paused = false;
  self->veiled = false;
  self->has_reply = false;
  self->hint = false;
}

static void carry_on(DamaSession *self) {
  dama_session_advance(self);
  dama_session_save(self);
  dama_session_publish(self);
}

void dama_session_finish(DamaSession *self, DamaEnding ending, DamaResult result) {
  end_turn(self);
  dama_record_set_result(self->record, result);
  self->state.details.ending = ending;
  self->state.live = false;
  self->state.offer = DAMA_OFFER_NONE;
  self->state.lines_shown = true;
  self->just_ended = true;
  carry_on(self);
  g_signal_emit_by_name(self, "ended");
}

static void extend_game(DamaSession *self, DamaMove move, int64_t clock_ms) {
  DamaNode *tip = dama_session_tip(self);
  DamaNode *node = dama_node_play(tip, move);
  node->clock_ms = clock_ms;
  if (clock_ms != DAMA_NO_CLOCK)
    self->clocks.left_ms[tip->position.turn] = clock_ms;
  if (self->shown == tip)
    dama_session_go_to(self, node);
  self->next_move_ms = dama_session_now(self) + dama_move_travel_ms(move) + DAMA_GLANCE_MS;
}

static void judge_board(DamaSession *self) {
  DamaResult result;
  const DamaEnding ending = dama_node_ending(dama_session_tip(self), &result);
  if (ending == DAMA_ENDING_NONE)
    carry_on(self);
  else
    dama_session_finish(self, ending, result);
}

void dama_session_commit_move(DamaSession *self, DamaMove move) {
  if (dama_session_check_flag(self))
    return;
  const DamaDetails *details = &self->state.details;
  const DamaSide mover = dama_session_tip(self)->position.turn;
  end_turn(self);
  if (self->state.offered_by != mover)
    self->state.offer = DAMA_OFFER_NONE; /* to play on is to decline */
  g_array_set_size(self->undone, 0);
  extend_game(self, move,
              details->base_ms > 0 ? self->clocks.left_ms[mover] + details->increment_ms
                                   : DAMA_NO_CLOCK);
  judge_board(self);
}

/* The latest earlier position in which a person was to move, or NULL. */
static DamaNode *previous_turn(DamaSession *self) {
  DamaNode *node = dama_session_tip(self)->parent;
  while (node && dama_session_is_computer(self, node->position.turn))
    node = node->parent;
  return node;
}

bool dama_session_can_take_back(DamaSession *self) {
  const DamaDetails *details = &self->state.details;
  if (self->just_ended && details->ending == DAMA_ENDING_RESIGNATION)
    return true;
  const bool open = self->state.live || (self->just_ended && details->ending != DAMA_ENDING_TIME &&
                                         details->ending != DAMA_ENDING_AGREEMENT);
  return open && !details->touch_move && previous_turn(self);
}

static int64_t clock_at(const DamaNode *node, DamaSide side, int64_t base_ms) {
  for (; node->parent; node = node->parent)
    if (node->parent->position.turn == side && node->clock_ms != DAMA_NO_CLOCK)
      return node->clock_ms;
  return base_ms;
}

int64_t dama_session_get_clock(DamaSession *self, DamaSide side) {
  const int64_t base_ms = self->state.details.base_ms;
  const bool played_here = self->state.details.mode != DAMA_MODE_IMPORTED;
  if (base_ms > 0 && played_here && (self->state.live || self->shown == dama_session_tip(self)))
    return dama_clocks_left(&self->clocks, side, dama_session_now(self));
  return clock_at(self->shown, side, base_ms > 0 ? base_ms : DAMA_NO_CLOCK);
}

void dama_session_rewind_clocks(DamaSession *self) {
  const int64_t base_ms = self->state.details.base_ms;
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK && base_ms > 0; side++)
    self->clocks.left_ms[side] = clock_at(dama_session_tip(self), side, base_ms);
}

static void remove_moves_after(DamaSession *self, DamaNode *turn) {
  for (const DamaNode *node = dama_session_tip(self); node != turn; node = node->parent) {
    const DamaUndoneMove undone = {node->move, node->clock_ms};
    g_array_append_val(self->undone, undone);
  }
  dama_session_go_to(self, turn);
  while (turn->next)
    dama_node_delete(turn->next);
  dama_session_rewind_clocks(self);
}

void dama_session_take_back(DamaSession *self) {
  DamaSessionState *state = &self->state;
  dama_session_stop_replay(self);
  dama_reviewer_close(self->reviewer);
  self->explained = 0;
  end_turn(self);
  if (state->details.ending == DAMA_ENDING_RESIGNATION)
    dama_session_go_to(self, dama_session_tip(self));
  else
    remove_moves_after(self, previous_turn(self));
  if (!state->live) {
    dama_record_set_result(self->record, DAMA_RESULT_NONE);
    state->details.ending = DAMA_ENDING_NONE;
    state->live = true;
    state->lines_shown = state->infinite = state->threat = false;
    self->just_ended = false;
  }
  state->details.help |= DAMA_HELP_TAKE_BACK;
  state->offer = DAMA_OFFER_NONE;
  carry_on(self);
}

void dama_session_play_again(DamaSession *self) {
  end_turn(self);
  self->state.offer = DAMA_OFFER_NONE;
  dama_session_go_to(self, dama_session_tip(self));
  do {
    const DamaUndoneMove undone =
        g_array_index(self->undone, DamaUndoneMove, self->undone->len - 1);
    g_array_set_size(self->undone, self->undone->len - 1);
    extend_game(self, undone.move, undone.clock_ms);
  } while (self->undone->len > 0 && dama_session_is_computer(self, self->shown->position.turn));
  judge_board(self);
}

void dama_session_pause(DamaSession *self) {
  self->state.paused = !self->state.paused;
  /* Thinking on stopped clocks would be free time. */
  self->veiled = self->state.paused && self->state.details.base_ms > 0 &&
                 self->state.details.mode != DAMA_MODE_WATCH;
  carry_on(self);
}

/* The person whom a command speaks for: the computer's opponent, or else the one to move. */
static DamaSide acting_side(DamaSession *self) {
  const DamaSide turn = dama_session_tip(self)->position.turn;
  return dama_session_is_computer(self, turn) ? dama_opponent(turn) : turn;
}

void dama_session_resign(DamaSession *self) {
  dama_session_finish(self, DAMA_ENDING_RESIGNATION, loss_of(acting_side(self)));
}

void dama_session_offer_draw(DamaSession *self) {
  const DamaSide side = acting_side(self);
  self->state.offered_by = side;
  self->state.offer = dama_session_is_computer(self, dama_opponent(side)) ? DAMA_OFFER_TO_COMPUTER
                                                                          : DAMA_OFFER_TO_PLAYER;
  dama_session_advance(self);
  dama_session_publish(self);
}

void dama_session_accept_draw(DamaSession *self) {
  dama_session_finish(self, DAMA_ENDING_AGREEMENT, DAMA_RESULT_DRAW);
}

void dama_session_decline_draw(DamaSession *self) {
  const bool by_computer = self->state.offer == DAMA_OFFER_TO_COMPUTER;
  self->state.offer = DAMA_OFFER_NONE;
  dama_session_advance(self);
  dama_session_publish(self);
  if (by_computer)
    g_signal_emit_by_name(self, "notice", _("The computer declines the draw and plays on"));
}

void dama_session_note_help(DamaSession *self, DamaHelp help) {
  DamaDetails *details = &self->state.details;
  if (self->state.live && details->mode != DAMA_MODE_WATCH && !(details->help & help)) {
    details->help |= help;
    dama_session_save(self);
  }
}
