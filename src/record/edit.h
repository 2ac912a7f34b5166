/* A change to what a game says of itself: its players, event, notes and star. */
#pragma once

#include "record/record.h"

typedef enum { DAMA_STAR_KEEP, DAMA_STAR_SET, DAMA_STAR_CLEAR } DamaStarEdit;

/* A NULL text keeps its tag, and an empty one removes it. */
typedef struct {
  const char *white;
  const char *black;
  const char *event;
  const char *notes;
  DamaStarEdit star;
} DamaEdit;

void dama_edit_apply(const DamaEdit *self, DamaRecord *record);
