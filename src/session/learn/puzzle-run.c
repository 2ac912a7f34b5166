/* Puzzles, one after another: near the player's rating, from their games, of the day, or in a
 * streak. All count alike, and differ in how the next is chosen. */
#include "base/i18n.h"
#include "session/learn/activity.h"

typedef struct {
  DamaActivity base;
  DamaThemes themes; /* that are being trained */
  uint32_t day;      /* of the daily puzzle, once it is posed */
  uint32_t streak;
  uint32_t record; /* before this streak */

  /* Of the puzzle in hand. */
  bool counted; /* its attempt has been noted */
  bool failed;
  bool revealed;
  int32_t rating_change;
} Run;

static const DamaPractice *practice(const Run *self) {
  return dama_progress_get_practice(self->base.progress);
}

static const DamaPuzzle *puzzle_of(const Run *self) {
  return dama_drill_get_task(self->base.drill);
}

static void start(Run *self, const DamaPuzzle *puzzle) {
  self->counted = self->failed = self->revealed = false;
  self->rating_change = 0;
  dama_drill_start(self->base.drill, puzzle, DAMA_OTHER_MOVES_JUDGED);
}

static void start_shipped(Run *self, const DamaPuzzleEntry *entry) {
  const DamaPuzzle puzzle = dama_puzzle_read(entry);
  start(self, &puzzle);
}

/* What happens first in a puzzle decides how it counts. */
static void count(Run *self, bool solved) {
  if (self->counted)
    return;
  const int32_t before = dama_practice_totals(practice(self)).rating;
  self->counted = true;
  self->failed = !solved;
  dama_progress_add_attempt(self->base.progress, puzzle_of(self), solved,
                            dama_activity_now(&self->base));
  self->rating_change = dama_practice_totals(practice(self)).rating - before;
}

static void finished(DamaActivity *base) {
  Run *self = (Run *)base;
  count(self, true);
  if (self->revealed)
    dama_coach_say(base->coach, DAMA_REMARK_PLAIN,
                   _("That was the solution. This puzzle will come back."));
  else
    dama_coach_say(base->coach, DAMA_REMARK_TRIUMPH,
                   self->failed ? _("Solved. This puzzle will come back for another try.")
                                : _("Solved!"));
}

static void wrong(DamaActivity *base, const DamaVerdict *verdict) {
  g_autofree char *why = dama_verdict_refutation(verdict, dama_drill_get_position(base->drill));
  count((Run *)base, false);
  dama_coach_say(base->coach, DAMA_REMARK_CORRECTION, why);
}

static void helped(DamaActivity *base, bool revealed) {
  Run *self = (Run *)base;
  self->revealed = revealed;
  count(self, false);
}

/* The themes would give the solution away, so they are named afterwards. */
static char *task_text(const Run *self) {
  const DamaThemes themes = puzzle_of(self)->themes;
  if (!dama_activity_is_over(&self->base))
    return g_strdup(puzzle_of(self)->rating == 0 ? _("You went wrong here. Find a better move.")
                    : dama_themes_have(themes, DAMA_THEME_ENDING) ? _("Win this ending.")
                    : dama_themes_have(themes, DAMA_THEME_DEFENCE)
                        ? _("Your opponent threatens a combination. Find the defence.")
                        : _("Find the winning combination."));
  GString *text = g_string_new(NULL);
  for (DamaPuzzleTheme theme = DAMA_PUZZLE_THEMES; theme-- > 0;)
    if (dama_themes_have(themes, theme))
      g_string_append_printf(text, "%s%s", text->len ? " · " : "", dama_theme_title(theme));
  return g_string_free(text, FALSE);
}

/* `run` names the run, and may be NULL. */
static void describe(const Run *self, DamaCaption *caption, const char *run) {
  const DamaPuzzle *puzzle = puzzle_of(self);
  GString *text = g_string_new(run);
  if (puzzle->rating != 0) {
    g_string_append(text, run ? "\n" : "");
    g_string_append_printf(text, _("Your rating: %d"), dama_practice_totals(practice(self)).rating);
    /* The marks keep the sign to the left of its number in right-to-left text. */
    if (self->rating_change != 0)
      g_string_append_printf(text, " \u2066(%+d)\u2069", self->rating_change);
    g_string_append(text, " · ");
    /* Translators: the rating of a puzzle. */
    g_string_append_printf(text, _("Difficulty: %d"), puzzle->rating);
  }
  caption->title =
      g_strdup(puzzle->position.turn == DAMA_WHITE ? _("White to move") : _("Black to move"));
  caption->subtitle = g_string_free(text, FALSE);
  caption->task = task_text(self);
  caption->offers = dama_activity_is_over(&self->base)
                        ? DAMA_COACH_ANALYSIS | DAMA_COACH_CONTINUE
                        : DAMA_COACH_HINT | DAMA_COACH_SOLUTION | DAMA_COACH_SKIP;
}

static void begin(DamaCoach *coach, const DamaActivityKind *kind, DamaThemes themes) {
  dama_coach_begin(coach, g_memdup2(&(Run){{kind}, themes}, sizeof(Run)));
}

