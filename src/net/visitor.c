#include "net/visitor.h"

#include "net/visit.h"
#include "session/library/questions.h"
#include "session/signals.h"

/* A wish to join, until its game is on Play. */
typedef struct {
  char *link; /* NULL for none */
  char *name;
  int64_t profile;
  bool afresh;
  DamaVisit *visit;
  GCancellable *loading;
} Attempt;

struct _DamaVisitor {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaLibrary *library;
  DamaSession *session;
  char *path;
  DamaSeats *seats; /* NULL until they are needed */
  Attempt attempt;
  DamaVisit *visit; /* of the game on Play */
  GCancellable *storing;
};

G_DEFINE_FINAL_TYPE(DamaVisitor, dama_visitor, G_TYPE_OBJECT)

typedef enum { JOINED, REFUSED, LEFT, DELAYED, FAILED, SIGNALS } Signal;
static guint signals[SIGNALS];

static DamaGame *game_on_play(DamaVisitor *self) {
  return dama_desk_get_game(dama_session_get_play(self->session));
}

static const char *id_of(const DamaRecord *record) {
  return dama_record_details(record).mode == DAMA_MODE_FRIEND ? dama_record_tag(record, DAMA_TAG_ID)
                                                              : NULL;
}

static bool is_game_of(const DamaSeat *seat, const DamaRecord *record) {
  return seat->game_id && g_strcmp0(seat->game_id, id_of(record)) == 0;
}

static DamaSeat *seat_on_play(DamaVisitor *self) {
  return dama_seats_with_game_id(self->seats, id_of(dama_game_get_record(game_on_play(self))));
}

static const char *own_name(DamaGame *game) {
  const char *name = dama_game_get_name(game, dama_game_get_details(game)->own_side);
  return name ? name : "";
}

static int64_t own_profile(DamaGame *game) {
  const DamaDetails *details = dama_game_get_details(game);
  return details->profiles[details->own_side];
}

static void drop(DamaVisitor *self, DamaVisit **slot) {
  g_autoptr(DamaVisit) visit = g_steal_pointer(slot);
  if (!visit)
    return;
  g_signal_handlers_disconnect_by_data(visit, self);
  dama_visit_stop(visit);
  if (dama_session_get_far(self->session) == DAMA_PLAYER(visit))
    dama_session_seat(self->session, NULL);
}

static void give_up(DamaVisitor *self) {
  drop(self, &self->attempt.visit);
  dama_cancellable_clear(&self->attempt.loading);
  g_free(self->attempt.link);
  g_free(self->attempt.name);
  self->attempt = (Attempt){NULL};
}

static void on_arrived(DamaVisitor *self, DamaVisit *visit);
static void on_failed(DamaVisitor *self, const GError *error, DamaVisit *visit);

static void on_delayed(DamaVisitor *self) {
  g_signal_emit(self, signals[DELAYED], 0);
}

static DamaVisit *new_visit(DamaVisitor *self, DamaSeat *seat, const char *link, const char *name) {
  DamaVisit *visit = dama_visit_new(self->environment, self->seats, seat, link, name);
  g_signal_connect_swapped(visit, "arrived", G_CALLBACK(on_arrived), self);
  g_signal_connect_swapped(visit, "delayed", G_CALLBACK(on_delayed), self);
  g_signal_connect_swapped(visit, "failed", G_CALLBACK(on_failed), self);
  return visit;
}

/* A game has its row once it is written. */
static void on_stored(GObject *library, GAsyncResult *result, void *self) {
  if (dama_library_sync_finish(DAMA_LIBRARY(library), result, NULL))
    dama_seats_save(DAMA_VISITOR(self)->seats);
}

/* Gives the game on Play its visit, if it has a seat that nothing else is using. */
static void attend_play(DamaVisitor *self) {
  DamaSeat *seat = seat_on_play(self);
  if (seat)
    g_set_object(&seat->ref, dama_game_get_ref(game_on_play(self)));
  if (self->visit && dama_visit_get_seat(self->visit) != seat)
    drop(self, &self->visit);
  if (!seat || !seat->open || dama_session_get_far(self->session) ||
      (self->attempt.visit && dama_visit_get_seat(self->attempt.visit) == seat))
    return;
  if (!self->visit)
    self->visit = new_visit(self, seat, seat->link, own_name(game_on_play(self)));
  dama_visit_sit(self->visit, self->session);
}

