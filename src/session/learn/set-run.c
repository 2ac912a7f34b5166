/* One of the user's own sets, in its order. It has no part in the rating. */
#include "base/i18n.h"
#include "session/learn/activity.h"

typedef struct {
  DamaActivity base;
  DamaPuzzleSet *set;
  uint32_t next;
  bool all; /* also those that are solved */

  /* Of the puzzle in hand. */
  char *note;
  bool failed;
  bool revealed;
} Run;

static bool is_solved(const Run *self, uint32_t index) {
  return dama_progress_has_solved_own(self->base.progress, self->set, index);
}

static bool pose(DamaActivity *base) {
  Run *self = (Run *)base;
  for (; self->next < self->set->puzzles->len; self->next++) {
    g_autoptr(DamaRecord) record = self->all || !is_solved(self, self->next)
                                       ? dama_puzzle_set_read(self->set, self->next)
                                       : NULL;
    if (!record)
      continue;
    const DamaPuzzle task = dama_own_puzzle_task(record);
    self->next++;
    self->failed = self->revealed = false;
    g_free(self->note);
    self->note = dama_own_puzzle_note(record);
    dama_drill_start(base->drill, &task, DAMA_OTHER_MOVES_JUDGED);
    return true;
  }
  return false;
}

static void describe(DamaActivity *base, DamaCaption *caption) {
  const Run *self = (Run *)base;
  const bool white = dama_drill_get_task(base->drill)->position.turn == DAMA_WHITE;
  g_autofree char *name = dama_isolate(self->set->name);
  caption->title = g_strdup(white ? _("White to move") : _("Black to move"));
  /* Translators: the name of a set, a puzzle's number, and how many the set has. */
  caption->subtitle =
      g_strdup_printf(_("%s · Puzzle %u of %u"), name, self->next, self->set->puzzles->len);
  caption->task = g_strdup(self->note ? self->note : _("Find the best move."));
  caption->offers = dama_activity_is_over(base)
                        ? DAMA_COACH_ANALYSIS | DAMA_COACH_CONTINUE
                        : DAMA_COACH_HINT | DAMA_COACH_SOLUTION | DAMA_COACH_SKIP;
}

static void finished(DamaActivity *base) {
  const Run *self = (Run *)base;
  if (!self->failed)
    dama_progress_solve_own(base->progress, self->set, self->next - 1, dama_activity_now(base));
  if (self->revealed)
    dama_coach_say(base->coach, DAMA_REMARK_PLAIN, _("That was the solution."));
  else
    dama_coach_say(base->coach, DAMA_REMARK_TRIUMPH,
                   self->failed && !is_solved(self, self->next - 1)
                       ? _("Solved. This puzzle will come back for another try.")
                       : _("Solved!"));
}

static void wrong(DamaActivity *base, const DamaVerdict *verdict) {
  g_autofree char *why = dama_verdict_refutation(verdict, dama_drill_get_position(base->drill));
  ((Run *)base)->failed = true;
  dama_coach_say(base->coach, DAMA_REMARK_CORRECTION, why);
}

static void helped(DamaActivity *base, bool revealed) {
  Run *self = (Run *)base;
  self->failed = true;
  self->revealed = revealed;
}

static void clear(DamaActivity *base) {
  Run *self = (Run *)base;
  dama_puzzle_set_free(self->set);
  g_free(self->note);
}

void dama_coach_start_set(DamaCoach *self, const DamaPuzzleSet *set, uint32_t first, bool all) {
  static const DamaActivityKind kind = {pose,  describe,         finished,
                                        wrong, .helped = helped, .clear = clear};
  dama_coach_begin(self,
                   g_memdup2(&(Run){{&kind}, dama_puzzle_set_copy(set), first, all}, sizeof(Run)));
}
