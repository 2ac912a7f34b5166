#include "session/session.h"

#include "engine/levels.h"
#include "session/game/computer.h"
#include "session/game/person.h"
#include "session/library/questions.h"
#include "session/signals.h"

/* A desk, and the game on it as the library knows it. */
typedef struct {
  DamaSession *session;
  DamaDesk *desk;
  DamaGame *game; /* NULL once it is no longer saved */
  bool stored;
  GCancellable *loading;
} Place;

struct _DamaSession {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaLibrary *library;
  DamaReviewer *reviewer;
  DamaSetup spare; /* takes the place of a deleted game */
  char *spare_name;
  Place play;
  Place side;
  DamaPlayer *far;
  GPtrArray *evening; /* of DamaRecord: the games between two people that have left Play */
  DamaDesk *view;
  DamaDesk *front;
  bool seeking; /* the game that is loading is wanted at `sought` */
  DamaPosition sought;
};

G_DEFINE_FINAL_TYPE(DamaSession, dama_session, G_TYPE_OBJECT)

typedef enum { PROP_SIDE = 1, PROP_FRONT, PROP_FAR, PROPS } Property;
typedef enum { OPENED, LAID, FAILED, SIGNALS } Signal;
static GParamSpec *specs[PROPS];
static guint signals[SIGNALS];

static bool is_with_friend(DamaGame *game) {
  return dama_game_get_details(game)->mode == DAMA_MODE_FRIEND;
}

static void save(Place *place) {
  DamaSession *self = place->session;
  DamaGameRef *ref = dama_game_get_ref(place->game);
  if (!place->stored && dama_game_is_blank(place->game) && !is_with_friend(place->game))
    return;
  /* First, so that the game and its place on Play are written together. */
  if (place == &self->play)
    dama_library_set_current(self->library, ref);
  dama_library_save(self->library, ref, dama_game_get_record(place->game));
  place->stored = true;
}

static void hold(Place *place, DamaGame *game, bool stored) {
  place->game = g_object_ref(game);
  place->stored = stored;
  dama_library_hold(place->session->library, dama_game_get_ref(game),
                    stored ? dama_game_get_record(game) : NULL);
  g_signal_connect_swapped(game, "changed", G_CALLBACK(save), place);
}

static void release(Place *place) {
  g_autoptr(DamaGame) game = g_steal_pointer(&place->game);
  if (!game)
    return;
  g_signal_handlers_disconnect_by_data(game, place);
  dama_library_release(place->session->library, dama_game_get_ref(game));
}

static Place *place_of(DamaSession *self, DamaGameRef *ref) {
  Place *const places[] = {&self->play, &self->side};
  for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
    if (places[i]->game && dama_game_ref_equal(ref, dama_game_get_ref(places[i]->game)))
      return places[i];
  return NULL;
}

static void present(DamaSession *self, const Place *place) {
  g_signal_emit(self, signals[OPENED], 0, place->desk);
}

/* Until it is known which game belongs on Play, the one that is there waits. */
static void apply_view(DamaSession *self) {
  dama_desk_set_in_view(self->play.desk, self->view == self->play.desk && !self->play.loading);
  if (self->side.desk)
    dama_desk_set_in_view(self->side.desk, self->view == self->side.desk);
}

void dama_session_set_view(DamaSession *self, DamaDesk *desk) {
  self->view = desk;
  apply_view(self);
  if (desk && desk != self->front) {
    self->front = desk;
    g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_FRONT]);
  }
}

static void on_outgrown(DamaDesk *desk, const DamaMove *move, DamaSession *self) {
  const DamaPosition position = dama_desk_get_shown(desk)->position;
  dama_session_open_position(self, &position);
  dama_analysis_play(dama_desk_get_analysis(self->side.desk), *move);
}

static void lay(Place *place, DamaGame *game, DamaReferee *referee) {
  DamaSession *self = place->session;
  if (place->desk) {
    dama_desk_set_game(place->desk, game, referee);
    return;
  }
  place->desk = dama_desk_new(self->environment, self->reviewer, game, referee);
  g_signal_connect_object(place->desk, "outgrown", G_CALLBACK(on_outgrown), self, 0);
}

/* Play pre-empts review. */
static void on_thinking(DamaComputer *computer, GParamSpec *spec, DamaSession *self) {
  dama_reviewer_set_held(self->reviewer, dama_computer_is_thinking(computer));
}

