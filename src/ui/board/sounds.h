/* The board's sounds. Without a media backend or a sound device they are silent. */
#pragma once

#include <gtk/gtk.h>

typedef enum {
  DAMA_SOUND_MOVE,
  DAMA_SOUND_CAPTURE,
  DAMA_SOUND_CROWN,
  DAMA_SOUND_END,
  DAMA_SOUND_COUNT,
} DamaSound;

/* Starts zeroed. A sound is loaded when first played, since the backend is slow to start. */
typedef struct {
  GtkMediaStream *streams[DAMA_SOUND_COUNT];
} DamaSounds;

void dama_sounds_play(DamaSounds *self, DamaSound sound);
void dama_sounds_clear(DamaSounds *self);
