#include "ui/board/sounds.h"

void dama_sounds_play(DamaSounds *self, DamaSound sound) {
  static const char *const paths[DAMA_SOUND_COUNT] = {
      [DAMA_SOUND_MOVE] = "/dama/board/move.wav",
      [DAMA_SOUND_CAPTURE] = "/dama/board/capture.wav",
      [DAMA_SOUND_CROWN] = "/dama/board/crown.wav",
      [DAMA_SOUND_END] = "/dama/board/end.wav",
  };
  if (!self->streams[sound])
    self->streams[sound] = gtk_media_file_new_for_resource(paths[sound]);
  GtkMediaStream *stream = self->streams[sound];
  if (gtk_media_stream_get_error(stream))
    return;
  if (gtk_media_stream_get_playing(stream))
    gtk_media_stream_seek(stream, 0);
  gtk_media_stream_play(stream);
}

void dama_sounds_clear(DamaSounds *self) {
  for (size_t i = 0; i < DAMA_SOUND_COUNT; i++)
    g_clear_object(&self->streams[i]);
}