static DamaPlayer *new_player(DamaSession *self, DamaGame *game, DamaSide side) {
  const DamaDetails *details = dama_game_get_details(game);
  if (is_with_friend(game))
    return side == details->own_side ? dama_person_new_apart(self->environment)
                                     : g_object_ref(self->far);
  if (details->levels[side] == 0)
    return dama_person_new(self->environment);
  const DamaElo elo = details->elos[side];
  DamaPlayer *computer = dama_computer_new(
      self->environment, elo.given ? dama_elo_strength(elo.rating)
                                   : dama_level_strength(MIN(details->levels[side], DAMA_LEVELS)));
  g_signal_connect_object(computer, "notify::thinking", G_CALLBACK(on_thinking), self, 0);
  return computer;
}

static void on_rematch(DamaSession *self);

static DamaReferee *new_referee(DamaSession *self, DamaGame *game) {
  if (is_with_friend(game) ? !self->far : !dama_game_is_unfinished(game))
    return NULL;
  g_autoptr(DamaPlayer) white = new_player(self, game, DAMA_WHITE);
  g_autoptr(DamaPlayer) black = new_player(self, game, DAMA_BLACK);
  DamaReferee *referee = dama_referee_new(self->environment, game, white, black);
  g_signal_connect_object(referee, "rematch", G_CALLBACK(on_rematch), self, G_CONNECT_SWAPPED);
  /* Nobody asked for a game that was being watched to go on at once. */
  if (dama_game_get_details(game)->mode == DAMA_MODE_WATCH && dama_game_get_root(game)->next)
    dama_referee_set_paused(referee, true);
  return referee;
}

/* The time that its clocks have run since the last move is saved with it. */
static void dismiss_referee(DamaSession *self) {
  DamaReferee *referee = self->play.desk ? dama_desk_get_referee(self->play.desk) : NULL;
  if (referee)
    dama_referee_dismiss(referee);
}

static void leave_play(DamaSession *self) {
  dismiss_referee(self);
  DamaGame *game = self->play.game;
  if (game && dama_game_get_details(game)->mode == DAMA_MODE_TWO_PLAYERS)
    g_ptr_array_add(self->evening, dama_record_copy(dama_game_get_record(game)));
  release(&self->play);
  dama_cancellable_clear(&self->play.loading);
}

static void seat_players(DamaSession *self, DamaPlayer *far) {
  const bool changed = g_set_object(&self->far, far);
  g_autoptr(DamaReferee) referee = new_referee(self, self->play.game);
  lay(&self->play, self->play.game, referee);
  apply_view(self);
  if (changed)
    g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_FAR]);
}

/* The id of the game on Play if it was stored only for an invitation that came to nothing, or 0. */
static int64_t find_unwanted(DamaSession *self) {
  DamaGame *game = self->play.game;
  const bool wanted = self->far && dama_player_get_presence(self->far) != DAMA_PRESENCE_AWAITED;
  return game && is_with_friend(game) && dama_game_is_blank(game) && !wanted
             ? dama_game_ref_id(dama_game_get_ref(game))
             : 0;
}

static void put_on_play_with(DamaSession *self, DamaGame *game, bool stored, DamaPlayer *far) {
  const int64_t unwanted = game == self->play.game ? 0 : find_unwanted(self);
  leave_play(self);
  if (unwanted > 0) {
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof unwanted);
    g_array_append_val(ids, unwanted);
    dama_library_set_deleted_async(self->library, ids, true, NULL, NULL, NULL);
  }
  hold(&self->play, game, stored);
  seat_players(self, far);
  g_signal_emit(self, signals[LAID], 0);
}

static void put_on_play(DamaSession *self, DamaGame *game, bool stored) {
  put_on_play_with(self, game, stored, NULL);
}

void dama_session_seat(DamaSession *self, DamaPlayer *far) {
  if (far == self->far || !self->play.game)
    return;
  g_return_if_fail(!far || is_with_friend(self->play.game));
  dismiss_referee(self);
  seat_players(self, far);
}

DamaPlayer *dama_session_get_far(DamaSession *self) {
  return self->far;
}

void dama_session_name_friend(DamaSession *self, const char *name) {
  DamaGame *game = self->play.game;
  if (!game || !is_with_friend(game) || !*name)
    return;
  const DamaSide side = dama_opponent(dama_game_get_details(game)->own_side);
  if (g_strcmp0(name, dama_game_get_name(game, side)) == 0)
    return;
  dama_game_apply(game,
                  side == DAMA_WHITE ? &(DamaEdit){.white = name} : &(DamaEdit){.black = name});
}

