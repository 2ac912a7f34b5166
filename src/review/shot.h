/* A search of forcing moves alone, by material alone. For the price of a shallow search it sees
 * the long combinations that the engine's pruning passes over. */
#pragma once

#include "rules/rules.h"

enum { DAMA_MAX_SACRIFICES = 6 };

typedef struct {
  int32_t goal;    /* the lead that the attacker must reach: see dama_material_lead() */
  uint32_t budget; /* moves left to try; with none left, nothing more is found */
} DamaHunt;

/* Of the side to move, in men, with a king worth three. */
int32_t dama_material_lead(const DamaPosition *position);

/* Whether `move` reaches the goal against every reply, with no more than so many sacrifices. */
bool dama_shot_works(DamaHunt *hunt, const DamaPosition *position, DamaMove move,
                     uint32_t sacrifices);

/* The fewest sacrifices with which the side to move reaches the goal, and a first move; or -1. */
int32_t dama_shot_find(DamaHunt *hunt, const DamaPosition *position, DamaMove *first);
