/* Text as the search compares it. */
#pragma once

#include <glib.h>

/* Appends the words of `text`, each followed by a space, without case, accents, vowel marks or
 * tatweel, and with all digits as 0 to 9. It is the same in every locale. NULL adds nothing. */
void dama_fold(const char *text, GString *out);

/* The FTS5 query for games that have a word beginning with each word of `text`. NULL if the text
 * is NULL or blank. */
char *dama_fold_query(const char *text);
