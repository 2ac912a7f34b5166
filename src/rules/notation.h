/* Moves as text: `e3-e4`, and `c4xc6xc8` with every landing square. */
#pragma once

#include "move.h"

enum { DAMA_SQUARE_TEXT_SIZE = 3, DAMA_MOVE_TEXT_SIZE = 56 };

/* Both return `text`. The move must be legal in `position`. */
char *dama_square_format(DamaSquare square, char text[DAMA_SQUARE_TEXT_SIZE]);
char *dama_move_format(const DamaPosition *position, DamaMove move, char text[DAMA_MOVE_TEXT_SIZE]);

/* The square named by the first two characters, in either case, or DAMA_NO_SQUARE. */
DamaSquare dama_square_parse(const char *text);

/* Initialises `matches` with the legal moves that `text` can mean; release it with
 * dama_move_list_clear(). Squares may be joined by `-`, `x`, `:`, spaces or nothing. A capture may
 * list the landing squares of any of its routes, only its start and end, or its start and the
 * captured squares. Returns false, with no matches, if the text is not a list of squares. */
bool dama_move_parse(const DamaPosition *position, const char *text, DamaMoveList *matches);

/* How many legal moves `text` can mean. If there are any, `first` gets one of them. */
size_t dama_move_find(const DamaPosition *position, const char *text, DamaMove *first);
