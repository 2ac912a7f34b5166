/* What a game's tags mean. */
#pragma once

#include "record/pdn/game.h"

typedef struct {
  DamaPosition start;
  bool names_rules; /* or else `start` has the tournament rules, to be tried first */
  bool sets_up;     /* it has a FEN tag */
} DamaHeader;

/* Reads the tags that decide how the moves are played. Other kinds of draughts are refused. */
bool dama_header_read(const DamaPdnGame *game, DamaHeader *header, DamaFault *fault);

/* Gives `record` its result and the other tags. What a tag said, if it now says something else,
 * is kept in a tag whose name begins with DAMA_TAG_ORIGINAL. */
void dama_header_apply(const DamaPdnGame *game, DamaRecord *record);

#define DAMA_TAG_ORIGINAL "Original"
