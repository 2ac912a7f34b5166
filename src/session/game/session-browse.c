/* Which position is shown, and replays. */
#include "session/game/session-private.h"

enum { REPLAY_PAUSE_MS = 650 };

void dama_session_draw_shown(DamaSession *self, bool animate) {
  const DamaNode *node = self->shown;
  if (node->parent)
    dama_board_model_show_move(self->board, &node->parent->position, node->move, animate);
  else
    dama_board_model_show(self->board, &node->position);
}

void dama_session_go_to(DamaSession *self, const DamaNode *node) {
  if (node == self->shown)
    return;
  const bool forward = self->shown && node->parent == self->shown;
  /* Outsiders see the record's nodes as const; they are the session's own to change. */
  self->shown = (DamaNode *)node;
  self->hint = false;
  self->previewing = false;
  self->commenting = NULL;
  dama_session_draw_shown(self, forward);
}

void dama_session_stop_replay(DamaSession *self) {
  self->state.replaying = false;
  dama_alarm_unset(self->replay_alarm);
}

void dama_session_show(DamaSession *self, const DamaNode *node) {
  dama_session_stop_replay(self);
  dama_session_stop_retry(self);
  if (dama_node_is_main_line(node))
    self->explained = 0;
  dama_session_go_to(self, node);
  dama_session_publish(self);
}

void dama_session_replay_to(DamaSession *self, const DamaNode *end) {
  self->replay_end = end;
  self->state.replaying = self->shown != end;
  const int64_t travel_ms = self->shown->parent ? dama_move_travel_ms(self->shown->move) : 0;
  if (self->state.replaying)
    dama_alarm_set(self->replay_alarm, dama_session_now(self) + travel_ms + REPLAY_PAUSE_MS);
  dama_session_publish(self);
}

void dama_session_on_replay_alarm(void *data) {
  DamaSession *self = data;
  const DamaNode *step = self->replay_end;
  while (step->parent != self->shown)
    step = step->parent;
  dama_session_go_to(self, step);
  dama_session_replay_to(self, self->replay_end);
}

void dama_session_play_line(DamaSession *self, const DamaNode *from, const DamaMove *moves,
                            size_t count) {
  if (count == 0 || self->state.loading || self->state.retry != DAMA_RETRY_OFF)
    return;
  if (self->state.live) {
    if (from == self->shown)
      dama_session_play_move(self, moves[0]);
    return;
  }
  if (!dama_record_root(self->record)->next && self->state.details.mode != DAMA_MODE_ANALYSIS) {
    /* A record without moves has nothing to vary, so the analysis becomes a game of its own. */
    const DamaPosition position = from->position;
    dama_session_open_position(self, &position);
    from = self->shown;
  }
  dama_session_stop_replay(self);
  DamaNode *last = NULL;
  const DamaNode *first = dama_session_add_line(self, (DamaNode *)from, moves, count, &last);
  self->shown = first->parent;
  dama_session_go_to(self, first);
  dama_session_replay_to(self, last);
}

void dama_session_play_move(DamaSession *self, DamaMove move) {
  if (!dama_session_is_movable(self) || !dama_move_complete(&self->shown->position, &move))
    return;
  const DamaSquare touched = self->state.details.touched;
  self->explained = 0;
  if (dama_session_awaits_try(self))
    dama_session_try_move(self, move);
  else if (!self->state.live)
    dama_session_play_line(self, self->shown, &move, 1);
  else if (touched == DAMA_NO_SQUARE || touched == move.from)
    dama_session_commit_move(self, move);
}
