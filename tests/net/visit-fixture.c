#include "visit-fixture.h"

static void drop_log(const char *domain, GLogLevelFlags level, const char *text, void *data) {}

void joiner_init(int *argc, char ***argv) {
  scratch_init(argc, argv);
  g_log_set_handler("libsoup", G_LOG_LEVEL_DEBUG, drop_log, NULL);
  g_log_set_handler("GLib-GIO", G_LOG_LEVEL_DEBUG, drop_log, NULL);
}

static void on_error(Joiner *self, const GError *error) {
  g_assert_no_error(self->error);
  self->error = g_error_copy(error);
}

static void open_visitor(Joiner *self) {
  Fixture *f = &self->f;
  fixture_open(f);
  self->visitor = dama_visitor_new(f->environment, f->library, f->session, self->seats);
  g_signal_connect_swapped(self->visitor, "joined", G_CALLBACK(script_count), &self->joins);
  g_signal_connect_swapped(self->visitor, "delayed", G_CALLBACK(script_count), &self->delays);
  g_signal_connect_swapped(self->visitor, "failed", G_CALLBACK(script_count), &self->unkept);
  g_signal_connect_swapped(self->visitor, "refused", G_CALLBACK(on_error), self);
  g_signal_connect_swapped(self->visitor, "left", G_CALLBACK(on_error), self);
  fixture_settle(f);
}

static void close_visitor(Joiner *self, bool cleanly) {
  Fixture *f = &self->f;
  fixture_settle(f);
  g_assert_finalize_object(g_steal_pointer(&self->visitor));
  if (cleanly)
    dama_session_close(f->session);
  fixture_close(f);
}

void joiner_start(Joiner *self) {
  self->f.path = g_strdup(scratch_path("joiner.db"));
  if (!self->seats)
    self->seats = scratch_path("state/seats");
  open_visitor(self);
}

void joiner_stop(Joiner *self) {
  g_assert_no_error(self->error);
  close_visitor(self, true);
  g_free(self->f.path);
}

void joiner_restart(Joiner *self, bool cleanly) {
  close_visitor(self, cleanly);
  open_visitor(self);
}

void joiner_join(Joiner *self, const char *link) {
  dama_visitor_join(self->visitor, link, "Deniz", DAMA_FIRST_PROFILE);
}

void joiner_expect_error(Joiner *self, DamaVisitError code, const char *words) {
  SCRIPT_AWAIT(self->error);
  g_assert_error(self->error, DAMA_VISIT_ERROR, (int)code);
  if (!strstr(self->error->message, words))
    g_error("“%s” is not in “%s”", words, self->error->message);
  g_clear_error(&self->error);
}

bool joiner_sees_host(const Joiner *self) {
  DamaPlayer *far = dama_session_get_far(self->f.session);
  return far && dama_player_get_presence(far) == DAMA_PRESENCE_HERE;
}

DamaOffer joiner_offer(const Joiner *self) {
  return dama_referee_get_offer(dama_desk_get_referee(fixture_desk(&self->f)), NULL);
}

static void keep_result(GObject *library, GAsyncResult *result, void *slot) {
  *(GAsyncResult **)slot = g_object_ref(result);
}

char *dup_stored_games(Fixture *f) {
  const char *path = scratch_path("export.pdn");
  g_autoptr(GAsyncResult) result = NULL;
  char *text = NULL;
  dama_library_export_async(f->library, NULL, path, NULL, keep_result, &result);
  SCRIPT_AWAIT(result);
  g_assert_true(dama_library_export_finish(f->library, result, NULL));
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

uint32_t count_stored_games(Fixture *f) {
  g_autofree char *text = dup_stored_games(f);
  uint32_t count = 0;
  for (const char *at = text; (at = strstr(at, "[GameType ")); at++)
    count++;
  return count;
}
