/* Plays a game's tokens into a tree of moves. */
#pragma once

#include "record/pdn/header.h"
#include "record/pdn/sheet.h"

/* A game without tags or result, or NULL and a fault. `reached` is the number of tokens that were
 * good. Unless the header names the rules, the tournament rules are tried first, then the casual.
 */
DamaRecord *dama_tree_build(const DamaPdnGame *game, const DamaHeader *header,
                            uint32_t first_number, DamaFault *fault, guint *reached);

typedef enum {
  DAMA_READ_AS_FILE,
  DAMA_READ_AGAIN,   /* a step that a correction has made illegal does not turn into a capture */
  DAMA_READ_ENTERED, /* a forced capture may be left out */
} DamaReading;

/* Plays a sheet on from `node`, which has no children, and returns the number of tokens that were
 * good. `cause`, which may be NULL, gets a new string if that is not all. A variation stops
 * nothing: what is not legal in it is folded. */
guint dama_tree_extend(const DamaSheet *sheet, DamaNode *node, DamaReading reading, char **cause);
