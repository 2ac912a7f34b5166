/* The signs after a move: its mark, which is the user's own or else the review's, and what the
 * record says of the position. */
#pragma once

#include "review/review.h"

/* None of it is to be freed. */
typedef struct {
  const char *text;    /* "?!", or empty */
  const char *style;   /* a CSS class, or NULL */
  const char *meaning; /* translated, or NULL */
} DamaMark;

/* `review` is NULL if there is none, and for a move outside the main line. */
DamaMark dama_mark_of(const DamaNode *node, const DamaReview *review);

enum { DAMA_SIGNS_SIZE = 64 };

/* Writes the signs of the other NAGs and a noted score, such as "± +0.35". Returns the translated
 * meaning of the first sign, or NULL. */
const char *dama_signs_of(const DamaNode *node, char signs[DAMA_SIGNS_SIZE]);
