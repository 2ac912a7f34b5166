/* A line of a game as an animated GIF, jump by jump. */
#pragma once

#include "render/card.h"
#include "render/output.h"

enum {
  DAMA_ANIMATION_SIZE = 480,
  DAMA_ANIMATION_MAX_SIZE = 1024,
  DAMA_ANIMATION_MAX_PLIES = 1000,
};

/* The moves after `start`, up to `end`, which is `start` or follows from it. */
typedef struct {
  const DamaNode *start, *end;
} DamaSpan;

/* The run of sacrifices and captures that the position of `node` begins, ends or is part of. False
 * where no capture is near. */
bool dama_span_combination(const DamaNode *node, DamaSpan *span);

typedef struct DamaAnimation DamaAnimation;

/* It keeps nothing of the record. NULL if the span is too long. */
DamaAnimation *dama_animation_new(const DamaRecord *record, DamaSpan span, DamaSide bottom,
                                  const DamaLook *look, int size, GError **error);
void dama_animation_free(DamaAnimation *self);

bool dama_animation_save(const DamaAnimation *self, const char *path, const DamaWatch *watch,
                         GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaAnimation, dama_animation_free)
