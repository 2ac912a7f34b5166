#include "net/host.h"

#include "base/i18n.h"
#include "net/kept.h"
#include "net/private-file.h"
#include "net/server.h"
#include "session/library/questions.h"
#include "session/signals.h"

enum { RETRY_MS = 3000 };

typedef enum {
  PROP_OPEN = 1,
  PROP_BLOCKED,
  PROP_RESTING,
  PROP_JOINED,
  PROP_PRESENT,
  PROP_WATCHERS,
  PROPS,
} Property;
typedef enum { LINKS_CHANGED, FAILED, SIGNALS } Signal;
static GParamSpec *specs[PROPS];
static guint signals[SIGNALS];

struct _DamaHost {
  GObject parent_instance;
  DamaEnvironment *environment;
  DamaLibrary *library;
  DamaSession *session;
  char *path;
  DamaPrivateFile *file; /* from when Play has its first game, or a table is opened */
  DamaAlarm *retry;

  DamaTable *table;
  GCancellable *seeking; /* its resting game, in the library */
  DamaServer *server;    /* NULL while the port is taken */
  DamaSecret tokens[DAMA_ROLES];
  uint16_t port; /* of the last table, if none is open */
  int64_t told[PROPS];
};

G_DEFINE_FINAL_TYPE(DamaHost, dama_host, G_TYPE_OBJECT)

static const DamaScene *scene_of(DamaHost *self) {
  return dama_table_get_scene(self->table);
}

bool dama_host_is_open(DamaHost *self) {
  return self->table != NULL;
}

bool dama_host_is_blocked(DamaHost *self) {
  return self->table && !self->server;
}

bool dama_host_is_resting(DamaHost *self) {
  return self->table && !scene_of(self)->referee;
}

bool dama_host_is_joined(DamaHost *self) {
  return self->table && scene_of(self)->presence != DAMA_PRESENCE_AWAITED;
}

bool dama_host_is_present(DamaHost *self) {
  return self->table && scene_of(self)->presence == DAMA_PRESENCE_HERE;
}

uint32_t dama_host_count_watchers(DamaHost *self) {
  return self->table ? scene_of(self)->watchers : 0;
}

uint16_t dama_host_get_port(DamaHost *self) {
  return self->port;
}

char *dama_host_dup_link(DamaHost *self, DamaRole role, const char *address) {
  g_return_val_if_fail(self->table, NULL);
  return g_strdup_printf("http://%s:%u/%s", address, self->port, self->tokens[role].text);
}

static int64_t value_of(void *object, guint id) {
  DamaHost *self = object;
  static bool (*const flags[])(DamaHost *) = {
      [PROP_OPEN] = dama_host_is_open,       [PROP_BLOCKED] = dama_host_is_blocked,
      [PROP_RESTING] = dama_host_is_resting, [PROP_JOINED] = dama_host_is_joined,
      [PROP_PRESENT] = dama_host_is_present,
  };
  return id == PROP_WATCHERS ? dama_host_count_watchers(self) : flags[id](self);
}

static void keep(DamaHost *self) {
  DamaKept kept = {.port = self->port};
  if (self->table) {
    memcpy(kept.tokens, self->tokens, sizeof kept.tokens);
    kept.seat = *dama_table_get_seat(self->table);
    kept.epoch = scene_of(self)->epoch;
  }
  if (dama_host_is_resting(self)) {
    kept.resting = dama_game_get_record(scene_of(self)->game);
    kept.resting_id = dama_game_ref_id(dama_game_get_ref(scene_of(self)->game));
  }
  g_autoptr(GKeyFile) keys = g_key_file_new();
  dama_kept_write(&kept, keys);
  dama_private_file_write(self->file, keys, NULL);
}

static void note_change(DamaHost *self) {
  keep(self);
  dama_tell_changes(self, specs, self->told, PROPS, value_of);
}

static bool listen_on(DamaHost *self, uint16_t port, GError **error) {
  self->server = dama_server_new(self->environment, self->table, self->tokens, port, error);
  if (!self->server)
    return false;
  self->port = dama_server_get_port(self->server);
  dama_alarm_unset(self->retry);
  return true;
}

static bool listen_anywhere(DamaHost *self, GError **error) {
  if (listen_on(self, self->port, NULL) || listen_on(self, 0, error))
    return true;
  /* Translators: the system's reason follows */
  g_prefix_error(error, "%s: ", _("Dama cannot wait for a friend on this network"));
  return false;
}

