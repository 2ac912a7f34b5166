/* Numbers and dates as new, translated strings. */
#pragma once

#include "record/date.h"
#include "store/statistics-values.h"

/* As much of the date as is known; NULL without a year. */
char *dama_date_text(DamaDate date);
/* "34 moves" and "12 games". */
char *dama_moves_text(uint32_t moves);
char *dama_games_text(uint32_t games);

/* "3 won, 1 drawn, 2 lost" */
char *dama_tally_text(DamaTally tally);
/* The points scored, as "62%"; a dash without games. */
char *dama_points_text(DamaTally tally);
char *dama_percent_text(double percent);
