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
  const char *site;
  const char *round;
  const char *date; /* as people type it; passed over in a settled game */
  const char *notes;
  bool sets_result; /* passed over unless the game takes that result */
  DamaResult result;
  bool respelled; /* the new names are the same people's, who keep their profiles */
  DamaStarEdit star;
  DamaOwnerEdit owner; /* of a game that was played in Dama */
  int64_t claimant;    /* the profile that claims it; with 0, those that it names */
  /* For an inverse: the tags that go with another result or another name. */
  const char *ending;
  const char *profiles[2];
} DamaEdit;

void dama_edit_apply(const DamaEdit *self, DamaRecord *record);

/* Both keep their texts in `texts`. The inverse brings back the tags and the result that `record`
 * has now, once `self` has changed them. */
DamaEdit dama_edit_copy(const DamaEdit *self, GStringChunk *texts);
DamaEdit dama_edit_inverse(const DamaEdit *self, const DamaRecord *record, GStringChunk *texts);

/* A game against the computer is settled, whoever owns it at present: ratings are made of its
 * result and its date, so neither can be edited. */
bool dama_record_is_settled(const DamaRecord *self);
/* Besides, no edit ends a game that is being played here, or sets a finished one going again. */
bool dama_record_takes_result(const DamaRecord *self, DamaResult result);

/* Whether `self` has every move, annotation and tag of `other`, its star and its result. The clocks
 * and whatever else Dama notes during play do not count. */
bool dama_record_covers(const DamaRecord *self, const DamaRecord *other);
