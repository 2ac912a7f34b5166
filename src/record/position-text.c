#include "record/position-text.h"

#include "base/i18n.h"
#include "record/pdn.h"

enum { MAX_QUOTED_BYTES = 20 };

static char *describe(const DamaFenError *fault, const char *fen) {
  const bool white = fault->side == DAMA_WHITE;
  char square[DAMA_SQUARE_TEXT_SIZE];
  switch (fault->fault) {
  case DAMA_FEN_EMPTY:
    return g_strdup(_("The position is empty; write it like W:Wa2,Kc4:Ba6,Kh8"));
  case DAMA_FEN_TOO_LONG:
    return g_strdup_printf(_("The position is too long: the limit is %d bytes"),
                           DAMA_FEN_MAX_INPUT);
  case DAMA_FEN_BAD_TURN:
    return g_strdup(_("The position must begin with the side to move, W or B"));
  case DAMA_FEN_BAD_SIDE:
    return g_strdup(_("Each list of pieces must begin with its side, W or B"));
  case DAMA_FEN_SIDE_TWICE:
  case DAMA_FEN_SIDE_MISSING:
    return g_strdup(white ? _("The position must have exactly one list of White’s pieces")
                          : _("The position must have exactly one list of Black’s pieces"));
  case DAMA_FEN_BAD_SQUARE: {
    g_autofree char *quoted =
        g_utf8_make_valid(fen + fault->offset, (gssize)MIN(fault->length, MAX_QUOTED_BYTES));
    return g_strdup_printf(_("“%s” is not a square from a1 to h8"), quoted);
  }
  case DAMA_FEN_SQUARE_TWICE:
    return g_strdup_printf(_("Square %s is given twice"),
                           dama_square_format(fault->square, square));
  case DAMA_FEN_TOO_MANY_PIECES:
    return g_strdup(white ? _("White has more than 16 pieces")
                          : _("Black has more than 16 pieces"));
  case DAMA_FEN_UNCROWNED_MAN:
    return g_strdup_printf(_("The man on %s stands on its crowning rank, so it must be a king"),
                           dama_square_format(fault->square, square));
  case DAMA_FEN_NO_PIECES:
  case DAMA_FEN_OK:
    break;
  }
  return g_strdup(_("There are no pieces on the board"));
}

static bool refuse(const DamaFenError *fault, const char *fen, GError **error) {
  g_autofree char *message = describe(fault, fen);
  g_set_error_literal(error, DAMA_PDN_ERROR, DAMA_PDN_ERROR_POSITION, message);
  return false;
}

bool dama_position_read(const char *fen, DamaRules rules, DamaPosition *position, GError **error) {
  DamaFenError fault = {0};
  return dama_fen_parse(fen, rules, position, &fault) || refuse(&fault, fen, error);
}

bool dama_position_check(const DamaPosition *position, GError **error) {
  DamaFenError fault = {0};
  return dama_position_validate(position, &fault) || refuse(&fault, "", error);
}
