#include "session/learn/progress.h"

#include "learn/personal.h"
#include "record/details.h"
#include "session/signals.h"
#include "store/games.h"
#include "store/learning.h"

enum { PERSONAL_GAMES = 100 };

/* One reading of the library. */
typedef struct {
  int64_t profile;
  GHashTable *lessons;
  GHashTable *achievements;
  DamaPractice *practice;
  GArray *personal; /* NULL if not asked for */
  uint32_t writes;  /* that had been made when it was asked for */
} Reading;

struct _DamaProgress {
  GObject parent;
  DamaLibrary *library;
  Reading *known;
  GArray *shipped; /* listed when first needed */
  uint32_t writes;
  bool loaded;
};

G_DEFINE_FINAL_TYPE(DamaProgress, dama_progress, G_TYPE_OBJECT)

static guint changed_signal;
static guint switched_signal;

static Reading *reading_new(int64_t profile, bool personal, uint32_t writes) {
  Reading *self = g_new(Reading, 1);
  *self = (Reading){profile,
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                    dama_practice_new(),
                    personal ? dama_personal_puzzles_new() : NULL,
                    writes};
  return self;
}

static void reading_free(gpointer data) {
  Reading *self = data;
  g_hash_table_unref(self->lessons);
  g_hash_table_unref(self->achievements);
  dama_practice_free(self->practice);
  g_clear_pointer(&self->personal, g_array_unref);
  g_free(self);
}

static void note(DamaPractice *practice, const DamaAttempt *attempt) {
  dama_practice_note(practice, dama_position_hash(&attempt->position), attempt->solved,
                     attempt->rating, attempt->at);
}

static bool read_personal(DamaStore *store, int64_t profile, GArray *puzzles, GError **error) {
  g_autoptr(GArray) games = dama_store_reviewed_games(store, profile, PERSONAL_GAMES, error);
  for (guint i = 0; games && i < games->len; i++) {
    const int64_t id = g_array_index(games, int64_t, i);
    g_autoptr(DamaRecord) record = NULL;
    g_autofree char *text = NULL;
    g_autoptr(GError) failure = NULL;
    /* A damaged game gives no puzzles, and the others still do. */
    if (!dama_store_load(store, id, &record, &failure) &&
        !g_error_matches(failure, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED_GAME)) {
      g_propagate_error(error, g_steal_pointer(&failure));
      return false;
    }
    if (!dama_store_load_review(store, id, &text, error))
      return false;
    g_autoptr(DamaReview) review = record ? dama_review_deserialize(text, record) : NULL;
    if (review)
      dama_personal_puzzles_add(puzzles, review, dama_record_details(record).own_side);
  }
  return games != NULL;
}

static bool read_all(DamaStore *store, void *data, GError **error) {
  Reading *reading = data;
  g_autoptr(GArray) attempts = g_array_new(FALSE, FALSE, sizeof(DamaAttempt));
  if (!dama_store_load_learning(store, reading->profile, reading->lessons, reading->achievements,
                                attempts, error))
    return false;
  for (guint i = 0; i < attempts->len; i++)
    note(reading->practice, &g_array_index(attempts, DamaAttempt, i));
  return !reading->personal || read_personal(store, reading->profile, reading->personal, error);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)

static void on_read(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(DamaProgress) self = data;
  g_autoptr(Reading) reading = dama_library_read_finish(self->library, result, NULL);
  if (reading && reading->writes != self->writes) {
    dama_progress_load(self, reading->personal != NULL);
    return;
  }
  /* The library tells the user of its own troubles. Learning goes on with what is known. */
  if (reading) {
    const Reading old = *self->known;
    *self->known = *reading;
    *reading = old;
    if (!self->known->personal)
      self->known->personal = g_steal_pointer(&reading->personal);
  }
  self->loaded = true;
  g_signal_emit(self, changed_signal, 0);
}

void dama_progress_load(DamaProgress *self, bool personal) {
  dama_library_read_async(self->library, read_all,
                          reading_new(self->known->profile, personal, self->writes), reading_free,
                          NULL, on_read, g_object_ref(self));
}

