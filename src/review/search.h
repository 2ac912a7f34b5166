/* The searches that verdicts rest on. They are counted in nodes and begin from an empty hash table,
 * so each gives the same line everywhere. */
#pragma once

#include "review/judge.h"

/* Each looks several times as long as the one before. */
typedef enum { DAMA_LOOK_FIRST, DAMA_LOOK_CLOSER, DAMA_LOOK_LAST, DAMA_LOOKS } DamaLook;

typedef struct {
  const DamaPosition *history; /* the last is the position to search */
  size_t count;
  DamaLook look;
  uint32_t effort;
  const atomic_bool *stop; /* once it is set, the answer is worthless */
} DamaQuestion;

uint32_t dama_judge_effort(const DamaJudge *self);

/* The best line that does not begin with `except`, which may be NULL; there must be another legal
 * move. With none excepted, a game that is over gives its result and no moves. */
DamaLine dama_search_best(DamaJudge *judge, const DamaQuestion *question, const DamaMove *except);

/* The line that begins with the first of `moves`, and keeps to them while they force captures. */
DamaLine dama_search_along(DamaJudge *judge, const DamaQuestion *question, const DamaMove *moves,
                           size_t length);
