/* When each command is possible, and what it does. */
#include "session/game/session-private.h"

static const DamaNode *line_end(const DamaNode *node) {
  while (node->next)
    node = node->next;
  return node;
}

static bool can_retry(DamaSession *self) {
  const DamaReview *review = dama_session_get_review(self);
  g_autoptr(GArray) mistakes = dama_session_find_mistakes(self);
  return mistakes->len > 0 && !self->state.live && self->state.retry == DAMA_RETRY_OFF &&
         dama_review_done(review) == dama_review_plies(review);
}

bool dama_session_can(DamaSession *self, DamaSessionCommand command) {
  const DamaSessionState *state = &self->state;
  const DamaNode *shown = self->shown;
  const bool watching = state->details.mode == DAMA_MODE_WATCH;
  const bool begun = dama_record_root(self->record)->next != NULL;
  const bool playing = state->live && !watching && begun;
  const bool retrying = state->retry != DAMA_RETRY_OFF;
  const bool reviewing = dama_session_get_review(self) && dama_reviewer_is_running(self->reviewer);
  const DamaVerdict *verdict = dama_session_explained_verdict(self);
  /* A review can be asked for together with the game. */
  if (state->loading || self->closed)
    return command == DAMA_COMMAND_REVIEW && !self->closed;

  switch (command) {
  case DAMA_COMMAND_HINT:
    return state->live && dama_session_is_movable(self);
  case DAMA_COMMAND_PAUSE:
    return state->live && (begun || watching || state->paused);
  case DAMA_COMMAND_RESIGN:
    return playing;
  case DAMA_COMMAND_OFFER_DRAW:
    return playing && !state->paused && state->offer == DAMA_OFFER_NONE;
  case DAMA_COMMAND_ACCEPT_DRAW:
  case DAMA_COMMAND_DECLINE_DRAW:
    return state->offer == DAMA_OFFER_TO_PLAYER;
  case DAMA_COMMAND_REMATCH:
    return !state->live && dama_mode_is_played(state->details.mode);
  case DAMA_COMMAND_UNDO:
    return !retrying && (dama_session_can_take_back(self) || self->earlier.length > 0);
  case DAMA_COMMAND_REDO:
    return state->live ? self->undone->len > 0 : !retrying && self->later.length > 0;
  case DAMA_COMMAND_FIRST:
  case DAMA_COMMAND_PREVIOUS:
    return shown->parent != NULL;
  case DAMA_COMMAND_NEXT:
    return shown->next != NULL;
  case DAMA_COMMAND_LAST:
    return shown != dama_session_tip(self);
  case DAMA_COMMAND_OTHER_VARIATION:
    return shown->parent && shown->parent->next->sibling;
  case DAMA_COMMAND_REPLAY:
    return !state->live && begun && !retrying;
  case DAMA_COMMAND_FLIP:
  case DAMA_COMMAND_LINES:
    return true;
  case DAMA_COMMAND_INFINITE:
  case DAMA_COMMAND_THREAT:
    return state->lines_shown;
  case DAMA_COMMAND_PROMOTE:
    return dama_session_can_promote(self);
  case DAMA_COMMAND_DELETE:
    return !retrying && dama_session_can_delete(self);
  case DAMA_COMMAND_REVIEW:
    return begun && !reviewing && !retrying;
  case DAMA_COMMAND_CANCEL_REVIEW:
    return reviewing;
  case DAMA_COMMAND_PREVIOUS_MOMENT:
  case DAMA_COMMAND_NEXT_MOMENT:
    return dama_session_key_moment(self, command == DAMA_COMMAND_NEXT_MOMENT) > 0;
  case DAMA_COMMAND_SHOW_SEQUEL:
    return verdict && verdict->played.length > 1;
  case DAMA_COMMAND_SHOW_BETTER:
    return verdict && dama_judgement_is_bad(verdict->judgement);
  case DAMA_COMMAND_RETRY:
    return can_retry(self);
  case DAMA_COMMAND_REVEAL:
    return dama_session_awaits_try(self);
  case DAMA_COMMAND_NEXT_RETRY:
    return retrying && state->retry != DAMA_RETRY_DONE;
  case DAMA_COMMAND_STOP_RETRY:
    return retrying;
  case DAMA_COMMANDS:
    break;
  }
  return false;
}

static void rematch(DamaSession *self) {
  const DamaSetup setup = dama_setup_rematch(self->record);
  dama_session_start(self, &setup);
}