void dama_progress_set_profile(DamaProgress *self, int64_t profile) {
  if (profile == self->known->profile)
    return;
  const bool wanted = self->loaded;
  reading_free(self->known);
  self->known = reading_new(profile, true, ++self->writes);
  self->loaded = false;
  g_signal_emit(self, switched_signal, 0);
  g_signal_emit(self, changed_signal, 0);
  if (wanted)
    dama_progress_load(self, true);
}

static void finalize(GObject *object) {
  DamaProgress *self = DAMA_PROGRESS(object);
  reading_free(self->known);
  g_clear_pointer(&self->shipped, g_array_unref);
  g_object_unref(self->library);
  G_OBJECT_CLASS(dama_progress_parent_class)->finalize(object);
}

static void dama_progress_class_init(DamaProgressClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  changed_signal = dama_signal_new(klass, "changed", G_TYPE_NONE);
  switched_signal = dama_signal_new(klass, "switched", G_TYPE_NONE);
}

static void dama_progress_init(DamaProgress *self) {
  self->known = reading_new(DAMA_FIRST_PROFILE, true, 0);
}

DamaProgress *dama_progress_new(DamaLibrary *library) {
  DamaProgress *self = g_object_new(DAMA_TYPE_PROGRESS, NULL);
  self->library = g_object_ref(library);
  return self;
}

bool dama_progress_is_loaded(DamaProgress *self) {
  return self->loaded;
}

bool dama_progress_has_finished(DamaProgress *self, const DamaLesson *lesson) {
  return g_hash_table_contains(self->known->lessons, lesson->id);
}

uint32_t dama_progress_count_finished(DamaProgress *self) {
  size_t count;
  const DamaLesson *lessons = dama_lessons(&count);
  uint32_t finished = 0;
  for (size_t i = 0; i < count; i++)
    finished += dama_progress_has_finished(self, &lessons[i]);
  return finished;
}

const DamaLesson *dama_progress_next_lesson(DamaProgress *self) {
  size_t count;
  const DamaLesson *lesson = dama_lessons(&count);
  while (lesson && dama_progress_has_finished(self, lesson))
    lesson = dama_lesson_after(lesson);
  return lesson;
}

const GArray *dama_progress_get_shipped(DamaProgress *self) {
  if (!self->shipped)
    self->shipped = dama_puzzles_list();
  return self->shipped;
}

DamaThemeScores dama_progress_score_themes(DamaProgress *self) {
  const DamaPractice *practice = self->known->practice;
  return dama_practice_totals(practice).tried
             ? dama_practice_score_themes(practice, dama_progress_get_shipped(self))
             : (DamaThemeScores){0};
}

const DamaPractice *dama_progress_get_practice(DamaProgress *self) {
  return self->known->practice;
}

const GArray *dama_progress_get_personal(DamaProgress *self) {
  return self->known->personal;
}

uint32_t dama_progress_count_personal_waiting(DamaProgress *self, int64_t now) {
  const GArray *puzzles = self->known->personal;
  uint32_t waiting = 0;
  for (guint i = 0; i < puzzles->len; i++)
    waiting += dama_practice_is_waiting(self->known->practice,
                                        g_array_index(puzzles, DamaPuzzle, i).key, now);
  return waiting;
}

/* The key of an achievement, as it is stored. */
typedef struct {
  char text[48];
} Id;

/* A finished lesson, an achievement, or else an attempt. */
typedef struct {
  const DamaLesson *lesson;
  DamaAttempt attempt;
  Id achieved;
  int32_t value;
  int64_t profile;
} News;

static bool write_news(DamaStore *store, void *data, GError **error) {
  const News *news = data;
  if (news->value)
    return dama_store_achieve(store, news->profile, news->achieved.text, news->value,
                              news->attempt.at, error);
  return news->lesson ? dama_store_finish_lesson(store, news->profile, news->lesson->id,
                                                 news->attempt.at, error)
                      : dama_store_add_attempt(store, news->profile, &news->attempt, error);
}

static void keep(DamaProgress *self, News *news) {
  news->profile = self->known->profile;
  self->writes++;
  dama_library_write(self->library, write_news, g_memdup2(news, sizeof *news), g_free);
  g_signal_emit(self, changed_signal, 0);
}

