#include "ui/board/sounds.h"

#include <dlfcn.h>

enum { MAX_DELAY_US = 200 * 1000 };

/* GTK would start GStreamer on the main thread, and its first look at the installed plugins can
 * take seconds. It is looked up here, not linked, because the app must run without it. */
static void start_backend(void *data) {
  void *library = dlopen("libgstreamer-1.0.so.0", RTLD_LAZY | RTLD_NODELETE);
  if (!library)
    return;
  gboolean (*init)(int *, char ***, GError **) = dlsym(library, "gst_init_check");
  if (init)
    init(NULL, NULL, NULL);
  dlclose(library);
}

static void on_started(void *data) {
  DamaSounds *self = data;
  self->started = true;
  if (self->waiting_since_us && g_get_monotonic_time() - self->waiting_since_us < MAX_DELAY_US)
    dama_sounds_play(self, self->waiting);
}

void dama_sounds_prepare(DamaSounds *self) {
  if (self->starter)
    return;
  self->starter = dama_worker_new();
  dama_worker_push(self->starter, DAMA_JOB_URGENT, start_backend, on_started, self);
}

static bool has_failure(const DamaSounds *self) {
  for (size_t i = 0; i < DAMA_SOUND_COUNT; i++)
    if (self->streams[i] && gtk_media_stream_get_error(self->streams[i]))
      return true;
  return false;
}

static void drop_streams(DamaSounds *self) {
  for (size_t i = 0; i < DAMA_SOUND_COUNT; i++)
    g_clear_object(&self->streams[i]);
}

void dama_sounds_play(DamaSounds *self, DamaSound sound) {
  static const char *const paths[DAMA_SOUND_COUNT] = {
      [DAMA_SOUND_MOVE] = "/dama/board/move.wav",
      [DAMA_SOUND_CAPTURE] = "/dama/board/capture.wav",
      [DAMA_SOUND_CROWN] = "/dama/board/crown.wav",
      [DAMA_SOUND_WIN] = "/dama/board/win.wav",
      [DAMA_SOUND_LOSS] = "/dama/board/loss.wav",
      [DAMA_SOUND_DRAW] = "/dama/board/draw.wav",
  };
  if (!self->started) {
    dama_sounds_prepare(self);
    self->waiting = sound;
    self->waiting_since_us = g_get_monotonic_time();
    return;
  }
  /* A stream never recovers from an error. One that failed means that the sound server went away,
   * and with it the connections of the others. */
  if (has_failure(self))
    drop_streams(self);
  if (!self->streams[sound])
    self->streams[sound] = gtk_media_file_new_for_resource(paths[sound]);
  GtkMediaStream *stream = self->streams[sound];
  if (gtk_media_stream_get_playing(stream))
    gtk_media_stream_seek(stream, 0);
  gtk_media_stream_play(stream);
}

void dama_sounds_clear(DamaSounds *self) {
  self->waiting_since_us = 0;
  g_clear_pointer(&self->starter, dama_worker_free);
  drop_streams(self);
}
