/* What a list says of a game, translated. The search finds games by the same words. */
#pragma once

#include "record/date.h"
#include "record/details.h"

/* These three are new strings. As much of the date as is known; NULL without a year. */
char *dama_date_text(DamaDate date);
/* "34 moves" */
char *dama_moves_text(uint32_t moves);
/* "Accuracy 85%" */
char *dama_accuracy_text(double percent);

typedef enum {
  DAMA_PHRASE_UNFINISHED,
  DAMA_PHRASE_WHITE_WON,
  DAMA_PHRASE_BLACK_WON,
  DAMA_PHRASE_DRAW,
  DAMA_PHRASE_YOU_WON,
  DAMA_PHRASE_YOU_LOST,
  DAMA_PHRASE_ANALYSIS,
  DAMA_PHRASE_PRACTICE,
  DAMA_PHRASE_HELPED,
  DAMA_PHRASE_SENT,
  DAMA_PHRASES,
} DamaPhrase;

const char *dama_phrase_text(DamaPhrase phrase);

/* "You" is `profile`, in its games against the computer or a friend. */
DamaPhrase dama_result_phrase(const DamaDetails *details, DamaResult result, int64_t profile);

/* Why a game is not rated, if it is for help or for being someone else's; otherwise NULL. */
const char *dama_unrated_text(const DamaDetails *details);
