/* A game being played: whose turn it is, the clocks, offers, take-backs and the end. It knows no
 * board and no library. Every command names its side, and does nothing where it is not allowed or
 * comes after a flag has fallen.
 *
 * A game with a friend is attended from the start, its result is final, and nothing that was taken
 * back is redone.
 *
 * Signals:
 *   "ended" ()
 *   "declined" (guint side, guint offer)  that side has refused a DamaOffer
 *   "rematch" ()             both sides want one
 *   "settled" ()             a command or an event has been dealt with
 * Properties, which change together at the end of a command:
 *   "live", "paused", "offer"
 *   "white-clock", "black-clock"  in milliseconds; notified when they read differently */
#pragma once

#include "session/environment.h"
#include "session/game/game.h"
#include "session/game/player.h"

#define DAMA_TYPE_REFEREE (dama_referee_get_type())
G_DECLARE_FINAL_TYPE(DamaReferee, dama_referee, DAMA, REFEREE, GObject)

/* For an unfinished game, or any game with a friend. Other games start unattended. */
DamaReferee *dama_referee_new(DamaEnvironment *environment, DamaGame *game, DamaPlayer *white,
                              DamaPlayer *black);

DamaPlayer *dama_referee_get_player(DamaReferee *self, DamaSide side);
bool dama_referee_is_live(DamaReferee *self);
bool dama_referee_is_paused(DamaReferee *self);
/* DAMA_NO_CLOCK in a game without clocks. */
int64_t dama_referee_get_clock(DamaReferee *self, DamaSide side);
/* The open offer, and in `by`, which may be NULL, the side that made it. */
DamaOffer dama_referee_get_offer(DamaReferee *self, DamaSide *by);

/* While nobody attends, no player is asked for a move, a game whose clocks have started is paused,
 * and a result is final. */
void dama_referee_set_attended(DamaReferee *self, bool attended);
/* The game is no longer played here: its clocks are written down, it stops being live, and its
 * players are free for another. */
void dama_referee_dismiss(DamaReferee *self);

bool dama_referee_can_pause(DamaReferee *self);
void dama_referee_set_paused(DamaReferee *self, bool paused);
/* Stops the clocks and keeps the computer's reply back, without a pause. The next turn ends it. */
void dama_referee_set_waiting(DamaReferee *self, bool waiting);

/* A move ends a pause. */
void dama_referee_move(DamaReferee *self, DamaSide side, DamaMove move);
/* Binds the side to a piece, under touch-move. */
void dama_referee_touch(DamaReferee *self, DamaSide side, DamaSquare square);
void dama_referee_note_help(DamaReferee *self, DamaHelp help);

bool dama_referee_can_resign(DamaReferee *self);
void dama_referee_resign(DamaReferee *self, DamaSide side);

/* A side offers a draw at most once for each of its moves, and within the game's limit. A friend is
 * asked for a take-back once in a position. */
bool dama_referee_can_offer(DamaReferee *self, DamaSide side, DamaOffer offer);
/* A take-back returns to the side's last turn, or undoes its resignation. */
void dama_referee_offer(DamaReferee *self, DamaSide side, DamaOffer offer);
void dama_referee_answer(DamaReferee *self, DamaSide side, bool accepted);

/* Undoes the latest take-back: the moves, the clocks and the result are as they were. */
bool dama_referee_can_redo(DamaReferee *self);
void dama_referee_redo(DamaReferee *self);

/* If the game is over, its result can no longer be taken back. */
void dama_referee_seal(DamaReferee *self);

/* The game as the referee at another screen has it. */
typedef struct {
  const DamaMove *moves; /* legal, from the game's first position */
  size_t count;
  int64_t left_ms[2];
  bool running; /* the clock of the side to move */
  bool paused;
  DamaOffer offer;
  DamaSide offered_by;
  DamaEnding ending;
  DamaResult result;
} DamaRuling;

/* Makes the game agree with it. From then on this referee is a deputy: it calls no flag, does not
 * pause, and leaves what follows from an accepted offer to the next ruling. */
void dama_referee_follow(DamaReferee *self, const DamaRuling *ruling);
