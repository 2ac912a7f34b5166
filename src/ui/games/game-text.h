/* A stored game in words. Every result is a new, translated, plain string of one line. */
#pragma once

#include "store/listing-values.h"

/* A text of the user's, cut to a length that a row can lay out quickly. */
char *dama_one_line(const char *text);

/* "White – Black" */
char *dama_summary_title(const DamaSummary *game);
/* "You won · Resignation", where "you" are `profile`. */
char *dama_summary_outcome(const DamaSummary *game, int64_t profile);
/* "14 Mar 2026 · 34 moves · Club evening" */
char *dama_summary_facts(const DamaSummary *game);

/* "1–0", or NULL for a game without a result. */
char *dama_summary_score(const DamaSummary *game);

/* "Club evening · Izmir · 14 Mar 2026" */
char *dama_event_text(const DamaRecord *record);
