/* What a puzzle is about. All themes but two are read off the moves of its solution. */
#pragma once

#include "review/verdict.h"

/* From the general to the telling. */
typedef enum {
  DAMA_THEME_ONE_SACRIFICE,
  DAMA_THEME_COMBINATION,      /* two or three sacrifices */
  DAMA_THEME_LONG_COMBINATION, /* four or more */
  DAMA_THEME_OPEN_LINE,        /* a king captures through a square that a capture has cleared */
  DAMA_THEME_GREATEST_CAPTURE, /* the rule forbids another piece its smaller capture */
  DAMA_THEME_CROWN,            /* the new king survives */
  DAMA_THEME_TRAP_KING,
  DAMA_THEME_KING_SACRIFICE,
  DAMA_THEME_QUIET_MOVE, /* the first move neither takes nor offers anything */
  DAMA_THEME_DEFENCE,    /* only one move meets a threatened combination; a search tells */
  DAMA_THEME_ENDING,     /* a proven win with few pieces; a search tells */
  DAMA_PUZZLE_THEMES,
} DamaPuzzleTheme;

/* With no more pieces than this, a proven win makes an ending. */
enum { DAMA_ENDING_PUZZLE_PIECES = 6 };

/* A set of themes. */
typedef uint32_t DamaThemes;

static inline DamaThemes dama_theme_bit(DamaPuzzleTheme theme) {
  return UINT32_C(1) << theme;
}

static inline bool dama_themes_have(DamaThemes themes, DamaPuzzleTheme theme) {
  return (themes & dama_theme_bit(theme)) != 0;
}

/* The fixed word of files, JSON and the action `win.train`. */
const char *dama_theme_word(DamaPuzzleTheme theme);
bool dama_theme_parse(const char *word, DamaPuzzleTheme *theme);

/* Both are translated. */
const char *dama_theme_title(DamaPuzzleTheme theme);
const char *dama_theme_description(DamaPuzzleTheme theme);

/* The themes of a line by which the side to move wins something. */
DamaThemes dama_themes_of_line(const DamaPosition *start, const DamaMove *moves, uint32_t length);
/* What to practise after a bad move in `before`. */
DamaPuzzleTheme dama_theme_of_mistake(const DamaPosition *before, const DamaVerdict *verdict);