static void begin_game(DamaVisitor *self, DamaVisit *visit, const char *name, int64_t profile) {
  const DamaToldState *state = dama_visit_get_arrival(visit);
  DamaSeat *seat = dama_visit_get_seat(visit);
  DamaRecord *record = dama_told_state_begin(state, name, profile);
  dama_seat_set_game(seat, state->game, id_of(record));

  seat->accord = (DamaAccord){.settled = false};
  dama_accord_note_outcome(&seat->accord, state);
  /* The guest may have made it in a browser. */
  if (state->offer != DAMA_OFFER_NONE && state->offered_by == state->own_side)
    seat->accord.consents[state->offer][state->own_side] =
        (DamaConsent){true, true, dama_record_last(record)->ply};
  dama_session_start_record(self->session, record);
  dama_library_sync_async(self->library, dama_cancellable_renew(&self->storing), on_stored, self);
}

/* `stored` is the guest's copy of the game, or NULL. */
static void complete(DamaVisitor *self, DamaGame *stored) {
  g_autofree char *name = g_steal_pointer(&self->attempt.name);
  const int64_t profile = self->attempt.profile;
  drop(self, &self->visit);
  self->visit = g_steal_pointer(&self->attempt.visit);
  DamaSeat *seat = dama_visit_get_seat(self->visit);
  g_free(seat->link);
  seat->link = g_steal_pointer(&self->attempt.link);
  seat->open = true;
  give_up(self);
  /* First, since the audit may still fail. */
  g_signal_emit(self, signals[JOINED], 0);
  if (stored && stored == game_on_play(self)) {
    attend_play(self);
    dama_session_open(self->session, dama_game_get_ref(stored));
  } else if (stored) {
    dama_session_take_up(self->session, stored);
  } else {
    begin_game(self, self->visit, name, profile);
  }
  dama_seats_save(self->seats);
}

static void on_game_loaded(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaGameRef) ref = NULL;
  g_autoptr(DamaRecord) record =
      dama_library_load_finish(DAMA_LIBRARY(library), result, &ref, &error);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  DamaVisitor *self = data;
  const bool found = record && is_game_of(dama_visit_get_seat(self->attempt.visit), record);
  g_autoptr(DamaGame) game = found ? dama_game_new(ref, g_steal_pointer(&record)) : NULL;
  complete(self, game);
}

/* A game that goes on by a new link brings along what is known of it. */
static void move_game(DamaSeat *from, DamaSeat *to) {
  dama_seat_set_game(to, from->game, from->game_id);
  g_set_object(&to->ref, from->ref);
  to->row = from->row;
  to->accord = from->accord;
  dama_seat_set_game(from, NULL, NULL);
}

static void on_arrived(DamaVisitor *self, DamaVisit *visit) {
  DamaGame *game = game_on_play(self);
  if (visit == self->visit) {
    begin_game(self, visit, own_name(game), own_profile(game));
    return;
  }
  DamaSeat *seat = dama_visit_get_seat(visit);
  DamaSeat *known = dama_seats_with_game(self->seats, dama_visit_get_arrival(visit)->game);
  if (known && known != seat)
    move_game(known, seat);
  if (!known || self->attempt.afresh) {
    complete(self, NULL);
  } else if (is_game_of(seat, dama_game_get_record(game))) {
    complete(self, game);
  } else {
    g_autoptr(DamaGameRef) ref =
        seat->ref ? g_object_ref(seat->ref) : dama_library_game_ref(self->library, seat->row);
    dama_library_load_async(self->library, ref, dama_cancellable_renew(&self->attempt.loading),
                            on_game_loaded, self);
  }
}

static void on_failed(DamaVisitor *self, const GError *error, DamaVisit *visit) {
  DamaSeat *seat = dama_visit_get_seat(visit);
  if ((error->code == DAMA_VISIT_ERROR_CLOSED || error->code == DAMA_VISIT_ERROR_SEAT_TAKEN) &&
      (visit == self->visit || g_str_equal(self->attempt.link, seat->link)))
    seat->open = false;
  dama_seats_save(self->seats);
  if (visit != self->visit) {
    dama_visitor_cancel(self);
    g_signal_emit(self, signals[REFUSED], 0, error);
    return;
  }
  /* Nobody is waiting for the table of a game that ended in an earlier run. */
  const bool missed = dama_visit_has_arrived(visit) || !seat->accord.settled;
  drop(self, &self->visit);
  if (missed)
    g_signal_emit(self, signals[LEFT], 0, error);
}

