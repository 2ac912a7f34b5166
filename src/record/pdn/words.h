/* The words of PDN, in the spellings that programs and people use. Each scanner looks at the start
 * of a UTF-8 text and returns the end of what it found there, or NULL. */
#pragma once

#include "record/record.h"

/* Room for a start square and 16 landings. */
enum { DAMA_WORD_MOVE_SIZE = 56 };

/* Any white space but a line end, invisible marks included. Never NULL. */
const char *dama_skip_blanks(const char *text);

/* A move on named squares, with its crown mark. `move` gets it as "c3-c4" or "c4xc6xc8". */
const char *dama_scan_move(const char *text, char move[DAMA_WORD_MOVE_SIZE]);
/* A move on the numbered squares of other kinds of draughts, "32-28". */
const char *dama_scan_numbered_move(const char *text);
/* "12.", "12...", "12)" or a bare number. */
const char *dama_scan_move_number(const char *text, uint32_t *number);
const char *dama_scan_result(const char *text, DamaResult *result);
/* "$14", "!?", "(!)" or "+-". */
const char *dama_scan_nag(const char *text, uint32_t *nag);

/* The bracket and name that open a tag, up to its value; `name` gets the name's start. */
const char *dama_scan_tag_name(const char *text, const char **name, size_t *length);
/* The rest of that tag, within its line. The value, unescaped, is appended to `value`. */
const char *dama_scan_tag_value(const char *text, bool has_lines, GString *value);

/* Whether the word at `text` was meant as a move, even if it is none: "c3-c9", "a4x". */
bool dama_looks_like_move(const char *text);