static void listen_again(void *data) {
  DamaHost *self = data;
  if (!listen_on(self, self->port, NULL))
    dama_alarm_set(self->retry, dama_environment_now(self->environment) + RETRY_MS);
  note_change(self);
}

static void stop(DamaHost *self, bool closing) {
  if (!self->table)
    return;
  g_autoptr(DamaTable) table = g_steal_pointer(&self->table);
  g_signal_handlers_disconnect_by_data(table, self);
  if (closing)
    dama_table_close(table);
  g_clear_pointer(&self->server, dama_server_free);
  dama_cancellable_clear(&self->seeking);
  dama_alarm_unset(self->retry);
}

void dama_host_close(DamaHost *self) {
  if (!self->table)
    return;
  stop(self, true);
  note_change(self);
}

static void set_table(DamaHost *self, DamaGame *game, const DamaSecret *seat, uint32_t epoch) {
  self->table = dama_table_new(self->environment, self->session, game, seat, epoch);
  g_signal_connect_swapped(self->table, "changed", G_CALLBACK(note_change), self);
  g_signal_connect_swapped(self->table, "abandoned", G_CALLBACK(dama_host_close), self);
}

static DamaGame *game_on_play(DamaHost *self) {
  return dama_desk_get_game(dama_session_get_play(self->session));
}

/* A new reference, or NULL. The game on Play is not checked against the file, which a program that
 * was killed at a rematch may have left a moment behind. */
static DamaGame *find_kept_game(DamaHost *self, const DamaKept *kept) {
  DamaGame *game = game_on_play(self);
  const bool free_to_host =
      dama_game_get_details(game)->mode == DAMA_MODE_FRIEND && !dama_session_get_far(self->session);
  if (!kept->resting)
    return free_to_host ? g_object_ref(game) : NULL;
  if (free_to_host && g_strcmp0(dama_record_tag(dama_game_get_record(game), DAMA_TAG_ID),
                                dama_record_tag(kept->resting, DAMA_TAG_ID)) == 0)
    return g_object_ref(game);
  g_autoptr(DamaGameRef) ref =
      kept->resting_id > 0 ? dama_library_game_ref(self->library, kept->resting_id) : NULL;
  return dama_game_new(ref, dama_record_copy(kept->resting));
}

static void on_kept(GKeyFile *keys, void *data) {
  DamaHost *self = data;
  if (self->port != 0)
    return; /* The user has been quicker. */
  g_autoptr(DamaRecord) resting = NULL;
  const DamaKept kept = dama_kept_read(keys, &resting);
  self->port = kept.port;
  if (!*kept.tokens[DAMA_ROLE_GUEST].text)
    return;
  g_autoptr(DamaGame) game = find_kept_game(self, &kept);
  if (!game) {
    keep(self);
    return;
  }
  memcpy(self->tokens, kept.tokens, sizeof self->tokens);
  set_table(self, game, &kept.seat, kept.epoch);
  listen_again(self);
  g_signal_emit(self, signals[LINKS_CHANGED], 0);
}

static void on_not_kept(const GError *error, void *self) {
  g_autofree char *text = g_strdup_printf(
      /* Translators: %s is the system's reason */
      _("The link will stop working when Dama quits, because it could not be saved: %s"),
      error->message);
  g_signal_emit(self, signals[FAILED], 0, text);
}

static void open_file(DamaHost *self) {
  static const DamaPrivateFileFuncs funcs = {.read = on_kept, .failed = on_not_kept};
  if (!self->file)
    self->file = dama_private_file_new(self->path, &funcs, self);
}

bool dama_host_open(DamaHost *self, const DamaSetup *setup, GError **error) {
  g_return_val_if_fail((setup ? setup->mode : dama_game_get_details(game_on_play(self))->mode) ==
                           DAMA_MODE_FRIEND,
                       false);
  open_file(self);
  stop(self, true);
  if (setup)
    dama_session_start(self->session, setup);
  for (size_t role = 0; role < DAMA_ROLES; role++)
    self->tokens[role] = dama_secret_new();
  set_table(self, game_on_play(self), &(DamaSecret){""}, 0);
  if (!listen_anywhere(self, error)) {
    dama_host_close(self);
    return false;
  }
  note_change(self);
  g_signal_emit(self, signals[LINKS_CHANGED], 0);
  return true;
}

