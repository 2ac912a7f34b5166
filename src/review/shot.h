/* A search of forcing moves alone, by material alone. For the price of a shallow search it sees
 * the long combinations that the engine's pruning passes over. */
#pragma once

#include "rules/rules.h"

enum { DAMA_MAX_SACRIFICES = 6 };

enum { DAMA_SHOT_MEMORY_SIZE = 1 << 15 };

typedef struct {
  uint32_t check;
  int16_t goal;
  uint16_t sacrifices;
} DamaShotFailure;

/* Positions in which no shot was found, since sacrifices can often be made in any order. It starts
 * as zeros. */
typedef struct {
  DamaShotFailure failures[DAMA_SHOT_MEMORY_SIZE];
} DamaShotMemory;

typedef struct {
  DamaShotMemory *memory;
  int32_t goal;    /* the lead that the attacker must reach: see dama_material_lead() */
  uint32_t budget; /* forcing moves left to try; with none left, nothing more is found */
} DamaHunt;

/* Of the side to move, in men, with a king worth three. */
int32_t dama_material_lead(const DamaPosition *position);

/* Whether `move` reaches the goal against every reply, with no more than so many sacrifices. */
bool dama_shot_works(DamaHunt *hunt, const DamaPosition *position, DamaMove move,
                     uint32_t sacrifices);

/* The fewest sacrifices with which the side to move reaches the goal, and a first move; or -1. */
int32_t dama_shot_find(DamaHunt *hunt, const DamaPosition *position, DamaMove *first);