static void on_key_saved(void *data) {
  DamaVisitor *self = data;
  Attempt *attempt = &self->attempt;
  if (!attempt->link || attempt->visit)
    return;
  DamaSeat *seat = dama_seats_take(self->seats, attempt->link);
  /* Two connections with one key would displace each other. */
  if (self->visit && dama_visit_get_seat(self->visit) == seat)
    drop(self, &self->visit);
  attempt->visit = new_visit(self, seat, attempt->link, attempt->name);
}

/* The first key that the host hears holds the seat, so it is on the disk before it is told. */
static void begin_attempt(DamaVisitor *self) {
  dama_seats_take(self->seats, self->attempt.link);
  dama_seats_secure(self->seats);
}

static void on_seats_loaded(void *data) {
  DamaVisitor *self = data;
  attend_play(self);
  if (self->attempt.link)
    begin_attempt(self);
}

static void on_seats_failed(void *self, const char *cause) {
  g_signal_emit(self, signals[FAILED], 0, cause);
}

static bool has_seats(DamaVisitor *self) {
  return self->seats && dama_seats_are_loaded(self->seats);
}

static void load_seats(DamaVisitor *self) {
  static const DamaSeatsFuncs funcs = {on_seats_loaded, on_key_saved, on_seats_failed};
  if (!self->seats)
    self->seats = dama_seats_new(self->path, &funcs, self);
}

static void on_laid(DamaVisitor *self) {
  if (has_seats(self))
    attend_play(self);
  else if (id_of(dama_game_get_record(game_on_play(self))))
    load_seats(self);
}

/* A game that is hosted here now has left its old table for good. */
static void on_far_changed(DamaVisitor *self) {
  DamaPlayer *far = dama_session_get_far(self->session);
  DamaSeat *seat = has_seats(self) ? seat_on_play(self) : NULL;
  if (!far || far == (DamaPlayer *)self->visit || !seat)
    return;
  drop(self, &self->visit);
  seat->open = false;
  dama_seats_save(self->seats);
}

void dama_visitor_join(DamaVisitor *self, const char *link, const char *name, int64_t profile) {
  const Attempt attempt = {g_strdup(link), g_strdup(name), profile};
  dama_visitor_cancel(self);
  self->attempt = attempt;
  if (has_seats(self))
    begin_attempt(self);
  else
    load_seats(self);
}

void dama_visitor_cancel(DamaVisitor *self) {
  const DamaSeat *seat = self->attempt.visit ? dama_visit_get_seat(self->attempt.visit) : NULL;
  give_up(self);
  if (seat && seat == seat_on_play(self))
    attend_play(self);
}

void dama_visitor_return(DamaVisitor *self, bool afresh) {
  const DamaSeat *seat = has_seats(self) ? seat_on_play(self) : NULL;
  DamaGame *game = game_on_play(self);
  if (seat && afresh) {
    dama_visitor_join(self, seat->link, own_name(game), own_profile(game));
    self->attempt.afresh = true;
  } else if (seat) {
    attend_play(self);
  }
}

DamaVisitor *dama_visitor_new(DamaEnvironment *environment, DamaLibrary *library,
                              DamaSession *session, const char *path) {
  DamaVisitor *self = g_object_new(DAMA_TYPE_VISITOR, NULL);
  self->environment = g_object_ref(environment);
  self->library = g_object_ref(library);
  self->session = g_object_ref(session);
  self->path =
      path ? g_strdup(path) : g_build_filename(g_get_user_state_dir(), "dama", "seats", NULL);
  g_signal_connect_swapped(session, "laid", G_CALLBACK(on_laid), self);
  g_signal_connect_swapped(session, "notify::far", G_CALLBACK(on_far_changed), self);
  return self;
}

static void finalize(GObject *object) {
  DamaVisitor *self = DAMA_VISITOR(object);
  g_signal_handlers_disconnect_by_data(self->session, self);
  give_up(self);
  drop(self, &self->visit);
  dama_cancellable_clear(&self->storing);

  g_clear_pointer(&self->seats, dama_seats_free);
  g_free(self->path);
  g_object_unref(self->session);
  g_object_unref(self->library);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_visitor_parent_class)->finalize(object);
}

static void dama_visitor_class_init(DamaVisitorClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  signals[JOINED] = dama_signal_new(klass, "joined", G_TYPE_NONE);
  signals[REFUSED] = dama_signal_new(klass, "refused", G_TYPE_POINTER);
  signals[LEFT] = dama_signal_new(klass, "left", G_TYPE_POINTER);
  signals[DELAYED] = dama_signal_new(klass, "delayed", G_TYPE_NONE);
  signals[FAILED] = dama_signal_new(klass, "failed", G_TYPE_STRING);
}

static void dama_visitor_init(DamaVisitor *self) {}
