/* Positions as text: `W:Wa2,Kc4:Ba6,Kh8`. */
#pragma once

#include "position.h"

enum { DAMA_FEN_SIZE = 160, DAMA_FEN_MAX_INPUT = 4096 };

typedef enum {
  DAMA_FEN_OK,
  DAMA_FEN_EMPTY,
  DAMA_FEN_TOO_LONG,        /* more than DAMA_FEN_MAX_INPUT bytes */
  DAMA_FEN_BAD_TURN,        /* it does not begin with W or B */
  DAMA_FEN_BAD_SIDE,        /* a list of pieces does not begin with W or B */
  DAMA_FEN_SIDE_TWICE,      /* see `side` */
  DAMA_FEN_SIDE_MISSING,    /* see `side` */
  DAMA_FEN_BAD_SQUARE,      /* see `offset` and `length` */
  DAMA_FEN_SQUARE_TWICE,    /* see `square` */
  DAMA_FEN_TOO_MANY_PIECES, /* see `side` */
  DAMA_FEN_UNCROWNED_MAN,   /* on its crowning rank; see `square` and `side` */
  DAMA_FEN_NO_PIECES,       /* the board is empty */
} DamaFenFault;

typedef struct {
  DamaFenFault fault;
  size_t offset; /* the bytes of the text at fault */
  size_t length;
  DamaSquare square;
  DamaSide side;
} DamaFenError;

/* Accepts any order, any letter case, spaces, ranges (`a2-h3`) and a final dot. `error` may be
 * NULL. */
bool dama_fen_parse(const char *text, DamaRules rules, DamaPosition *position, DamaFenError *error);

/* Whether a composed position is possible. `error` may be NULL. */
bool dama_position_validate(const DamaPosition *position, DamaFenError *error);

/* Writes by rank, then file, and returns `text`. */
char *dama_fen_format(const DamaPosition *position, char text[DAMA_FEN_SIZE]);