static void put_on_side(DamaSession *self, DamaGame *game, bool stored) {
  const bool is_new = !self->side.desk;
  dama_cancellable_clear(&self->side.loading);
  release(&self->side);
  hold(&self->side, game, stored);
  lay(&self->side, game, NULL);
  if (is_new)
    g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_SIDE]);
}

void dama_session_close_side(DamaSession *self) {
  dama_cancellable_clear(&self->side.loading);
  release(&self->side);
  g_autoptr(DamaDesk) desk = g_steal_pointer(&self->side.desk);
  if (!desk)
    return;
  dama_desk_set_in_view(desk, false);
  if (self->view == desk)
    self->view = NULL;
  g_object_freeze_notify(G_OBJECT(self));
  g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_SIDE]);
  if (self->front == desk) {
    self->front = self->play.desk;
    g_object_notify_by_pspec(G_OBJECT(self), specs[PROP_FRONT]);
  }
  g_object_thaw_notify(G_OBJECT(self));
}

/* The spare game is for whoever last sat down against the computer. */
static void seat_spare(DamaSession *self, const DamaSetup *setup) {
  g_autofree char *old = self->spare_name;
  self->spare.names[DAMA_WHITE] = self->spare_name = g_strdup(setup->names[setup->own_side]);
  self->spare.profiles[DAMA_WHITE] = setup->profiles[setup->own_side];
}

static void begin(DamaSession *self, const DamaSetup *setup) {
  if (setup->mode == DAMA_MODE_COMPUTER)
    seat_spare(self, setup);
  g_autoptr(DamaGame) game = dama_game_new(NULL, dama_setup_begin(setup));
  put_on_play(self, game, false);
}

static void make_current(DamaSession *self) {
  dama_library_set_current(self->library, dama_game_get_ref(self->play.game));
}

/* Two people keep their score, also when others have played in between. */
static DamaSetup with_score(DamaSession *self, const DamaSetup *setup) {
  DamaSetup scored = *setup;
  bool found =
      self->play.game && dama_setup_continue_score(&scored, dama_game_get_record(self->play.game));
  for (guint i = self->evening->len; i > 0 && !found; i--)
    found = dama_setup_continue_score(&scored, self->evening->pdata[i - 1]);
  return scored;
}

void dama_session_start(DamaSession *self, const DamaSetup *setup) {
  const DamaSetup scored = with_score(self, setup);
  dama_cancellable_clear(&self->side.loading);
  begin(self, &scored);
  make_current(self);
  save(&self->play);
  present(self, &self->play);
}

static void start_with(DamaSession *self, DamaRecord *record, DamaPlayer *far) {
  g_autoptr(DamaGame) game = dama_game_new(NULL, record);
  put_on_play_with(self, game, false, far);
  make_current(self);
  save(&self->play);
  present(self, &self->play);
}

void dama_session_start_record(DamaSession *self, DamaRecord *record) {
  dama_cancellable_clear(&self->side.loading);
  start_with(self, record, NULL);
}

static void on_rematch(DamaSession *self) {
  const DamaSetup setup = dama_setup_rematch(dama_game_get_record(self->play.game));
  start_with(self, dama_setup_begin(&setup), self->far);
}

void dama_session_open_position(DamaSession *self, const DamaPosition *position) {
  const DamaSetup setup = {.mode = DAMA_MODE_ANALYSIS, .start = position};
  g_autoptr(DamaGame) game = dama_game_new(NULL, dama_setup_begin(&setup));
  put_on_side(self, game, false);
  present(self, &self->side);
}

void dama_session_enter_game(DamaSession *self, DamaRules rules) {
  const DamaPosition start = dama_position_start(rules);
  DamaRecord *record = dama_record_new(&start);
  g_autofree char *id = g_uuid_string_random();
  dama_record_set_tag(record, DAMA_TAG_ID, id);
  g_autoptr(DamaGame) game = dama_game_new(NULL, record);
  put_on_side(self, game, false);
  dama_desk_enter_moves(self->side.desk);
  present(self, &self->side);
}

void dama_session_take_up(DamaSession *self, DamaGame *loaded) {
  const Place *place = place_of(self, dama_game_get_ref(loaded));
  g_autoptr(DamaGame) game = g_object_ref(place ? place->game : loaded);
  present(self, &self->play);
  if (place == &self->side)
    dama_session_close_side(self);
  put_on_play(self, game, true);
  make_current(self);
}

