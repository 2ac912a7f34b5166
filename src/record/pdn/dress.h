/* What chats, mail, forums and spreadsheets put around moves. The scanners work as in words.h. */
#pragma once

#include "record/record.h"

/* Blanks, bullets, rules, quotation marks, cell borders, and the marks of bold type in Markdown,
 * BBCode and HTML. Never NULL. */
const char *dama_skip_ornaments(const char *text);
/* The same with a single star among them, where it cannot be a result. */
const char *dama_skip_emphasis(const char *text);
/* The same from the end of a text: where it ends without them. */
const char *dama_trim_ornaments(const char *text, const char *end);

/* A message's date or time, with or without brackets. */
const char *dama_scan_stamp(const char *text);
/* What may stand between two moves and be a comment: a time on the clock, or emoji. */
const char *dama_scan_aside(const char *text);

/* The start of a message: a stamp, a sender or both, in either order. */
typedef struct {
  const char *stamp_end; /* NULL if there is no stamp */
  const char *name;      /* NULL if there is no sender */
  size_t name_length;
  const char *end;
} DamaMargin;

bool dama_scan_margin(const char *text, DamaMargin *margin);

/* Whether moves begin here, with or without a number and ornaments. */
bool dama_begins_moves(const char *text);
