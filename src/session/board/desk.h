/* One board with the game on it. It joins a cursor, the engine's opinion and the review to a board
 * model, and speaks to the referee for the people at this screen. What the board is for follows
 * from which objects it has: a referee while the game is played, a retry while mistakes are tried,
 * a scribe while its main line is entered or corrected.
 *
 * Signals:
 *   "ended" ()                      the game has just ended
 *   "notice" (char *text)           a passing message, as translated plain text
 *   "outgrown" (const DamaMove *)   a move was played in a game that has no room for it
 *   "settled" ()                    something happened, so other commands may be possible
 * Properties:
 *   "analysis", "evaluation", "guide"
 *   "stage", "live", "veiled", "retrying", "bottom"
 *   "guiding"  the guided review is open, and the game is not live
 *   "white-clock", "black-clock"  as they are to be shown, or DAMA_NO_CLOCK */
#pragma once

#include "session/board/evaluation.h"
#include "session/board/scribe.h"
#include "session/game/mentor.h"
#include "session/review/walk.h"

typedef enum {
  /* A live game */
  DAMA_STAGE_PLAYING,
  DAMA_STAGE_LOOKING_BACK,
  DAMA_STAGE_TRYING,
  DAMA_STAGE_PAUSED,
  DAMA_STAGE_OFFERED, /* a person is to answer */
  DAMA_STAGE_WARNED,  /* the coach has spoken against the last move */
  /* Any other */
  DAMA_STAGE_UNFINISHED, /* begun in Dama, and could go on */
  DAMA_STAGE_FINISHED,   /* played in Dama to its end */
  DAMA_STAGE_RECORDED,   /* decided elsewhere */
  DAMA_STAGE_OPEN,       /* an analysis, or a record without a result */
  DAMA_STAGE_WRITING,    /* it has a scribe */
} DamaStage;

#define DAMA_TYPE_STAGE (dama_stage_get_type())
GType dama_stage_get_type(void);

#define DAMA_TYPE_DESK (dama_desk_get_type())
G_DECLARE_FINAL_TYPE(DamaDesk, dama_desk, DAMA, DESK, GObject)

/* `referee` is NULL unless the game is to be played. The desk starts out of view. */
DamaDesk *dama_desk_new(DamaEnvironment *environment, DamaReviewer *reviewer, DamaGame *game,
                        DamaReferee *referee);
/* The referee that it had must have been dismissed. */
void dama_desk_set_game(DamaDesk *self, DamaGame *game, DamaReferee *referee);
/* Out of view it takes no moves, the engine rests, and the referee is unattended,
 * unless a friend is playing. */
void dama_desk_set_in_view(DamaDesk *self, bool in_view);

/* Lent for the desk's life. */
DamaBoardModel *dama_desk_get_board(DamaDesk *self);
DamaAnalysis *dama_desk_get_analysis(DamaDesk *self);
DamaEvaluation *dama_desk_get_evaluation(DamaDesk *self);
DamaGuide *dama_desk_get_guide(DamaDesk *self);
DamaWalk *dama_desk_get_walk(DamaDesk *self);
/* Lent until they change. The last three may be NULL. */
DamaGame *dama_desk_get_game(DamaDesk *self);
const DamaNode *dama_desk_get_shown(DamaDesk *self);
DamaReferee *dama_desk_get_referee(DamaDesk *self);
DamaRetry *dama_desk_get_retry(DamaDesk *self);
DamaScribe *dama_desk_get_scribe(DamaDesk *self);

DamaStage dama_desk_get_stage(DamaDesk *self);
bool dama_desk_is_live(DamaDesk *self);
bool dama_desk_is_movable(DamaDesk *self);
/* Whether a person at this screen plays that side of the game being played. */
bool dama_desk_is_seated(DamaDesk *self, DamaSide side);
int64_t dama_desk_get_clock(DamaDesk *self, DamaSide side);

/* The friend who is seated at another screen, or NULL. Lent until "settled". */
DamaPlayer *dama_desk_get_far(DamaDesk *self);
/* A game with a friend that is not over. No help of any kind is to be had for it. */
bool dama_desk_bars_help(DamaDesk *self);

/* A live game that people play other than for practice. It hides the evaluation until asked. */
bool dama_desk_is_contest(DamaDesk *self);
/* Whether the evaluation is to be seen. Outside a contest the user's option decides. */
bool dama_desk_is_evaluating(DamaDesk *self);
/* Shows it in a contest, which counts as help, or hides it again. */
void dama_desk_reveal_evaluation(DamaDesk *self, bool revealed);

/* What the coach of a practice game says now, or NULL. Lent until "settled". */
const DamaAdvice *dama_desk_get_advice(DamaDesk *self);
/* Plays on in spite of its warning. */
void dama_desk_overrule(DamaDesk *self);

/* Shows a node of the game or of the trial. This ends a retry. */
void dama_desk_show(DamaDesk *self, const DamaNode *node);
void dama_desk_flip(DamaDesk *self);
/* A legal move of the shown position: the person's move, a trial, or a variation. */
void dama_desk_play_move(DamaDesk *self, DamaMove move);
/* Steps through a line from the shown position. At a person's turn it plays the first move. */
void dama_desk_play_line(DamaDesk *self, const DamaMove *moves, size_t count);

/* For a game that can be corrected. A scribe also comes unasked when the game gets a rest. */

/* Goes to the end of the main line, to add moves there or to mend the rest. */
void dama_desk_enter_moves(DamaDesk *self);
/* The scribe, or a new one for a correction that must begin at once. Lent until "settled". */
DamaScribe *dama_desk_call_scribe(DamaDesk *self);
void dama_desk_stop_writing(DamaDesk *self);

/* Annotate the shown move. A trial that is annotated is kept. */
void dama_desk_set_comment(DamaDesk *self, const char *text);
void dama_desk_set_mark(DamaDesk *self, DamaMoveMark mark);

/* Each of these counts as help in a live game. */
void dama_desk_note_help(DamaDesk *self, DamaHelp help);
void dama_desk_hint(DamaDesk *self);
void dama_desk_review(DamaDesk *self);
