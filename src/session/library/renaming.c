#include "session/library/renaming.h"

#include "session/library/library-private.h"
#include "session/signals.h"
#include "store/players.h"

enum { SLICE = 200 };

enum { PROGRESS, FINISHED, SIGNALS };

static guint signals[SIGNALS];

struct _DamaRenaming {
  GObject parent;
  DamaLibrary *library;
  int64_t collection;
  char *from;
  char *to;
  uint32_t epoch; /* in which the seats have their ids */
  DamaRenamingReport report;
  GArray *done; /* of DamaAppearance */

  /* A worker has these while a call is under way. */
  GArray *seats; /* of DamaAppearance */
  uint32_t first;
  uint32_t count;
  DamaAppearance in_store[SLICE];

  DamaAppearance on_boards[SLICE];
};

G_DEFINE_FINAL_TYPE(DamaRenaming, dama_renaming, G_TYPE_OBJECT)

static const DamaAppearance *slice_of(const DamaRenaming *self) {
  return &g_array_index(self->seats, DamaAppearance, self->first);
}

/* An open game is changed where it is held, or its next save would bring the old name back. */
static void rename_open_games(DamaRenaming *self) {
  g_autoptr(GArray) open = dama_library_copy_held(self->library);
  for (uint32_t i = 0; i < open->len; i++) {
    const DamaOpenGame *game = &g_array_index(open, DamaOpenGame, i);
    for (uint32_t k = 0; game->place->epoch == self->epoch && k < self->count; k++) {
      const DamaAppearance *seat = &slice_of(self)[k];
      if (seat->game != game->place->id)
        continue;
      const DamaEdit edit = dama_seat_edit(seat, game->record, self->from, self->to);
      g_autoptr(DamaGameRef) ref = dama_library_game_ref(self->library, seat->game);
      if (edit.white || edit.black)
        dama_library_edit(self->library, ref, &edit);
      self->on_boards[k].sides[DAMA_WHITE] |= edit.white != NULL;
      self->on_boards[k].sides[DAMA_BLACK] |= edit.black != NULL;
    }
  }
}

static void note_slice(DamaRenaming *self, bool written) {
  for (uint32_t i = 0; i < self->count; i++) {
    DamaAppearance seat = {slice_of(self)[i].game};
    for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
      seat.sides[side] =
          self->on_boards[i].sides[side] || (written && self->in_store[i].sides[side]);
    if (seat.sides[DAMA_WHITE] || seat.sides[DAMA_BLACK])
      g_array_append_val(self->done, seat);
  }
  self->first += self->count;
  self->report.seen = self->first;
  self->report.renamed = self->done->len;
}

static bool write_slice(DamaStore *store, void *data, GError **error) {
  DamaRenaming *self = data;
  return dama_store_rename_player(store, slice_of(self), self->in_store, self->count, self->from,
                                  self->to, error);
}

static bool run_slice(DamaWriter *writer, void *data, GError **error) {
  const DamaRenaming *self = data;
  return dama_writer_catch_up_in(writer, self->epoch, error) &&
         dama_writer_write(writer, write_slice, data, error);
}

static void advance(void *data, const GError *error);

static void on_slice_written(void *data, const GError *error) {
  /* Again, for a game that was opened meanwhile. */
  if (!error)
    rename_open_games(data);
  note_slice(data, !error);
  advance(data, error);
}

static void advance(void *data, const GError *error) {
  DamaRenaming *self = data;
  DamaLanes *lanes = dama_library_get_lanes(self->library);
  self->report.games = self->seats ? self->seats->len : 0;
  self->report.failure = error ? g_strdup(error->message) : NULL;
  /* It goes on while the library closes, so that quitting leaves no name half changed. */
  if (!error && !self->report.cancelled && self->first < self->report.games) {
    self->count = MIN(SLICE, self->report.games - self->first);
    memset(self->on_boards, 0, sizeof self->on_boards);
    rename_open_games(self);
    dama_lanes_submit(lanes, (DamaCall){.write = run_slice,
                                        .priority = DAMA_JOB_BACKGROUND,
                                        .reply = on_slice_written,
                                        .state = self});
    g_signal_emit(self, signals[PROGRESS], 0);
    return;
  }
  dama_upkeep_set_paused(dama_library_get_upkeep(self->library), false);
  dama_library_announce_change(self->library);
  g_signal_emit(self, signals[FINISHED], 0);
  g_object_unref(self);
}

/* One that undoes another has its seats already. */
static bool find_seats(DamaStore *store, void *data, GError **error) {
  DamaRenaming *self = data;
  if (!self->seats)
    self->seats = dama_store_seats(store, self->collection, self->from, error);
  return self->seats != NULL;
}

static DamaRenaming *start(DamaRenaming *self, DamaLibrary *library, const char *from,
                           const char *to) {
  g_assert(*from && *to);
  self->library = library;
  self->from = g_strdup(from);
  self->to = g_strdup(to);
  dama_upkeep_set_paused(dama_library_get_upkeep(library), true);
  dama_lanes_submit(dama_library_get_lanes(library), (DamaCall){.read = find_seats,
                                                                .lane = DAMA_LANE_READER,
                                                                .reply = advance,
                                                                .state = g_object_ref(self)});
  return self;
}

DamaRenaming *dama_renaming_new(DamaLibrary *library, int64_t collection, const char *from,
                                const char *to) {
  DamaRenaming *self = g_object_new(DAMA_TYPE_RENAMING, NULL);
  self->collection = collection;
  self->epoch = dama_writer_epoch(dama_lanes_get_writer(dama_library_get_lanes(library)));
  return start(self, library, from, to);
}

DamaRenaming *dama_renaming_undo(DamaRenaming *self) {
  DamaRenaming *undo = g_object_new(DAMA_TYPE_RENAMING, NULL);
  undo->seats = g_array_ref(self->done);
  undo->epoch = self->epoch;
  return start(undo, self->library, self->to, self->from);
}

void dama_renaming_cancel(DamaRenaming *self) {
  self->report.cancelled = true;
}

const DamaRenamingReport *dama_renaming_get_report(DamaRenaming *self) {
  return &self->report;
}

static void dama_renaming_finalize(GObject *object) {
  DamaRenaming *self = DAMA_RENAMING(object);
  g_clear_pointer(&self->seats, g_array_unref);
  g_array_unref(self->done);
  g_free(self->from);
  g_free(self->to);
  g_free(self->report.failure);
  G_OBJECT_CLASS(dama_renaming_parent_class)->finalize(object);
}

static void dama_renaming_class_init(DamaRenamingClass *class) {
  G_OBJECT_CLASS(class)->finalize = dama_renaming_finalize;
  signals[PROGRESS] = dama_signal_new(class, "progress", G_TYPE_NONE);
  signals[FINISHED] = dama_signal_new(class, "finished", G_TYPE_NONE);
}

static void dama_renaming_init(DamaRenaming *self) {
  self->done = g_array_new(FALSE, FALSE, sizeof(DamaAppearance));
}
