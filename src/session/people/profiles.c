#include "session/people/profiles.h"

#include "session/library/questions.h"
#include "session/signals.h"

/* The oldest profile's name is also this setting, from before there were profiles. */
#define NAME_KEY "game-first-name"

struct _DamaProfiles {
  GObject parent_instance;
  DamaLibrary *library;
  GSettings *settings;
  GArray *all;
  GArray *deleted;
  int64_t id;
  GCancellable *reading;
};

G_DEFINE_FINAL_TYPE(DamaProfiles, dama_profiles, G_TYPE_OBJECT)

typedef enum { CHANGED, SWITCHED, SIGNALS } Signal;
static guint signals[SIGNALS];

static DamaProfile *at(DamaProfiles *self, uint32_t index) {
  return &g_array_index(self->all, DamaProfile, index);
}

static void recall(DamaProfiles *self) {
  g_autoptr(GVariantIter) list = NULL;
  g_settings_get(self->settings, "profiles", "a(xs)", &list);
  gint64 id = 0;
  for (const char *name = NULL; g_variant_iter_next(list, "(x&s)", &id, &name);) {
    const DamaProfile profile = dama_profile_make(id, name);
    if (id > 0)
      g_array_append_val(self->all, profile);
  }
  if (self->all->len == 0)
    g_array_append_vals(self->all, &(DamaProfile){DAMA_FIRST_PROFILE}, 1);
  id = g_settings_get_int64(self->settings, "profile");
  self->id = dama_profile_with_id(self->all, id) ? id : at(self, 0)->id;
}

static void remember(DamaProfiles *self) {
  GVariantBuilder list = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(xs)"));
  for (uint32_t i = 0; i < self->all->len; i++)
    g_variant_builder_add(&list, "(xs)", (gint64)at(self, i)->id, at(self, i)->name);
  g_settings_set_value(self->settings, "profiles", g_variant_builder_end(&list));
  g_settings_set_int64(self->settings, "profile", self->id);
  g_settings_set_string(self->settings, NAME_KEY, at(self, 0)->name);
}

/* After any change. The profile `id` is now in use, if there is one. */
static void publish(DamaProfiles *self, int64_t id) {
  const int64_t before = self->id;
  self->id = dama_profile_with_id(self->all, id) ? id : at(self, 0)->id;
  remember(self);
  if (self->id != before)
    g_signal_emit(self, signals[SWITCHED], 0);
  g_signal_emit(self, signals[CHANGED], 0);
}

/* The library */

static bool read_profiles(DamaStore *store, void *all, GError **error) {
  g_autoptr(GArray) stored = dama_store_profiles(store, error);
  if (stored)
    g_array_append_vals(all, stored->data, stored->len);
  return stored != NULL;
}

static bool is_known(DamaProfiles *self, const GArray *stored) {
  bool same = stored->len == self->all->len;
  for (uint32_t i = 0; same && i < stored->len; i++) {
    const DamaProfile *profile = &g_array_index(stored, DamaProfile, i);
    same = profile->id == at(self, i)->id && g_str_equal(profile->name, at(self, i)->name);
  }
  return same;
}

typedef struct {
  DamaProfile profile;
  bool deleted;
} Change;

static bool write_change(DamaStore *store, void *data, GError **error) {
  const Change *change = data;
  return dama_store_save_profile(store, &change->profile, change->deleted, error);
}

static void keep(DamaProfiles *self, const DamaProfile *profile, bool deleted) {
  const Change change = {*profile, deleted};
  dama_cancellable_clear(&self->reading);
  dama_library_write(self->library, write_change, g_memdup2(&change, sizeof change), g_free);
}

static void on_read(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GArray) stored = dama_library_read_finish(DAMA_LIBRARY(library), result, NULL);
  /* While nothing can be written, the library lacks the latest changes. */
  g_autofree char *warning = NULL;
  g_object_get(library, "warning", &warning, NULL);
  if (!stored || warning)
    return;
  DamaProfiles *self = data;
  /* A library that is new, or restored from before there were profiles, does not take one's name.
   */
  DamaProfile *oldest = &g_array_index(stored, DamaProfile, 0);
  if (!*oldest->name && *at(self, 0)->name) {
    *oldest = dama_profile_make(oldest->id, at(self, 0)->name);
    keep(self, oldest, false);
  }
  if (is_known(self, stored))
    return;
  g_array_append_vals(g_array_set_size(self->all, 0), stored->data, stored->len);
  publish(self, self->id);
}

static void reread(DamaProfiles *self) {
  dama_library_read_async(
      self->library, read_profiles, g_array_new(FALSE, FALSE, sizeof(DamaProfile)),
      (GDestroyNotify)g_array_unref, dama_cancellable_renew(&self->reading), on_read, self);
}

/* Commands */

const GArray *dama_profiles_get_all(DamaProfiles *self) {
  return self->all;
}

int64_t dama_profiles_get_id(DamaProfiles *self) {
  return self->id;
}

const char *dama_profiles_get_name(DamaProfiles *self) {
  return dama_profile_with_id(self->all, self->id)->name;
}

void dama_profiles_switch(DamaProfiles *self, int64_t id) {
  if (id != self->id && dama_profile_with_id(self->all, id))
    publish(self, id);
}

