/* Whether a position makes a puzzle. It asks the judge that will judge the solver's tries, so a
 * move stands out exactly if the others would be refused. */
#pragma once

#include "learn/puzzles.h"
#include "review/judge.h"

typedef enum {
  DAMA_FINDING_ONE_MOVE,
  DAMA_FINDING_SEVERAL, /* the rivals are as good */
  DAMA_FINDING_NONE,    /* many moves are as good, or all */
  DAMA_FINDING_FORCED,  /* there is one legal move */
  DAMA_FINDING_FLAWED,  /* the given line has a bad move */
} DamaFinding;

enum { DAMA_MAX_RIVALS_NAMED = 2 };

typedef struct {
  DamaFinding finding;
  DamaPuzzle puzzle; /* with the solution */
  uint32_t rival_count;
  DamaMove rivals[DAMA_MAX_RIVALS_NAMED];
  uint32_t flawed_ply;
  DamaMove better; /* than the move of that ply */
} DamaPuzzleCheck;

/* Told, on the searching thread, how much is done. */
typedef void (*DamaCheckedFunc)(double fraction, void *data);

/* The game must not be over in the puzzle's position. If the puzzle has no moves, they are found.
 * Returns false, with no check, if another thread set `stop`. `stop` and `told` may be NULL. */
bool dama_puzzle_check(DamaJudge *judge, const DamaPuzzle *given, const atomic_bool *stop,
                       DamaCheckedFunc told, void *data, DamaPuzzleCheck *check);

/* A new, translated, plain text. */
char *dama_puzzle_check_sentence(const DamaPuzzleCheck *self);
