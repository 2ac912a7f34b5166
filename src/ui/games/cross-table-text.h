/* A cross-table in words and figures. Every result is a new, translated, plain string. */
#pragma once

#include "session/library/collections.h"

/* What a cell shows of `count` games with one opponent: "1 ½", or for many, "5½/9". */
char *dama_encounters_figures(const DamaEncounter *games, uint32_t count);
/* "Ali against Veli: 1 won, 1 drawn, 0 lost" */
char *dama_encounters_text(const DamaCrossTable *table, const DamaTableRow *row,
                           const DamaEncounter *games, uint32_t count);
/* "Rank 1: Ali. Points: 3½. …" */
char *dama_table_row_text(const DamaTableRow *row);

/* How it is scored, and what it leaves out. */
char *dama_cross_table_legend(const DamaCrossTable *table);