bool dama_profiles_is_free(DamaProfiles *self, const char *name, int64_t id) {
  g_autofree char *key = dama_name_key(name);
  const DamaProfile *holder = dama_profile_with_name(self->all, name);
  return *key && (!holder || holder->id == id);
}

static void admit(DamaProfiles *self, const DamaProfile *profile) {
  const bool first_unnamed = !*at(self, 0)->name;
  dama_tell_profiles_apart(g_array_append_vals(self->all, profile, 1));
  if (first_unnamed)
    keep(self, at(self, 0), false);
  keep(self, at(self, self->all->len - 1), false);
  publish(self, self->id);
}

/* The id is random, so that it stays the same on any machine that its games are taken to. */
int64_t dama_profiles_add(DamaProfiles *self, const char *name) {
  g_return_val_if_fail(dama_profiles_is_free(self, name, 0), 0);
  const int64_t id = (int64_t)g_random_int_range(1, INT32_MAX) << 32 | g_random_int();
  const DamaProfile profile = dama_profile_make(id, name);
  admit(self, &profile);
  return id;
}

void dama_profiles_rename(DamaProfiles *self, int64_t id, const char *name) {
  const DamaProfile renamed = dama_profile_make(id, name);
  DamaProfile *profile = dama_profile_with_id(self->all, id);
  if (!profile || g_str_equal(profile->name, renamed.name) ||
      (self->all->len > 1 && !dama_profiles_is_free(self, name, id)))
    return;
  *profile = renamed;
  keep(self, profile, false);
  publish(self, self->id);
}

void dama_profiles_delete(DamaProfiles *self, int64_t id) {
  const DamaProfile *profile = dama_profile_with_id(self->all, id);
  if (!profile || self->all->len == 1)
    return;
  keep(self, profile, true);
  g_array_append_vals(self->deleted, profile, 1);
  g_array_remove_index(self->all, profile - at(self, 0));
  publish(self, self->id);
}

const GArray *dama_profiles_get_deleted(DamaProfiles *self) {
  return self->deleted;
}

void dama_profiles_restore(DamaProfiles *self, int64_t id) {
  const DamaProfile *deleted = dama_profile_with_id(self->deleted, id);
  if (!deleted)
    return;
  const DamaProfile profile = *deleted;
  g_array_remove_index(self->deleted, deleted - &g_array_index(self->deleted, DamaProfile, 0));
  /* A restored backup may have brought it back already. */
  if (!dama_profile_with_id(self->all, id))
    admit(self, &profile);
}

void dama_profiles_play_as(DamaProfiles *self, const char *name) {
  const DamaProfile *profile = dama_profile_with_name(self->all, name);
  if (self->all->len == 1)
    dama_profiles_rename(self, self->id, name);
  else if (profile)
    dama_profiles_switch(self, profile->id);
  else if (dama_profiles_is_free(self, name, 0))
    dama_profiles_switch(self, dama_profiles_add(self, name));
}

void dama_profiles_seat(DamaProfiles *self, DamaSetup *setup) {
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    const DamaProfile *profile = NULL;
    if (dama_mode_has_own_side(setup->mode) && side == setup->own_side)
      profile = dama_profile_with_id(self->all, self->id);
    else if (setup->mode == DAMA_MODE_TWO_PLAYERS && setup->names[side])
      profile = dama_profile_with_name(self->all, setup->names[side]);
    setup->profiles[side] = profile ? profile->id : 0;
    if (profile)
      setup->names[side] = profile->name;
  }
}

/* The object */

static void follow_name_key(DamaProfiles *self) {
  g_autofree char *name = g_settings_get_string(self->settings, NAME_KEY);
  dama_profiles_rename(self, at(self, 0)->id, name);
}

DamaProfiles *dama_profiles_new(DamaLibrary *library, GSettings *settings) {
  DamaProfiles *self = g_object_new(DAMA_TYPE_PROFILES, NULL);
  self->library = g_object_ref(library);
  self->settings = g_object_ref(settings);
  g_signal_connect_object(settings, "changed::" NAME_KEY, G_CALLBACK(follow_name_key), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(library, "changed", G_CALLBACK(reread), self, G_CONNECT_SWAPPED);
  recall(self);
  follow_name_key(self);
  reread(self);
  return self;
}

static void finalize(GObject *object) {
  DamaProfiles *self = DAMA_PROFILES(object);
  dama_cancellable_clear(&self->reading);
  g_array_unref(self->all);
  g_array_unref(self->deleted);
  g_object_unref(self->settings);
  g_object_unref(self->library);
  G_OBJECT_CLASS(dama_profiles_parent_class)->finalize(object);
}

static void dama_profiles_class_init(DamaProfilesClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = finalize;
  signals[CHANGED] = dama_signal_new(klass, "changed", G_TYPE_NONE);
  signals[SWITCHED] = dama_signal_new(klass, "switched", G_TYPE_NONE);
}

static void dama_profiles_init(DamaProfiles *self) {
  self->all = g_array_new(FALSE, FALSE, sizeof(DamaProfile));
  self->deleted = g_array_new(FALSE, FALSE, sizeof(DamaProfile));
}
