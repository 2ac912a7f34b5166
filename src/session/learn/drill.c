#include "session/learn/drill.h"

enum { REPLY_MS = 350, TAKE_BACK_MS = 700, REVEAL_MS = 650 };

static void enter(DamaDrill *self, DamaDrillPhase phase) {
  self->phase = phase;
  dama_alarm_unset(self->alarm);
  dama_board_model_set_shapes(self->board, NULL);
  dama_board_model_set_movable(self->board, phase == DAMA_DRILL_TURN);
}

static void wait_after(DamaDrill *self, DamaMove move, DamaDrillPhase phase, int64_t pause_ms) {
  enter(self, phase);
  dama_alarm_set(self->alarm, dama_time_now(&self->time) + dama_move_travel_ms(move) + pause_ms);
}

/* Counts the line's next move as made. */
static void advance(DamaDrill *self, DamaDrillPhase next) {
  const DamaMove move = self->puzzle.moves[self->ply++];
  self->position = dama_play(&self->position, move);
  if (self->ply == self->puzzle.length)
    enter(self, DAMA_DRILL_OVER);
  else if (next == DAMA_DRILL_TURN)
    enter(self, next);
  else
    wait_after(self, move, next, next == DAMA_DRILL_REVEALING ? REVEAL_MS : REPLY_MS);
}

static void play_next(DamaDrill *self, DamaDrillPhase next) {
  dama_board_model_show_move(self->board, &self->position, self->puzzle.moves[self->ply], true);
  advance(self, next);
}

static void ring(void *data) {
  DamaDrill *self = data;
  if (self->phase == DAMA_DRILL_TAKING_BACK) {
    dama_board_model_show(self->board, &self->position);
    enter(self, DAMA_DRILL_TURN);
  } else {
    play_next(self, self->phase == DAMA_DRILL_REVEALING ? DAMA_DRILL_REVEALING : DAMA_DRILL_TURN);
  }
  self->went_on(self->data);
}

void dama_drill_init(DamaDrill *self, const DamaTimeSource *time, DamaAlarmFunc went_on,
                     void *data) {
  *self = (DamaDrill){.board = dama_board_model_new(),
                      .phase = DAMA_DRILL_OVER,
                      .time = *time,
                      .went_on = went_on,
                      .data = data};
  self->alarm = dama_alarm_new(&self->time, ring, self);
}

void dama_drill_clear(DamaDrill *self) {
  g_clear_pointer(&self->alarm, dama_alarm_free);
  g_clear_object(&self->board);
}

void dama_drill_start(DamaDrill *self, const DamaPuzzle *puzzle) {
  self->puzzle = *puzzle;
  self->position = puzzle->position;
  self->ply = 0;
  dama_board_model_set_bottom(self->board, self->position.turn);
  dama_board_model_show(self->board, &self->position);
  dama_board_model_set_suggestion(self->board, NULL);
  dama_board_model_cancel(self->board);
  enter(self, DAMA_DRILL_TURN);
}

void dama_drill_stop(DamaDrill *self) {
  enter(self, DAMA_DRILL_OVER);
}

void dama_drill_try(DamaDrill *self, DamaMove move) {
  self->tried = move;
  dama_board_model_show_move(self->board, &self->position, move, true);
  enter(self, DAMA_DRILL_JUDGING);
}

void dama_drill_accept(DamaDrill *self) {
  if (dama_move_equal(self->tried, self->puzzle.moves[self->ply]))
    advance(self, DAMA_DRILL_REPLYING);
  else
    enter(self, DAMA_DRILL_OVER);
}

void dama_drill_reject(DamaDrill *self) {
  wait_after(self, self->tried, DAMA_DRILL_TAKING_BACK, TAKE_BACK_MS);
}

void dama_drill_point(DamaDrill *self, bool whole_move) {
  const DamaMove *move = &self->puzzle.moves[self->ply];
  const DamaShape circle = {move->from, move->from, DAMA_SHAPE_BLUE};
  g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(DamaShape));
  g_array_append_vals(shapes, &circle, whole_move ? 0 : 1);
  dama_board_model_set_shapes(self->board, shapes);
  dama_board_model_set_suggestion(self->board, whole_move ? move : NULL);
}

void dama_drill_reveal(DamaDrill *self) {
  play_next(self, DAMA_DRILL_REVEALING);
}
