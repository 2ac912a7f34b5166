/* Plays a line on a board with the player: it makes the replies, takes wrong moves back and shows
 * the solution, each at a pace that can be followed. Its owner judges the player's moves. */
#pragma once

#include "base/alarm.h"
#include "learn/puzzles.h"
#include "session/board/board-model.h"

typedef enum {
  DAMA_DRILL_TURN,    /* the player is to move */
  DAMA_DRILL_JUDGING, /* the player's move is shown, and awaits _accept() or _reject() */
  DAMA_DRILL_REPLYING,
  DAMA_DRILL_TAKING_BACK,
  DAMA_DRILL_REVEALING,
  DAMA_DRILL_OVER,
} DamaDrillPhase;

/* Read the fields freely. It must stay at one address. */
typedef struct {
  DamaBoardModel *board;
  DamaPuzzle puzzle;
  DamaDrillPhase phase;
  uint32_t ply;          /* moves of the line that have been made */
  DamaPosition position; /* after them */
  DamaMove tried;

  DamaTimeSource time;
  DamaAlarm *alarm;
  DamaAlarmFunc went_on;
  void *data;
} DamaDrill;

/* `went_on` is called after each change that time alone brings. */
void dama_drill_init(DamaDrill *self, const DamaTimeSource *time, DamaAlarmFunc went_on,
                     void *data);
void dama_drill_clear(DamaDrill *self);

void dama_drill_start(DamaDrill *self, const DamaPuzzle *puzzle);
void dama_drill_stop(DamaDrill *self);

void dama_drill_try(DamaDrill *self, DamaMove move);
/* A move that leaves the line ends the drill. */
void dama_drill_accept(DamaDrill *self);
void dama_drill_reject(DamaDrill *self);

/* On the player's turn: rings the piece to move, or else draws the whole move. */
void dama_drill_point(DamaDrill *self, bool whole_move);
/* On the player's turn: plays the rest of the line. */
void dama_drill_reveal(DamaDrill *self);
