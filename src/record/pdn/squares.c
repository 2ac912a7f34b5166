/* Numbered squares. "30,W,8,8,N2,0" counts them by ranks from one corner, as White sees the board:
 * 0 is a1, 1 is h1, 2 is a8 and 3 is h8. */
#include "record/pdn/meaning-private.h"
#include "record/pdn/words.h"

enum { NO_CORNER = -1, NOTATION_FIELD = 4 };

static int32_t first_corner(const DamaPdnGame *game) {
  const DamaTagToken *tag = dama_pdn_find_tag(game, "GameType");
  const char *field = tag ? dama_pdn_string(game, tag->value) : NULL;
  for (size_t i = 0; i < NOTATION_FIELD && field; i++)
    field = (field = strchr(field, ',')) ? dama_skip_blanks(field + 1) : NULL;
  return field && g_ascii_toupper(*field) == 'N' && field[1] >= '0' && field[1] <= '3'
             ? field[1] - '0'
             : NO_CORNER;
}

static bool append_square(GString *out, uint64_t number, int32_t corner) {
  if (number < 1 || number > DAMA_SQUARES)
    return false;
  const int32_t across = (int32_t)(number - 1) % 8;
  const int32_t along = (int32_t)(number - 1) / 8;
  char name[DAMA_SQUARE_TEXT_SIZE];
  const DamaSquare square =
      dama_square(corner & 1 ? 7 - across : across, corner & 2 ? 7 - along : along);
  g_string_append(out, dama_square_format(square, name));
  return true;
}

static bool name_move(const char *text, int32_t corner, GString *out) {
  const char joint = strpbrk(text, "xX:") ? 'x' : '-';
  while (*(text += strcspn(text, "0123456789"))) {
    char *end;
    if (out->len > 0)
      g_string_append_c(out, joint);
    if (!append_square(out, g_ascii_strtoull(text, &end, 10), corner))
      return false;
    text = end;
  }
  return true;
}

/* A range of numbers need not be a range of names, so it is spelled out. */
static bool name_pieces(const char *fen, int32_t corner, GString *out) {
  for (const char *at = fen; *at;) {
    if (!g_ascii_isdigit(*at)) {
      g_string_append_c(out, *at++);
      continue;
    }
    const bool kings = at > fen && g_ascii_toupper(at[-1]) == 'K';
    char *end;
    const uint64_t first = g_ascii_strtoull(at, &end, 10);
    const uint64_t last = *end == '-' ? g_ascii_strtoull(end + 1, &end, 10) : first;
    for (uint64_t number = first; number == first || number <= last; number++) {
      g_string_append(out, number == first ? "" : kings ? ",K" : ",");
      if (last < first || !append_square(out, number, corner))
        return false;
    }
    at = end;
  }
  return true;
}

void dama_squares_name(DamaPdnGame *game) {
  const int32_t corner = first_corner(game);
  if (corner == NO_CORNER)
    return;
  g_autoptr(GString) named = g_string_new(NULL);
  DamaTagToken *tag = dama_pdn_find_tag(game, "FEN");
  const char *fen = dama_pdn_string(game, tag ? tag->value : 0);
  DamaPosition position;
  if (tag && !dama_fen_parse(fen, DAMA_RULES_TOURNAMENT, &position, NULL) &&
      name_pieces(fen, corner, named))
    tag->value = dama_pdn_add_string(game, named->str, named->len);

  for (guint i = 0; i < game->tokens->len; i++) {
    DamaToken *token = dama_pdn_token(game, i);
    if (token->kind == DAMA_TOKEN_NUMBERED_MOVE &&
        name_move(dama_pdn_string(game, token->value), corner, g_string_truncate(named, 0))) {
      token->kind = DAMA_TOKEN_MOVE;
      token->value = dama_pdn_add_string(game, named->str, named->len);
    }
  }
}
