/* Finding games by words. The user's own texts are in a full-text index. What the list says of a
 * game in the user's language is not: such words become conditions on the game's columns. */
#pragma once

#include "store/sql.h"

/* Appends the words of `text` after dama_text_fold(), each followed by a space. NULL adds nothing.
 * The words are stored, so a change to the folding needs a migration. */
void dama_search_words(const char *text, GString *out);

/* A part of a statement on `games`, with the values of its parameters. */
typedef struct {
  GString *sql;
  GArray *values;      /* of DamaValue */
  GStringChunk *texts; /* holds theirs */
} DamaClauses;

/* Adds a value, and returns its parameter's number. */
uint32_t dama_clauses_bind(DamaClauses *self, DamaValue value);

/* False for NULL or blanks. */
bool dama_search_has_text(const char *text);

/* Appends " AND …" for games that have a word beginning with each word of `text`. "You" is
 * `profile`. With `by_id`, SQLite may go by the ids that the index finds. */
void dama_search_append(DamaStore *store, DamaClauses *clauses, const char *text, int64_t profile,
                        bool by_id);
