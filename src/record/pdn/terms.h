/* The words in which people name the sides and tell how a game ended, in the four languages. */
#pragma once

#include "record/record.h"

typedef enum {
  DAMA_TERM_NONE,
  /* Those that head a line, each for the tag of its name. */
  DAMA_TERM_WHITE,
  DAMA_TERM_BLACK,
  DAMA_TERM_DATE,
  DAMA_TERM_EVENT,
  DAMA_TERM_SITE,
  DAMA_TERM_ROUND,
  DAMA_TERM_RULES,
  DAMA_TERM_RESULT,

  DAMA_TERM_MOVE,
  DAMA_TERM_WIN,
  DAMA_TERM_LOSS,
  DAMA_TERM_DRAW,
  DAMA_TERM_FILLER, /* adds nothing to the others */
} DamaTerm;

/* The end of the word at `text`, which is `text` if no letter is there. */
const char *dama_scan_term(const char *text, DamaTerm *term);

/* "White", "Black" or "Move", as it may stand before a move, with its colon; or NULL. */
const char *dama_scan_caption(const char *text);
/* A label such as "Beyaz:" or "**Date** -", up to its value; or NULL. */
const char *dama_scan_label(const char *text, DamaTerm *term);
/* Whether a line begins with a label other than the result's. */
bool dama_begins_heading(const char *text);

/* Whether the text only tells how a game ended, such as "Siyah terk etti" or "resigned". `result`
 * is DAMA_RESULT_NONE unless it leaves no doubt. */
bool dama_read_ending(const char *text, const char *end, DamaResult *result);
