/* What goes wrong in a line where no material changes hands. A motif counts only if the played line
 * shows it and the best line does not, or the reverse. */
#pragma once

#include "review/verdict.h"

typedef struct {
  DamaMistakeKind kind;
  uint32_t length; /* of the line that shows it; 0 if there is no motif */
  bool missed;     /* that is the best line */
  DamaSquare square;
} DamaMotif;

/* A king that the move lets the opponent have within `plies`, or passes up. */
DamaMotif dama_motif_crowning(const DamaVerdict *verdict, const DamaPosition *before,
                              uint32_t plies);

/* A bad exchange, a piece shut in, or ground given up. */
DamaMotif dama_motif_quiet(const DamaVerdict *verdict, const DamaPosition *before);
