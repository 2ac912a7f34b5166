/* Which games are open, on which desks, and their wiring to the library. Play always holds the game
 * in progress. Any other game opens on the side desk, which exists only while it has one.
 *
 * Signals:
 *   "opened" (DamaDesk *)  the user asked for what is on that desk now, and should see it
 *   "laid" ()              another game has come to Play; at the start also if none came back
 *   "failed" (char *text)  a game could not be opened; translated plain text
 * Properties:
 *   "side"   the side desk, or NULL
 *   "front"  the desk that is in view, or last was
 *   "far"    the DamaPlayer who is seated at another screen, or NULL */
#pragma once

#include "record/setup.h"
#include "session/board/desk.h"

#define DAMA_TYPE_SESSION (dama_session_get_type())
G_DECLARE_FINAL_TYPE(DamaSession, dama_session, DAMA, SESSION, GObject)

/* Puts the game that was last on Play back, or if there is none, starts `first`. */
DamaSession *dama_session_new(DamaEnvironment *environment, DamaLibrary *library,
                              DamaReviewer *reviewer, const DamaSetup *first);

/* Stops the clocks and the engines, and saves. Nothing is stored afterwards. */
void dama_session_close(DamaSession *self);

/* All lent. */
DamaDesk *dama_session_get_play(DamaSession *self);
DamaDesk *dama_session_get_side(DamaSession *self);
DamaDesk *dama_session_get_front(DamaSession *self);

/* Tells which desk the user sees; NULL for none. */
void dama_session_set_view(DamaSession *self, DamaDesk *desk);

/* Begins a game on Play. The one that was there stays in the library. */
void dama_session_start(DamaSession *self, const DamaSetup *setup);

/* The same for a game that has begun elsewhere. Takes `record`. */
void dama_session_start_record(DamaSession *self, DamaRecord *record);

/* A game with a friend is stored from the start, but is played only while someone sits on the far
 * side. This seats `far` in the one on Play, under a new referee, or with NULL lets the game rest.
 * The seat is kept for a rematch, and lost when any other game comes to Play. */
void dama_session_seat(DamaSession *self, DamaPlayer *far);
/* Lent, or NULL. */
DamaPlayer *dama_session_get_far(DamaSession *self);
/* Of the game with a friend on Play. An empty name changes nothing. */
void dama_session_name_friend(DamaSession *self, const char *name);

/* Like dama_session_start() for another person, without "opened": Play gets their unfinished game,
 * which may be NULL, or else a fresh one. */
void dama_session_hand_over(DamaSession *self, const DamaSetup *fresh, DamaGameRef *unfinished);

/* An unfinished game of one's own goes on, on Play, if no other is in progress there. */
void dama_session_open(DamaSession *self, DamaGameRef *ref);
/* To look at the game where it reached `position`, under whichever rule set. */
void dama_session_open_at(DamaSession *self, DamaGameRef *ref, const DamaPosition *position);
/* For analysis. It is stored once something is added to it. */
void dama_session_open_position(DamaSession *self, const DamaPosition *position);
/* To write down a game that was played elsewhere. It is stored from its first move on. */
void dama_session_enter_game(DamaSession *self, DamaRules rules);

/* Moves an unfinished game from the side desk to Play. */
void dama_session_continue(DamaSession *self);
/* Puts a stored game on Play, finished or not. If it is open already, that copy is taken. */
void dama_session_take_up(DamaSession *self, DamaGame *loaded);
void dama_session_close_side(DamaSession *self);
