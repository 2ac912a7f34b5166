/* The words of PDN, in the spellings that programs and people use. Each scanner looks at the start
 * of a UTF-8 text and returns the end of what it found there, or NULL. */
#pragma once

#include "record/record.h"

/* Room for a start square and 16 landings. */
enum { DAMA_WORD_MOVE_SIZE = 56 };

/* Any white space but a line end, invisible marks included. Never NULL. */
const char *dama_skip_blanks(const char *text);

/* The first of `words`, which end with NULL, that begins the text. */
const char *dama_skip_any(const char *text, const char *const *words);
/* The end of the line, or a character's start a few hundred bytes into it: no more of a line
 * decides what it is. Never NULL. */
const char *dama_line_end(const char *text);

/* In any script. */
static inline const char *dama_scan_digit(const char *text, uint32_t *digit) {
  *digit = *text & 0x80 ? g_unichar_digit_value(g_utf8_get_char(text)) : *text - '0';
  return *digit <= 9 ? g_utf8_next_char(text) : NULL;
}

/* A dash or an arrow. */
const char *dama_scan_dash(const char *text);

/* A move on named squares, with its crown mark. `move` gets it as "c3-c4" or "c4xc6xc8". */
const char *dama_scan_move(const char *text, char move[DAMA_WORD_MOVE_SIZE]);
/* A move on numbered squares, "32-28". */
const char *dama_scan_numbered_move(const char *text);
/* "12.", "12...", "12)" or a bare number. */
const char *dama_scan_move_number(const char *text, uint32_t *number);
const char *dama_scan_result(const char *text, DamaResult *result);
/* "$14", "!?", "(!)" or "+-". */
const char *dama_scan_nag(const char *text, uint32_t *nag);

/* "--" and the other ways to write that a side passes. */
const char *dama_scan_null_move(const char *text);

/* A FEN that stands bare in a line. It need not be right. */
const char *dama_scan_position(const char *text);
/* The start of the first one in the line, or NULL. `end` may be NULL. */
const char *dama_find_position(const char *text, const char **end);
/* /FEN "…"/. `fen` and `length`, which may be NULL, get the position. */
const char *dama_scan_setup(const char *text, const char **fen, size_t *length);

bool dama_is_tag(const char *text);
/* The bracket and name that open a tag, up to its value; `name` gets the name's start. */
const char *dama_scan_tag_name(const char *text, const char **name, size_t *length);
/* The rest of that tag, within its line. The value, unescaped, is appended to `value`. */
const char *dama_scan_tag_value(const char *text, bool has_lines, GString *value);

/* Whether the word at `text` was meant as a move, even if it is none: "c3-c9", "a4x". */
bool dama_looks_like_move(const char *text);
/* Whether a square stands there that no other is joined to, as in a list of pieces. */
bool dama_is_lone_square(const char *text);
/* Whether any word up to `end` was meant as a move; with `numbered`, on numbered squares too. */
bool dama_has_move(const char *text, const char *end, bool numbered);