static void replay(DamaSession *self) {
  if (self->state.replaying) {
    dama_session_show(self, self->shown);
    return;
  }
  if (!self->shown->next)
    dama_session_go_to(self, dama_record_root(self->record));
  dama_session_replay_to(self, line_end(self->shown));
}

static void toggle(DamaSession *self, bool *flag) {
  DamaSessionState *state = &self->state;
  *flag = !*flag;
  if (state->lines_shown)
    dama_session_note_help(self, DAMA_HELP_LINES);
  else
    state->infinite = state->threat = false;
  dama_session_publish(self);
}

void dama_session_do(DamaSession *self, DamaSessionCommand command) {
  /* A command that comes after the flag fell was meant for a game that is over. */
  if (dama_session_check_flag(self) || !dama_session_can(self, command))
    return;
  const DamaNode *shown = self->shown;

  switch (command) {
  case DAMA_COMMAND_HINT:
    self->hint = true;
    self->hint_told = false;
    dama_session_note_help(self, DAMA_HELP_HINT);
    dama_session_publish(self);
    break;
  case DAMA_COMMAND_PAUSE:
    dama_session_pause(self);
    break;
  case DAMA_COMMAND_RESIGN:
    dama_session_resign(self);
    break;
  case DAMA_COMMAND_OFFER_DRAW:
    dama_session_offer_draw(self);
    break;
  case DAMA_COMMAND_ACCEPT_DRAW:
    dama_session_accept_draw(self);
    break;
  case DAMA_COMMAND_DECLINE_DRAW:
    dama_session_decline_draw(self);
    break;
  case DAMA_COMMAND_REMATCH:
    rematch(self);
    break;
  case DAMA_COMMAND_UNDO:
    if (dama_session_can_take_back(self))
      dama_session_take_back(self);
    else
      dama_session_restore(self, &self->earlier, &self->later);
    break;
  case DAMA_COMMAND_REDO:
    if (self->state.live)
      dama_session_play_again(self);
    else
      dama_session_restore(self, &self->later, &self->earlier);
    break;
  case DAMA_COMMAND_FIRST:
    dama_session_show(self, dama_record_root(self->record));
    break;
  case DAMA_COMMAND_PREVIOUS:
    dama_session_show(self, shown->parent);
    break;
  case DAMA_COMMAND_NEXT:
    dama_session_show(self, shown->next);
    break;
  case DAMA_COMMAND_LAST:
    dama_session_show(self, shown->next ? line_end(shown) : dama_session_tip(self));
    break;
  case DAMA_COMMAND_OTHER_VARIATION:
    dama_session_show(self, shown->sibling ? shown->sibling : shown->parent->next);
    break;
  case DAMA_COMMAND_REPLAY:
    replay(self);
    break;
  case DAMA_COMMAND_FLIP:
    dama_board_model_set_bottom(self->board,
                                dama_opponent(dama_board_model_get_bottom(self->board)));
    dama_session_publish(self);
    break;
  case DAMA_COMMAND_LINES:
    toggle(self, &self->state.lines_shown);
    break;
  case DAMA_COMMAND_INFINITE:
    toggle(self, &self->state.infinite);
    break;
  case DAMA_COMMAND_THREAT:
    toggle(self, &self->state.threat);
    break;
  case DAMA_COMMAND_PROMOTE:
    dama_session_promote(self);
    break;
  case DAMA_COMMAND_DELETE:
    dama_session_delete(self);
    break;
  case DAMA_COMMAND_REVIEW:
    dama_session_review(self);
    break;
  case DAMA_COMMAND_CANCEL_REVIEW:
    dama_reviewer_cancel(self->reviewer);
    break;
  case DAMA_COMMAND_PREVIOUS_MOMENT:
  case DAMA_COMMAND_NEXT_MOMENT:
    dama_session_show(
        self, dama_session_main_node(
                  self, dama_session_key_moment(self, command == DAMA_COMMAND_NEXT_MOMENT)));
    break;
  case DAMA_COMMAND_SHOW_SEQUEL:
  case DAMA_COMMAND_SHOW_BETTER:
    dama_session_play_verdict(self, command == DAMA_COMMAND_SHOW_BETTER);
    break;
  case DAMA_COMMAND_RETRY:
    dama_session_start_retry(self);
    break;
  case DAMA_COMMAND_REVEAL:
    dama_session_reveal(self);
    break;
  case DAMA_COMMAND_NEXT_RETRY:
    dama_session_next_retry(self);
    break;
  case DAMA_COMMAND_STOP_RETRY:
    dama_session_show(self, shown);
    break;
  case DAMA_COMMANDS:
    break;
  }
}
