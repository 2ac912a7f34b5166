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
  GStringChunk *texts; /* these two hold what the values lend */
  GPtrArray *sets;
} DamaClauses;

DamaClauses dama_clauses_empty(void);
void dama_clauses_clear(DamaClauses *self);

/* Looks for games that have a word beginning with each word of `text`. "You" is `profile`. For each
 * word that the list has too, it appends " AND …". Returns a new set of the games that have all the
 * others, or NULL if there are no others. */
DamaGameSet *dama_search_append(DamaStore *store, DamaClauses *clauses, const char *text,
                                int64_t profile);
