/* The puzzles that ship with the program. Each holds in the casual and tournament rules. */
#pragma once

#include "learn/themes.h"

enum { DAMA_PUZZLE_MAX_PLIES = 31 };

typedef struct {
  uint64_t key;          /* the position's hash, so it is the same in every release */
  DamaPosition position; /* the player is to move */
  GArray *past;          /* of DamaPosition: the game before it, for repetitions; or NULL */
  DamaVerdict mistake;   /* if it is bad: the review's, of the move that was played here */
  int32_t rating;
  DamaThemes themes;
  /* The solution, both sides. It ends with a move of the player's. */
  uint32_t length;
  DamaMove moves[DAMA_PUZZLE_MAX_PLIES];
} DamaPuzzle;

/* What choosing a puzzle needs to know of it. */
typedef struct {
  uint64_t key;
  int32_t rating;
  DamaThemes themes;
  const char *line; /* of the data, which is part of the program */
} DamaPuzzleEntry;

/* A new array of DamaPuzzleEntry, easiest first. It reads no solution, and so takes a few
 * milliseconds. */
GArray *dama_puzzles_list(void);
DamaPuzzle dama_puzzle_read(const DamaPuzzleEntry *entry);

/* How many replies in the solution are captures. */
uint32_t dama_puzzle_sacrifices(const DamaPuzzle *self);
/* The position after the first `ply` moves of the solution. */
DamaPosition dama_puzzle_position(const DamaPuzzle *self, uint32_t ply);
/* The solution's move at `ply`. Returns `text`. */
char *dama_puzzle_format_move(const DamaPuzzle *self, uint32_t ply, char text[DAMA_MOVE_TEXT_SIZE]);

/* One line of the data file, which ends at a newline or with the text. */
bool dama_puzzle_parse(const char *line, DamaPuzzle *puzzle);
void dama_puzzle_write(const DamaPuzzle *self, GString *out);

/* A solution ends with the solver's move: this is `plies`, above 0, without a last reply. */
static inline uint32_t dama_solution_length(uint32_t plies) {
  return (plies - 1) | 1;
}
