/* What a game's tags mean. */
#pragma once

#include "record/pdn/syntax.h"

typedef struct {
  DamaPosition start;
  bool names_rules; /* or else `start` has the tournament rules, to be tried first */
  DamaResult result;
} DamaHeader;

/* Reads the tags that decide how the moves are played. Other kinds of draughts are refused. */
bool dama_header_read(const DamaPdnGame *game, DamaHeader *header, DamaFault *fault);

/* Gives `record` all the other tags. */
void dama_header_copy_tags(const DamaPdnGame *game, DamaRecord *record);
