/* Changes to what a game says of itself, and whether one version of a game can stand for another.
 */
#pragma once

#include "record/record.h"

typedef enum { DAMA_STAR_KEEP, DAMA_STAR_SET, DAMA_STAR_CLEAR } DamaStarEdit;

typedef enum { DAMA_OWNER_KEEP, DAMA_OWNER_CLAIM, DAMA_OWNER_DISOWN } DamaOwnerEdit;

/* A NULL text keeps its tag, and an empty one removes it. */
typedef struct {
  const char *white;
  const char *black;
  const char *event;
  const char *notes;
  DamaStarEdit star;
  DamaOwnerEdit owner; /* of a game that was played in Dama */
  int64_t claimant;    /* the profile that claims it; with 0, those that it names */
} DamaEdit;

void dama_edit_apply(const DamaEdit *self, DamaRecord *record);

/* Whether `self` has every move, annotation and tag of `other`, its star and its result. The clocks
 * and whatever else Dama notes during play do not count. */
bool dama_record_covers(const DamaRecord *self, const DamaRecord *other);
