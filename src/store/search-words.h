/* Text as the search compares it. */
#pragma once

#include <glib.h>

/* Appends the words of `text` after dama_text_fold(), each followed by a space. NULL adds nothing.
 * The words are stored, so a change to the folding needs a migration. */
void dama_search_words(const char *text, GString *out);

/* The FTS5 query for games that have a word beginning with each word of `text`. NULL if the text
 * is NULL or blank. */
char *dama_search_query(const char *text);
