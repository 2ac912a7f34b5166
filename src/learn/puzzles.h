/* The puzzles that ship with the program. Each holds in both rule sets. */
#pragma once

#include "rules/rules.h"

#include <glib.h>

enum { DAMA_PUZZLE_MAX_PLIES = 31, DAMA_PUZZLE_MAX_ALTERNATIVES = 16 };

/* Another move of the player's that is as good as the solution's at `ply`, counted from 0. */
typedef struct {
  uint32_t ply;
  DamaMove move;
} DamaPuzzleAlternative;

typedef struct {
  uint64_t key;          /* the position's hash, so it is the same in every release */
  DamaPosition position; /* the player is to move */
  GArray *past;          /* of DamaPosition: the game before it, for repetitions; or NULL */
  int32_t rating;
  uint32_t sacrifices;
  bool ending; /* a win that the endgame tables prove */
  /* The solution, both sides. It ends with a move of the player's. */
  uint32_t length;
  DamaMove moves[DAMA_PUZZLE_MAX_PLIES];
  uint32_t alternative_count;
  DamaPuzzleAlternative alternatives[DAMA_PUZZLE_MAX_ALTERNATIVES];
} DamaPuzzle;

typedef enum {
  DAMA_PUZZLE_WRONG,
  DAMA_PUZZLE_RIGHT,       /* the solution's own move: go on with it */
  DAMA_PUZZLE_ALTERNATIVE, /* as good, but it leaves the solution: the puzzle is solved */
} DamaPuzzleAnswer;

/* A new array of DamaPuzzle, easiest first. It takes a few milliseconds and no disk. */
GArray *dama_puzzles_load(void);

/* Judges the player's move after the first `ply` moves of the solution. */
DamaPuzzleAnswer dama_puzzle_answer(const DamaPuzzle *self, uint32_t ply, DamaMove move);

/* A move that is legal after the first `ply` moves of the solution. Returns `text`. */
char *dama_puzzle_format_move(const DamaPuzzle *self, uint32_t ply, DamaMove move,
                              char text[DAMA_MOVE_TEXT_SIZE]);

/* One line of the data file. */
bool dama_puzzle_parse(const char *line, DamaPuzzle *puzzle);
void dama_puzzle_write(const DamaPuzzle *self, GString *out);