static const DamaPuzzleEntry *choose_waiting(const Run *self, const GArray *entries) {
  return dama_practice_choose(practice(self), entries, self->themes, puzzle_of(self)->key,
                              dama_activity_now(&self->base),
                              dama_environment_get_random(self->base.environment));
}

static const DamaPuzzleEntry *choose_near(const Run *self, int32_t rating) {
  return dama_practice_choose_near(practice(self), dama_progress_get_shipped(self->base.progress),
                                   self->themes, rating,
                                   dama_environment_get_random(self->base.environment));
}

/* Whoever has seen them all can still play them again. */
static bool pose_rated(DamaActivity *base) {
  Run *self = (Run *)base;
  const DamaPuzzleEntry *entry = choose_waiting(self, dama_progress_get_shipped(base->progress));
  if (!entry)
    entry = choose_near(self, dama_practice_totals(practice(self)).rating);
  if (entry)
    start_shipped(self, entry);
  return entry != NULL;
}

static void describe_rated(DamaActivity *base, DamaCaption *caption) {
  const Run *self = (Run *)base;
  describe(self, caption,
           self->themes ? dama_theme_title((DamaPuzzleTheme)g_bit_nth_msf(self->themes, -1))
                        : NULL);
}

void dama_coach_start_puzzles(DamaCoach *self, DamaThemes themes) {
  static const DamaActivityKind kind = {pose_rated, describe_rated, finished, wrong,
                                        .helped = helped};
  begin(self, &kind, themes);
}

static bool pose_personal(DamaActivity *base) {
  const GArray *puzzles = dama_progress_get_personal(base->progress);
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(DamaPuzzleEntry));
  for (guint i = 0; i < puzzles->len; i++)
    g_array_append_vals(entries, &(DamaPuzzleEntry){g_array_index(puzzles, DamaPuzzle, i).key}, 1);
  const DamaPuzzleEntry *entry = choose_waiting((Run *)base, entries);
  if (entry)
    start((Run *)base,
          &g_array_index(puzzles, DamaPuzzle, entry - &g_array_index(entries, DamaPuzzleEntry, 0)));
  return entry != NULL;
}

static void describe_personal(DamaActivity *base, DamaCaption *caption) {
  describe((Run *)base, caption, _("From Your Games"));
}

void dama_coach_start_personal(DamaCoach *self) {
  static const DamaActivityKind kind = {pose_personal, describe_personal, finished, wrong,
                                        .helped = helped};
  begin(self, &kind, 0);
}

static bool pose_daily(DamaActivity *base) {
  Run *self = (Run *)base;
  if (self->day)
    return false;
  self->day = dama_local_day(dama_activity_now(base));
  start_shipped(self, dama_daily_puzzle(dama_progress_get_shipped(base->progress), self->day));
  return true;
}

static void describe_daily(DamaActivity *base, DamaCaption *caption) {
  describe((Run *)base, caption, _("Daily Puzzle"));
  caption->offers &= ~(uint32_t)DAMA_COACH_SKIP;
}

/* Wrong tries and hints cost rating as ever, but not the day. */
static void finished_daily(DamaActivity *base) {
  const Run *self = (Run *)base;
  if (!self->revealed)
    dama_progress_solve_daily(base->progress, self->day, dama_activity_now(base));
  finished(base);
}

void dama_coach_start_daily(DamaCoach *self) {
  static const DamaActivityKind kind = {pose_daily, describe_daily, finished_daily, wrong,
                                        .helped = helped};
  begin(self, &kind, 0);
}

static bool pose_in_streak(DamaActivity *base) {
  Run *self = (Run *)base;
  if (self->failed || self->streak == 0) {
    self->streak = 0;
    self->record = dama_progress_get_best_streak(base->progress);
  }
  start_shipped(self, choose_near(self, dama_streak_rating(self->streak)));
  return true;
}

/* The puzzle that ends a streak can still be worked out, with any help. */
static void describe_streak(DamaActivity *base, DamaCaption *caption) {
  const Run *self = (Run *)base;
  const bool over = dama_activity_is_over(base);
  /* Translators: puzzles solved in a row, now and at best. */
  g_autofree char *run = g_strdup_printf(_("Streak: %u · Best: %u"), self->streak,
                                         dama_progress_get_best_streak(base->progress));
  describe(self, caption, run);
  if (!self->failed) {
    caption->offers = over ? caption->offers : 0;
    return;
  }
  caption->offers = DAMA_COACH_AGAIN | (over ? DAMA_COACH_ANALYSIS : DAMA_COACH_SOLUTION);
  g_free(caption->task);
  caption->task = g_strdup_printf(self->streak > self->record
                                      ? _("Your streak ends at %u. That is your best yet!")
                                      : _("Your streak ends at %u."),
                                  self->streak);
}

static void finished_in_streak(DamaActivity *base) {
  Run *self = (Run *)base;
  if (!self->failed)
    dama_progress_reach_streak(base->progress, ++self->streak, dama_activity_now(base));
  finished(base);
}

void dama_coach_start_streak(DamaCoach *self) {
  static const DamaActivityKind kind = {pose_in_streak, describe_streak, finished_in_streak, wrong,
                                        .helped = helped};
  begin(self, &kind, 0);
}
