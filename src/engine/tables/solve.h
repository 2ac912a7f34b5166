/* Retrograde analysis of one slice. It needs only libc, because the build runs it too. */
#pragma once

#include "engine/tables/slice.h"

#include <stdlib.h>

/* Return false to cancel. */
typedef bool DamaSolveProgressFunc(double fraction, void *data);

typedef struct {
  DamaSlice slice;
  DamaRules rules;
  DamaValueFunc *look_up; /* for the boards after a capture or a crowning */
  void *look_up_data;
  DamaSolveProgressFunc *progress; /* may be NULL; only the caller's thread calls it */
  void *progress_data;
  /* If there are several threads, this is dama_parallel(), and all of them call `look_up`. */
  uint32_t threads;
  void (*parallel)(uint32_t count, void (*func)(uint32_t index, void *data), void *data);
} DamaSolveTask;

typedef struct {
  DamaTableValue *values; /* by dama_slice_index() */
  DamaBitboard *quiet;    /* for each row, the places that are boards with no capture due */
} DamaSolution;

typedef enum {
  DAMA_SOLVE_DONE,
  DAMA_SOLVE_CANCELLED,
  DAMA_SOLVE_NO_MEMORY,
  DAMA_SOLVE_NO_VALUE, /* `look_up` failed */
  DAMA_SOLVE_TOO_LONG, /* a win has more plies than a value holds */
} DamaSolveStatus;

/* The two builds of solve.c. Clear `solution` afterwards, whatever the status. */
typedef DamaSolveStatus DamaSolveFunc(const DamaSolveTask *task, DamaSolution *solution);
DamaSolveFunc dama_solve_portable, dama_solve_fast;

static inline void dama_solution_clear(DamaSolution *self) {
  free(self->values);
  free(self->quiet);
  *self = (DamaSolution){0};
}