bool dama_host_renew_link(DamaHost *self, DamaRole role, GError **error) {
  g_return_val_if_fail(self->table, false);
  /* A browser keeps the key to the seat for one port, so on another both links start afresh. */
  const bool moving = !self->server;
  if (moving && !listen_anywhere(self, error))
    return false;
  for (DamaRole each = DAMA_ROLE_GUEST; each <= DAMA_ROLE_WATCHER; each++) {
    if (each != role && !moving)
      continue;
    self->tokens[each] = dama_secret_new();
    dama_table_send_away(self->table, each);
    dama_server_cut_callers(self->server, each);
  }
  note_change(self);
  g_signal_emit(self, signals[LINKS_CHANGED], 0);
  return true;
}

void dama_host_show_game(DamaHost *self) {
  g_return_if_fail(self->table);
  dama_session_open(self->session, dama_game_get_ref(scene_of(self)->game));
}

void dama_host_flush(DamaHost *self) {
  if (self->file)
    dama_private_file_flush(self->file);
}

static void on_sought(GObject *library, GAsyncResult *result, void *self) {
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaRecord) record =
      dama_library_load_finish(DAMA_LIBRARY(library), result, NULL, &error);
  if (!record && g_error_matches(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) &&
      dama_host_is_resting(self))
    dama_host_close(self);
}

/* A game that is deleted leaves Play, if it was there. No desk holds it then, so the library has
 * to be asked. */
static void on_library_changed(DamaHost *self) {
  if (dama_host_is_resting(self))
    dama_library_load_async(self->library, dama_game_get_ref(scene_of(self)->game),
                            dama_cancellable_renew(&self->seeking), on_sought, self);
}

DamaHost *dama_host_new(DamaEnvironment *environment, DamaLibrary *library, DamaSession *session,
                        const char *path) {
  DamaHost *self = g_object_new(DAMA_TYPE_HOST, NULL);
  self->environment = g_object_ref(environment);
  self->library = g_object_ref(library);
  self->session = g_object_ref(session);
  self->path =
      path ? g_strdup(path) : g_build_filename(g_get_user_state_dir(), "dama", "table", NULL);
  self->retry = dama_environment_new_alarm(environment, listen_again, self);
  g_signal_connect_object(session, "laid", G_CALLBACK(open_file), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(library, "changed", G_CALLBACK(on_library_changed), self,
                          G_CONNECT_SWAPPED);
  return self;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  const int64_t number = value_of(object, id);
  if (G_VALUE_HOLDS_BOOLEAN(value))
    g_value_set_boolean(value, number != 0);
  else
    g_value_set_uint(value, (guint)number);
}

static void finalize(GObject *object) {
  DamaHost *self = DAMA_HOST(object);
  stop(self, false);
  g_clear_pointer(&self->file, dama_private_file_free);
  dama_alarm_free(self->retry);
  g_free(self->path);
  g_object_unref(self->session);
  g_object_unref(self->library);
  g_object_unref(self->environment);
  G_OBJECT_CLASS(dama_host_parent_class)->finalize(object);
}

static void dama_host_class_init(DamaHostClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  object_class->get_property = get_property;
  object_class->finalize = finalize;
  specs[PROP_OPEN] = dama_flag_spec("open", DAMA_PARAM_READ);
  specs[PROP_BLOCKED] = dama_flag_spec("blocked", DAMA_PARAM_READ);
  specs[PROP_RESTING] = dama_flag_spec("resting", DAMA_PARAM_READ);
  specs[PROP_JOINED] = dama_flag_spec("joined", DAMA_PARAM_READ);
  specs[PROP_PRESENT] = dama_flag_spec("present", DAMA_PARAM_READ);
  specs[PROP_WATCHERS] =
      g_param_spec_uint("watchers", NULL, NULL, 0, DAMA_MAX_WATCHERS, 0, DAMA_PARAM_READ);
  g_object_class_install_properties(object_class, PROPS, specs);
  signals[LINKS_CHANGED] = dama_signal_new(klass, "links-changed", G_TYPE_NONE);
  signals[FAILED] = dama_signal_new(klass, "failed", G_TYPE_STRING);
}

static void dama_host_init(DamaHost *self) {}