void dama_progress_finish_lesson(DamaProgress *self, const DamaLesson *lesson, int64_t now) {
  g_hash_table_add(self->known->lessons, g_strdup(lesson->id));
  keep(self, &(News){.lesson = lesson, .attempt.at = now});
}

void dama_progress_add_attempt(DamaProgress *self, const DamaPuzzle *puzzle, bool solved,
                               int64_t now) {
  const DamaAttempt attempt = {
      .position = puzzle->position,
      .personal = puzzle->rating == 0,
      .solved = solved,
      .rating = dama_practice_rating_after(self->known->practice, puzzle, solved),
      .at = now,
  };
  note(self->known->practice, &attempt);
  keep(self, &(News){.attempt = attempt});
}

static int32_t achievement(DamaProgress *self, Id id) {
  return GPOINTER_TO_INT(g_hash_table_lookup(self->known->achievements, id.text));
}

static void achieve(DamaProgress *self, Id id, int32_t value, int64_t now) {
  if (value <= achievement(self, id))
    return;
  g_hash_table_insert(self->known->achievements, g_strdup(id.text), GINT_TO_POINTER(value));
  keep(self, &(News){.attempt.at = now, .achieved = id, .value = value});
}

static Id daily_id(uint32_t day) {
  GDate date;
  Id id;
  g_date_clear(&date, 1);
  g_date_set_julian(&date, day);
  g_snprintf(id.text, sizeof id.text, "daily:%04d-%02d-%02d", g_date_get_year(&date),
             g_date_get_month(&date), g_date_get_day(&date));
  return id;
}

bool dama_progress_has_solved_daily(DamaProgress *self, uint32_t day) {
  return achievement(self, daily_id(day)) > 0;
}

uint32_t dama_progress_count_days_running(DamaProgress *self, uint32_t today) {
  const uint32_t last = dama_progress_has_solved_daily(self, today) ? today : today - 1;
  uint32_t days = 0;
  while (dama_progress_has_solved_daily(self, last - days))
    days++;
  return days;
}

void dama_progress_solve_daily(DamaProgress *self, uint32_t day, int64_t now) {
  achieve(self, daily_id(day), 1, now);
}

static Id own_id(const DamaPuzzleSet *set, uint32_t index) {
  Id id;
  g_snprintf(id.text, sizeof id.text, "own:%016" G_GINT64_MODIFIER "x",
             (guint64)g_array_index(set->puzzles, DamaKeptPuzzle, index).position);
  return id;
}

bool dama_progress_has_solved_own(DamaProgress *self, const DamaPuzzleSet *set, uint32_t index) {
  return achievement(self, own_id(set, index)) > 0;
}

void dama_progress_solve_own(DamaProgress *self, const DamaPuzzleSet *set, uint32_t index,
                             int64_t now) {
  achieve(self, own_id(set, index), 1, now);
}

static const Id streak_id = {"streak"};

uint32_t dama_progress_get_best_streak(DamaProgress *self) {
  return (uint32_t)MAX(achievement(self, streak_id), 0);
}

void dama_progress_reach_streak(DamaProgress *self, uint32_t length, int64_t now) {
  achieve(self, streak_id, (int32_t)length, now);
}

static Id ending_id(const DamaPlayout *ending) {
  Id id;
  g_snprintf(id.text, sizeof id.text, "ending:%s", ending->id);
  return id;
}

DamaPlayoutGrade dama_progress_get_ending(DamaProgress *self, const DamaPlayout *ending) {
  return (DamaPlayoutGrade)achievement(self, ending_id(ending));
}

uint32_t dama_progress_count_endings(DamaProgress *self) {
  size_t count;
  const DamaPlayout *endings = dama_playouts(&count);
  uint32_t finished = 0;
  for (size_t i = 0; i < count; i++)
    finished += dama_progress_get_ending(self, &endings[i]) != DAMA_PLAYOUT_NEW;
  return finished;
}

void dama_progress_finish_ending(DamaProgress *self, const DamaPlayout *ending,
                                 DamaPlayoutGrade grade, int64_t now) {
  achieve(self, ending_id(ending), (int32_t)grade, now);
}
