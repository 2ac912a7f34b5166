/* Reads an engine's line as players do: who gives what, and takes what. */
#pragma once

#include "review/verdict.h"

/* What a king is worth more than a man. */
enum { DAMA_KING_BONUS = 2 };

/* Of the side to move, in men. */
int32_t dama_material_lead(const DamaPosition *position);

/* What the side to move trades in the first `count` moves. */
DamaTrade dama_trade_of(const DamaPosition *start, const DamaMove *moves, uint32_t count);

/* What it takes less what it gives, in men. */
int32_t dama_trade_balance(const DamaTrade *self);

DamaBitboard dama_men_about_to_crown(const DamaPosition *position, DamaSide side);

/* How many of the moves make up a combination by the side to move: it offers pieces, each reply has
 * to capture, and it ends with more material, a king, or a man about to crown. 0 if they do not
 * begin with one. */
uint32_t dama_combination_length(const DamaPosition *start, const DamaMove *moves, uint32_t count);

/* The men that the first move gives away at once, and that the line does not soon win back. */
int32_t dama_gift(const DamaPosition *start, const DamaLine *line);
