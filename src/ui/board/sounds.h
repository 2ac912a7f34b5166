/* The board's sounds. Without a media backend or a sound device they are silent. */
#pragma once

#include "base/threads.h"

#include <gtk/gtk.h>
#include <stdbool.h>

typedef enum {
  DAMA_SOUND_MOVE,
  DAMA_SOUND_CAPTURE,
  DAMA_SOUND_CROWN,
  DAMA_SOUND_WIN,
  DAMA_SOUND_LOSS,
  DAMA_SOUND_DRAW,
  DAMA_SOUND_COUNT,
} DamaSound;

/* Starts zeroed, and costs nothing until it is first used. */
typedef struct {
  DamaWorker *starter;
  bool started;
  DamaSound waiting; /* asked for at `waiting_since_us`, while the backend started */
  int64_t waiting_since_us;
  GtkMediaStream *streams[DAMA_SOUND_COUNT];
} DamaSounds;

/* Starts the backend in the background. Call it when a sound is likely to follow. */
void dama_sounds_prepare(DamaSounds *self);
void dama_sounds_play(DamaSounds *self, DamaSound sound);
void dama_sounds_clear(DamaSounds *self);
