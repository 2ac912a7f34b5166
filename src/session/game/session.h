/* The game on the board. It takes commands and announces its state; widgets only draw it.
 *
 * A game is live while it is played here and has no result: its moves extend the main line, and
 * looking back changes nothing. Any other game is open for analysis: moves become variations.
 *
 * Signals:
 *   "changed" ()           anything below; nodes taken from the session before it are void
 *   "opened" ()            another game is on the board, at the user's wish
 *   "ended" ()             the live game has just ended
 *   "tick" ()              a running clock shows another time
 *   "notice" (char *text)  a passing message, as translated plain text */
#pragma once

#include "base/alarm.h"
#include "record/setup.h"
#include "session/board/board-model.h"
#include "session/game/evaluation.h"
#include "session/library/library.h"
#include "session/review/reviewer.h"

/* Zeroed, it means the real time and the real engine. */
typedef struct {
  DamaTimeSource time;
  DamaSearchFunc opponent;
  DamaSearchFunc analyst;
  void *search_data;
  uint32_t seed;
} DamaSessionSources;

typedef struct {
  bool auto_capture; /* play a sole forced capture for the player */
  bool evaluate;
  uint32_t lines;
} DamaSessionOptions;

typedef enum {
  /* The live game */
  DAMA_COMMAND_HINT,
  DAMA_COMMAND_PAUSE, /* or resume */
  DAMA_COMMAND_RESIGN,
  DAMA_COMMAND_OFFER_DRAW,
  DAMA_COMMAND_ACCEPT_DRAW,
  DAMA_COMMAND_DECLINE_DRAW,
  DAMA_COMMAND_REMATCH,
  /* Moves in a live game; annotations in any other */
  DAMA_COMMAND_UNDO,
  DAMA_COMMAND_REDO,
  /* Looking around */
  DAMA_COMMAND_FIRST,
  DAMA_COMMAND_PREVIOUS,
  DAMA_COMMAND_NEXT,
  DAMA_COMMAND_LAST,
  DAMA_COMMAND_OTHER_VARIATION,
  DAMA_COMMAND_REPLAY, /* or stop replaying */
  DAMA_COMMAND_FLIP,
  /* The engine's panel; each switches on and off */
  DAMA_COMMAND_LINES,
  DAMA_COMMAND_INFINITE,
  DAMA_COMMAND_THREAT,
  /* The variation that holds the shown move */
  DAMA_COMMAND_PROMOTE,
  DAMA_COMMAND_DELETE,
  /* The review */
  DAMA_COMMAND_REVIEW,
  DAMA_COMMAND_CANCEL_REVIEW,
  DAMA_COMMAND_PREVIOUS_MOMENT,
  DAMA_COMMAND_NEXT_MOMENT,
  DAMA_COMMAND_SHOW_SEQUEL, /* of the explained move: its refutation, or its combination */
  DAMA_COMMAND_SHOW_BETTER,
  /* Trying one's mistakes again */
  DAMA_COMMAND_RETRY,
  DAMA_COMMAND_REVEAL,
  DAMA_COMMAND_NEXT_RETRY,
  DAMA_COMMAND_STOP_RETRY,
  DAMA_COMMANDS,
} DamaSessionCommand;

typedef enum {
  DAMA_OFFER_NONE,
  DAMA_OFFER_TO_COMPUTER, /* which is judging the position */
  DAMA_OFFER_TO_PLAYER,
} DamaOffer;

/* While it is not off, the mistake is the move after the shown one. */
typedef enum {
  DAMA_RETRY_OFF,
  DAMA_RETRY_ASKING,
  DAMA_RETRY_JUDGING,
  DAMA_RETRY_WRONG, /* the try is still on the board */
  DAMA_RETRY_AGAIN,
  DAMA_RETRY_SOLVED,
  DAMA_RETRY_REVEALED,
  DAMA_RETRY_DONE, /* there are no more */
} DamaRetry;

typedef struct {
  DamaDetails details;
  bool loading;
  bool live;
  bool paused;
  bool replaying;
  bool lines_shown;
  bool infinite;
  bool threat;
  DamaOffer offer;
  DamaSide offered_by;
  DamaRetry retry;
  uint32_t retry_number; /* from 1 */
  uint32_t retry_count;
  uint32_t retry_found;
} DamaSessionState;

#define DAMA_TYPE_SESSION (dama_session_get_type())
G_DECLARE_FINAL_TYPE(DamaSession, dama_session, DAMA, SESSION, GObject)

/* Puts the game that was last on the board back, or if there is none, starts `first`. */
DamaSession *dama_session_new(DamaLibrary *library, DamaReviewer *reviewer, const DamaSetup *first,
                              const DamaSessionSources *sources);

/* Stops the clocks and the engine, and saves. The session does nothing more of its own accord. */
void dama_session_close(DamaSession *self);

void dama_session_set_options(DamaSession *self, DamaSessionOptions options);

/* These three keep the game that was on the board in the library. */
void dama_session_start(DamaSession *self, const DamaSetup *setup);
void dama_session_open(DamaSession *self, DamaGameRef *entry);
/* For analysis. It is stored once something is added to it. */
void dama_session_open_position(DamaSession *self, const DamaPosition *position);

bool dama_session_can(DamaSession *self, DamaSessionCommand command);
/* Does nothing unless dama_session_can(). */
void dama_session_do(DamaSession *self, DamaSessionCommand command);

/* Shows a node of the session's record. */
void dama_session_show(DamaSession *self, const DamaNode *node);

/* Plays a legal move of the shown position, if the player may move there. */
void dama_session_play_move(DamaSession *self, DamaMove move);
/* Adds the moves at `from` and steps through them. In a live game, it plays only the first. */
void dama_session_play_line(DamaSession *self, const DamaNode *from, const DamaMove *moves,
                            size_t count);
/* Points the board's arrow at another move of the shown position than the best; NULL ends that. */
void dama_session_preview(DamaSession *self, const DamaMove *move);

/* Annotate the shown move. `nag` is one of the six marks, or 0 for none. */
void dama_session_set_comment(DamaSession *self, const char *comment);
void dama_session_set_mark(DamaSession *self, uint8_t nag);

/* All lent until the next "changed". */
const DamaSessionState *dama_session_get_state(DamaSession *self);
const DamaRecord *dama_session_get_record(DamaSession *self);
const DamaNode *dama_session_get_shown(DamaSession *self);
DamaGameRef *dama_session_get_entry(DamaSession *self);

/* The main line's node after `ply` moves, or its last. */
const DamaNode *dama_session_main_node(DamaSession *self, uint32_t ply);
/* NULL if the game has no review. It may still be filling in. */
const DamaReview *dama_session_get_review(DamaSession *self);

/* The ply of the shown move, or of the one that its variation branches from. */
uint32_t dama_session_get_main_ply(DamaSession *self);
/* The ply of the marked move that is shown, or whose lines are; else 0. */
uint32_t dama_session_get_explained(DamaSession *self);

/* Lent for the session's life. */
DamaBoardModel *dama_session_get_board(DamaSession *self);
DamaEvaluation *dama_session_get_evaluation(DamaSession *self);

/* The time left in a live game, or else at the shown move; DAMA_NO_CLOCK if there is none. */
int64_t dama_session_get_clock(DamaSession *self, DamaSide side);
