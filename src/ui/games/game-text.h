/* A stored game in words. Every result is a new, translated, plain string of one line. */
#pragma once

#include "store/listing-values.h"

/* A text of the user's, cut to a length that a row can lay out quickly. */
char *dama_one_line(const char *text);

/* "White – Black" */
char *dama_summary_title(const DamaSummary *game);
/* "You won · Resignation" */
char *dama_summary_outcome(const DamaSummary *game);
/* "14 Mar 2026 · 34 moves · Club evening" */
char *dama_summary_facts(const DamaSummary *game);

/* "1–0", or NULL for a game without a result. Not new. */
const char *dama_summary_score(const DamaSummary *game);
/* 1 if the player beat the computer, -1 if the computer won, else 0. */
int32_t dama_summary_own_result(const DamaSummary *game);
