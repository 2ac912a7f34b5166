/* Numbers as new, translated strings. */
#pragma once

#include "record/phrases.h"
#include "store/statistics-values.h"

/* "12 games" */
char *dama_games_text(uint32_t games);

/* "3 won, 1 drawn, 2 lost" */
char *dama_tally_text(DamaTally tally);
/* The points scored, as "62%"; a dash without games. */
char *dama_points_text(DamaTally tally);
char *dama_percent_text(double percent);
/* "3½" and "7¼" */
char *dama_quarters_text(uint32_t quarters);

/* Two numbers that run the way that names do, so that each is on its player's side. */
char *dama_match_score_text(const char *first, const char *second);

/* Hundredths of a man, as "+0.35"; and a proven win in so many moves, as "−#4". */
char *dama_men_text(int32_t score);
char *dama_decided_text(int32_t moves);
