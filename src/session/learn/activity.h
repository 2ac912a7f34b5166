/* One thing that the coach can be doing: the lessons, a run of puzzles or an ending. The coach has
 * the board, the drill and the hints; an activity chooses the tasks, and says and keeps what comes
 * of them. Only the coach and the activities include this. */
#pragma once

#include "session/learn/coach.h"

typedef struct DamaActivity DamaActivity;

typedef struct {
  /* Starts the first or the next task on the drill. False if there is none. */
  bool (*pose)(DamaActivity *self);
  /* Fills in what is shown of the task as it stands. */
  void (*describe)(DamaActivity *self, DamaCaption *caption);
  /* These three follow the drill's signals. `wrong` may be NULL, as may all below. */
  void (*finished)(DamaActivity *self);
  void (*wrong)(DamaActivity *self, const DamaVerdict *verdict);
  void (*tried)(DamaActivity *self, DamaMove move);
  /* The player took a hint, or asked for the solution. */
  void (*helped)(DamaActivity *self, bool revealed);
  void (*clear)(DamaActivity *self);
} DamaActivityKind;

/* An activity's own structure begins with this. The coach fills in all but the kind. */
struct DamaActivity {
  const DamaActivityKind *kind;
  DamaCoach *coach;
  DamaDrill *drill;
  DamaProgress *progress;
  DamaEnvironment *environment;
};

/* Takes the activity, which g_free() frees. It begins once the progress is loaded. */
void dama_coach_begin(DamaCoach *self, DamaActivity *activity);

/* Copies the remark, which may be NULL. */
void dama_coach_say(DamaCoach *self, DamaRemarkTone tone, const char *remark);
/* Draws the move that is wanted, when it is next the player's turn. */
void dama_coach_point(DamaCoach *self);

static inline bool dama_activity_is_over(const DamaActivity *self) {
  return dama_drill_get_phase(self->drill) == DAMA_DRILL_OVER;
}

static inline int64_t dama_activity_now(const DamaActivity *self) {
  return dama_environment_today(self->environment);
}
