/* Takes the player through lessons, puzzles and endings on a board of its own, and notes their
 * progress.
 *
 * Signals:
 *   "changed" ()  the state
 *   "posed" ()    a new task is on the board
 *   "said" ()     there is a new remark */
#pragma once

#include "learn/playouts.h"
#include "session/endgames.h"
#include "session/learn/drill.h"
#include "session/learn/progress.h"

typedef enum {
  DAMA_REMARK_PLAIN,
  DAMA_REMARK_PRAISE,
  DAMA_REMARK_TRIUMPH, /* praise for a whole lesson, puzzle or ending */
  DAMA_REMARK_CORRECTION,
} DamaRemarkTone;

/* What the player can ask for. */
typedef enum {
  DAMA_COACH_HINT = 1 << 0,
  DAMA_COACH_SOLUTION = 1 << 1,
  DAMA_COACH_SKIP = 1 << 2,
  DAMA_COACH_ANALYSIS = 1 << 3,
  DAMA_COACH_FIRST_GAME = 1 << 4,
  DAMA_COACH_RETURN = 1 << 5, /* to the game from which a lesson was opened */
  DAMA_COACH_AGAIN = 1 << 6,  /* a new streak */
  DAMA_COACH_CONTINUE = 1 << 7,
} DamaCoachOffer;

/* Its texts are translated and plain. */
typedef struct {
  char *title;
  char *subtitle;
  char *task;
  uint32_t offers; /* of DamaCoachOffer. Once the task is over, the last of them is the way on */
} DamaCaption;

typedef struct {
  bool active; /* else the rest is empty */
  DamaCaption caption;
  const DamaPuzzle *puzzle; /* or any other task as one */
  bool players_turn;
  bool over;
  const char *remark; /* translated plain text, or NULL */
  DamaRemarkTone tone;
} DamaCoachState;

#define DAMA_TYPE_COACH (dama_coach_get_type())
G_DECLARE_FINAL_TYPE(DamaCoach, dama_coach, DAMA, COACH, GObject)

DamaCoach *dama_coach_new(DamaEnvironment *environment, DamaReviewer *judge,
                          DamaProgress *progress);

/* Lent for the coach's life. Loading the progress is up to the caller. */
DamaBoardModel *dama_coach_get_board(DamaCoach *self);
/* Its pointers are lent until the next "changed". */
DamaCoachState dama_coach_get_state(DamaCoach *self);

/* Each of these replaces what the coach was doing. */

/* The lessons from this one on, or with NULL from the first that is not finished. */
void dama_coach_start_lessons(DamaCoach *self, const DamaLesson *lesson);
/* One lesson, and then back to the game. */
void dama_coach_explain_rule(DamaCoach *self, const DamaLesson *lesson);
/* Near the player's rating, and with all of `themes`. */
void dama_coach_start_puzzles(DamaCoach *self, DamaThemes themes);
void dama_coach_start_personal(DamaCoach *self);
void dama_coach_start_daily(DamaCoach *self);
void dama_coach_start_streak(DamaCoach *self);
/* Copies the set, and goes through it from `first`; without `all`, past those that are solved. */
void dama_coach_start_set(DamaCoach *self, const DamaPuzzleSet *set, uint32_t first, bool all);
/* The course from this ending on. `endgames` solves the tables that it needs. */
void dama_coach_start_endings(DamaCoach *self, const DamaPlayout *ending, DamaEndgames *endgames);

/* To the next task, where that is on offer; after the last, the coach stops. */
void dama_coach_go_on(DamaCoach *self);
void dama_coach_stop(DamaCoach *self);

/* On the player's turn, where they are on offer. Like a wrong move, either makes a puzzle count as
 * failed. The first hint is the piece, and the second the move. */
void dama_coach_hint(DamaCoach *self);
void dama_coach_reveal(DamaCoach *self);
