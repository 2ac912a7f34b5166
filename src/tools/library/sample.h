/* Made-up games for benchmarks and tests: random legal moves, with names, dates and comments. */
#pragma once

#include "record/record.h"

/* The same game for the same `number`. Those with an even number are the player's own. */
DamaRecord *dama_sample_game(uint32_t number);

/* Writes `count` games, from the number `first` on. */
bool dama_sample_file(const char *path, uint32_t first, uint32_t count, GError **error);

/* Plays a random move after the last. Returns false if the game is over. */
bool dama_sample_move(DamaRecord *record, GRand *random);