void dama_session_continue(DamaSession *self) {
  g_return_if_fail(self->side.game && dama_game_is_unfinished(self->side.game));
  dama_session_take_up(self, self->side.game);
}

static void turn_to(DamaSession *self, const Place *place) {
  const DamaNode *node = self->seeking ? dama_game_get_root(place->game) : NULL;
  /* A hash leaves the rule set out. */
  while (node && dama_position_hash(&node->position) != dama_position_hash(&self->sought))
    node = node->next;
  if (node)
    dama_desk_show(place->desk, node);
  present(self, place);
}

/* NULL, with `error` unset, if the load was cancelled: the session may then be gone. */
static DamaGame *finish_load(GObject *library, GAsyncResult *result, GError **error) {
  g_autoptr(DamaGameRef) ref = NULL;
  DamaRecord *record = dama_library_load_finish(DAMA_LIBRARY(library), result, &ref, error);
  if (g_error_matches(*error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    g_clear_error(error);
  return record ? dama_game_new(ref, record) : NULL;
}

static bool is_in_progress(DamaSession *self) {
  return self->far || (dama_desk_is_live(self->play.desk) && !dama_game_is_blank(self->play.game));
}

static void on_loaded(GObject *library, GAsyncResult *result, void *data) {
  DamaSession *self = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaGame) game = finish_load(library, result, &error);
  if (error)
    g_signal_emit(self, signals[FAILED], 0, error->message);
  if (!game)
    return;
  DamaGameRef *ref = dama_game_get_ref(game);
  if (place_of(self, ref)) {
    /* It came back to Play while it was loading. */
  } else if (!self->seeking && dama_game_is_unfinished(game) && !is_in_progress(self)) {
    put_on_play(self, game, true);
    make_current(self);
  } else {
    put_on_side(self, game, true);
  }
  turn_to(self, place_of(self, ref));
}

void dama_session_open_at(DamaSession *self, DamaGameRef *ref, const DamaPosition *position) {
  self->seeking = position != NULL;
  if (position)
    self->sought = *position;
  dama_cancellable_clear(&self->side.loading);
  if (place_of(self, ref))
    turn_to(self, place_of(self, ref));
  else
    dama_library_load_async(self->library, ref, dama_cancellable_renew(&self->side.loading),
                            on_loaded, self);
}

void dama_session_open(DamaSession *self, DamaGameRef *ref) {
  dama_session_open_at(self, ref, NULL);
}

/* For the game that Play waits for. False if that was cancelled: the session may then be gone.
 * Otherwise `*game` is NULL if there is none, or it cannot be read. */
static bool finish_play_load(DamaSession *self, GObject *library, GAsyncResult *result,
                             DamaGame **game) {
  g_autoptr(GError) error = NULL;
  *game = finish_load(library, result, &error);
  if (!*game && !error)
    return false;
  g_clear_object(&self->play.loading);
  if (error && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    g_signal_emit(self, signals[FAILED], 0, error->message);
  return true;
}

static void on_current_loaded(GObject *library, GAsyncResult *result, void *data) {
  DamaSession *self = data;
  g_autoptr(DamaGame) game = NULL;
  if (!finish_play_load(self, library, result, &game))
    return;
  if (game && dama_mode_is_played(dama_game_get_details(game)->mode)) {
    put_on_play(self, game, true);
    return;
  }
  if (game && !self->side.desk && !self->side.loading) {
    /* A library from the first release names whichever game was last looked at. */
    make_current(self);
    put_on_side(self, game, true);
    present(self, &self->side);
  }
  apply_view(self);
  g_signal_emit(self, signals[LAID], 0);
}

static void on_handed_over(GObject *library, GAsyncResult *result, void *data) {
  DamaSession *self = data;
  g_autoptr(DamaGame) game = NULL;
  if (!finish_play_load(self, library, result, &game))
    return;
  if (game && dama_game_is_unfinished(game) && !place_of(self, dama_game_get_ref(game))) {
    put_on_play(self, game, true);
    make_current(self);
  }
  apply_view(self);
}

void dama_session_hand_over(DamaSession *self, const DamaSetup *fresh, DamaGameRef *unfinished) {
  if (unfinished && place_of(self, unfinished) == &self->play)
    return;
  begin(self, fresh);
  make_current(self);
  if (!unfinished)
    return;
  if (place_of(self, unfinished))
    dama_session_close_side(self);
  dama_library_load_async(self->library, unfinished, dama_cancellable_renew(&self->play.loading),
                          on_handed_over, self);
  apply_view(self);
}

/* Nothing added to a deleted game would be kept, so it leaves its desk. */
static void on_deleted(DamaSession *self, DamaGameRef *ref) {
  Place *place = place_of(self, ref);
  if (place == &self->side) {
    dama_session_close_side(self);
  } else if (place) {
    release(place);
    begin(self, &self->spare);
    make_current(self);
  }
}

/* The library stores this edit itself. */
static void on_edited(DamaSession *self, DamaGameRef *ref, const DamaEdit *edit) {
  Place *place = place_of(self, ref);
  if (!place)
    return;
  g_signal_handlers_block_by_func(place->game, save, place);
  dama_game_apply(place->game, edit);
  g_signal_handlers_unblock_by_func(place->game, save, place);
}

DamaSession *dama_session_new(DamaEnvironment *environment, DamaLibrary *library,
                              DamaReviewer *reviewer, const DamaSetup *first) {
  DamaSession *self = g_object_new(DAMA_TYPE_SESSION, NULL);
  self->environment = g_object_ref(environment);
  self->library = g_object_ref(library);
  self->reviewer = g_object_ref(reviewer);
  self->spare = (DamaSetup){.mode = DAMA_MODE_COMPUTER,
                            .elos[DAMA_BLACK] = first->elos[DAMA_BLACK],
                            .levels[DAMA_BLACK] = MAX(first->levels[0], first->levels[1]),
                            .practice = first->practice,
                            .rules = first->rules};
  g_signal_connect_object(library, "edited", G_CALLBACK(on_edited), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(library, "deleted", G_CALLBACK(on_deleted), self, G_CONNECT_SWAPPED);
  begin(self, first);
  self->front = self->play.desk;
  dama_library_load_async(library, NULL, dama_cancellable_renew(&self->play.loading),
                          on_current_loaded, self);
  return self;
}

void dama_session_close(DamaSession *self) {
  dama_session_close_side(self);
  dama_session_set_view(self, NULL);
  leave_play(self);
}

DamaDesk *dama_session_get_play(DamaSession *self) {
  return self->play.desk;
}

DamaDesk *dama_session_get_side(DamaSession *self) {
  return self->side.desk;
}

DamaDesk *dama_session_get_front(DamaSession *self) {
  return self->front;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  const DamaSession *self = DAMA_SESSION(object);
  void *const objects[PROPS] = {
      [PROP_SIDE] = self->side.desk, [PROP_FRONT] = self->front, [PROP_FAR] = self->far};
  g_value_set_object(value, objects[id]);
}

static void clear_place(Place *place) {
  dama_cancellable_clear(&place->loading);
  release(place);
  g_clear_object(&place->desk);
}

static void finalize(GObject *object) {
  DamaSession *self = DAMA_SESSION(object);
  clear_place(&self->side);
  clear_place(&self->play);
  g_clear_object(&self->far);
  g_ptr_array_unref(self->evening);
  g_free(self->spare_name);
  g_object_unref(self->reviewer);
  g_object_unref(self->library);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_session_parent_class)->finalize(object);
}

static void dama_session_class_init(DamaSessionClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  specs[PROP_SIDE] = g_param_spec_object("side", NULL, NULL, DAMA_TYPE_DESK, DAMA_PARAM_READ);
  specs[PROP_FRONT] = g_param_spec_object("front", NULL, NULL, DAMA_TYPE_DESK, DAMA_PARAM_READ);
  specs[PROP_FAR] = g_param_spec_object("far", NULL, NULL, DAMA_TYPE_PLAYER, DAMA_PARAM_READ);
  g_object_class_install_properties(object_class, PROPS, specs);
  signals[OPENED] = dama_signal_new(klass, "opened", DAMA_TYPE_DESK);
  signals[LAID] = dama_signal_new(klass, "laid", G_TYPE_NONE);
  signals[FAILED] = dama_signal_new(klass, "failed", G_TYPE_STRING);
}

static void dama_session_init(DamaSession *self) {
  self->play.session = self->side.session = self;
  self->evening = g_ptr_array_new_with_free_func((GDestroyNotify)dama_record_free);
}
