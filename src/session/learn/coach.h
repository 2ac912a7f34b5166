/* Takes the player through lessons and puzzles on a board of its own, and notes their progress.
 *
 * Signals:
 *   "changed" ()  the state
 *   "posed" ()    a new step or puzzle is on the board
 *   "said" ()     there is a new remark */
#pragma once

#include "session/learn/drill.h"
#include "session/learn/progress.h"

typedef enum {
  DAMA_COACH_IDLE,
  DAMA_COACH_LESSON,
  DAMA_COACH_PUZZLES,
  DAMA_COACH_PERSONAL,
} DamaCoachMode;

typedef enum { DAMA_REMARK_PLAIN, DAMA_REMARK_PRAISE, DAMA_REMARK_CORRECTION } DamaRemarkTone;

typedef struct {
  DamaCoachMode mode;
  const DamaLesson *lesson; /* in a lesson */
  uint32_t step;
  const DamaPuzzle *puzzle; /* or the lesson's step as one */
  bool players_turn;
  bool over;
  int32_t rating_change; /* that this puzzle has brought */
  const char *remark;    /* translated plain text, or NULL */
  DamaRemarkTone tone;
} DamaCoachState;

#define DAMA_TYPE_COACH (dama_coach_get_type())
G_DECLARE_FINAL_TYPE(DamaCoach, dama_coach, DAMA, COACH, GObject)

DamaCoach *dama_coach_new(DamaEnvironment *environment, DamaReviewer *judge,
                          DamaProgress *progress);

/* Lent for the coach's life. Loading the progress is up to the caller. */
DamaBoardModel *dama_coach_get_board(DamaCoach *self);
DamaProgress *dama_coach_get_progress(DamaCoach *self);
/* Its pointers are lent until the next "changed". */
DamaCoachState dama_coach_get_state(DamaCoach *self);

/* How many personal puzzles are new or due. */
uint32_t dama_coach_count_personal(DamaCoach *self);

void dama_coach_start_lesson(DamaCoach *self, const DamaLesson *lesson);
/* Where no personal puzzle is waiting, the coach goes idle. */
void dama_coach_start_puzzles(DamaCoach *self, bool personal);
void dama_coach_start_theme(DamaCoach *self, DamaPuzzleTheme theme);
/* To the next step, lesson or puzzle; after the last, the coach goes idle. A puzzle can be skipped,
 * and a step cannot. */
void dama_coach_go_on(DamaCoach *self);
void dama_coach_stop(DamaCoach *self);

/* On the player's turn. Like a wrong move, either makes a puzzle count as failed. The first hint
 * is the piece, and the second the move. */
void dama_coach_hint(DamaCoach *self);
void dama_coach_reveal(DamaCoach *self);
