/* The sign after a move: the user's own, or else the review's. */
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

/* The user's mark on a move as a NAG from 1 to 6, or 0. */
uint8_t dama_own_mark(const DamaNode *node);
