/* What pictures and pages say of a game. All is plain text without control characters, in the
 * user's language. A `char *` is a new string. */
#pragma once

#include "record/record.h"

/* On one line, and cut if it is too long for a heading. */
char *dama_wording_heading(const char *text);
/* A name that is too long for a heading is cut. */
char *dama_wording_player(const DamaRecord *record, DamaSide side);
/* "White – Black". */
char *dama_wording_players(const DamaRecord *record);
/* "1", "½" or "0"; empty without a result. */
const char *dama_wording_points(const DamaRecord *record, DamaSide side);
/* The event, site, round, date and rule set. */
char *dama_wording_occasion(const DamaRecord *record);
/* "White won · Resignation"; NULL without a result. */
char *dama_wording_outcome(const DamaRecord *record);
const char *dama_wording_turn(DamaSide side);
/* "12. e3-e4!", and for Black "12... a6-a5" or, unless `numbered`, "a6-a5". */
char *dama_wording_move(const DamaNode *node, bool numbered);

/* A piece of a game's text: moves in a row, or a remark. */
typedef struct {
  const DamaNode *first, *last; /* NULL for a remark */
  char *remark;                 /* it may have several lines */
  uint32_t depth;               /* 0 in the main line */
  bool opens;                   /* a variation begins with it */
} DamaPassage;

/* A new array of DamaPassage, in the order of reading, with the game's notes at the end. */
GArray *dama_wording_passages(const DamaRecord *record);
