#include "record/pdn/resolve.h"

#include "base/i18n.h"

enum { BUDGET_PER_TOKEN = 32, BASE_BUDGET = 2000, MAX_READINGS = 1000, MAX_NAMED_MOVES = 8 };

/* One way in which the moves so far can be read, and the candidate that it began with. */
typedef struct {
  DamaPosition position;
  size_t origin;
} Reading;

#define MATCHES(name, position, text)                                                              \
  __attribute__((cleanup(dama_move_list_clear))) DamaMoveList name;                                \
  dama_move_parse((position), (text), &(name))

DamaResolver dama_resolver(const DamaPdnGame *game, DamaSide first_turn) {
  return (DamaResolver){game, first_turn, BASE_BUDGET + BUDGET_PER_TOKEN * game->tokens->len};
}

/* The text of the next move on the same line of play, or NULL. */
static const char *next_move(const DamaPdnGame *game, guint *index) {
  while (++*index < game->tokens->len) {
    const DamaToken *token = &g_array_index(game->tokens, DamaToken, *index);
    if (token->kind == DAMA_TOKEN_MOVE)
      return dama_pdn_string(game, token->value);
    if (token->kind == DAMA_TOKEN_CLOSE)
      break;
    if (token->kind == DAMA_TOKEN_OPEN)
      *index = token->value;
  }
  return NULL;
}

static size_t origin_of(const GArray *readings, guint index) {
  return g_array_index(readings, Reading, index).origin;
}

static void add_reading(GArray *readings, const DamaPosition *position, DamaMove move,
                        size_t origin) {
  const Reading reading = {dama_play(position, move), origin};
  g_array_append_val(readings, reading);
}

/* Follows every candidate until one is left. If a later move fits none, the fault is that move's,
 * and any survivor will do to get there. */
static bool settle(DamaResolver *self, guint index, const DamaPosition *position,
                   const DamaMoveList *candidates, DamaMove *move) {
  g_autoptr(GArray) readings = g_array_new(FALSE, FALSE, sizeof(Reading));
  for (size_t i = 0; i < candidates->count; i++)
    add_reading(readings, position, candidates->moves[i], i);

  while (origin_of(readings, 0) != origin_of(readings, readings->len - 1)) {
    const guint count = readings->len;
    const char *text = next_move(self->game, &index);
    if (!text || count > MAX_READINGS || count > self->budget)
      return false;
    self->budget -= count;
    for (guint i = 0; i < count; i++) {
      const Reading reading = g_array_index(readings, Reading, i);
      MATCHES(matches, &reading.position, text);
      for (size_t m = 0; m < matches.count; m++)
        add_reading(readings, &reading.position, matches.moves[m], reading.origin);
    }
    if (readings->len == count)
      break;
    g_array_remove_range(readings, 0, count);
  }
  *move = candidates->moves[origin_of(readings, 0)];
  return true;
}

static char *name_moves(const DamaPosition *position, const DamaMoveList *list) {
  GString *names = g_string_new(NULL);
  for (size_t i = 0; i < list->count && i <= MAX_NAMED_MOVES; i++) {
    char text[DAMA_MOVE_TEXT_SIZE];
    g_string_append(names, i > 0 ? ", " : "");
    g_string_append(names,
                    i < MAX_NAMED_MOVES ? dama_move_format(position, list->moves[i], text) : "…");
  }
  return g_string_free(names, FALSE);
}

/* As the file numbers it: "12... c6-c5". */
static char *label_move(const DamaResolver *self, const DamaNode *node, const char *text) {
  const uint32_t number =
      MAX(self->game->first_number, 1) + (node->ply + (self->first_turn == DAMA_BLACK)) / 2;
  return g_strdup_printf("%u%s %s", number, node->position.turn == DAMA_WHITE ? "." : "...", text);
}

static bool is_diagonal(DamaSquare from, DamaSquare to) {
  const int32_t files = ABS(dama_square_file(from) - dama_square_file(to));
  return files > 0 && files == ABS(dama_square_rank(from) - dama_square_rank(to));
}

static char *explain_illegal(const DamaPosition *position, const char *label, const char *text) {
  DAMA_LEGAL_MOVES(legal, position);
  const DamaSquare from = dama_square_parse(text);
  char square[DAMA_SQUARE_TEXT_SIZE];
  if (legal.count == 0)
    return g_strdup_printf(_("Illegal move %s: the game is already over"), label);
  if (!(position->pieces[position->turn] & dama_bit(from)))
    return g_strdup_printf(_("Illegal move %s: the side to move has no piece on %s"), label,
                           dama_square_format(from, square));
  if (legal.moves[0].captured) {
    g_autofree char *names = name_moves(position, &legal);
    return g_strdup_printf(_("Illegal move %s: the greatest capture is compulsory (%s)"), label,
                           names);
  }
  if (is_diagonal(from, dama_square_parse(text + 3)))
    return g_strdup_printf(_("Illegal move %s: diagonal moves belong to Russian, Brazilian and "
                             "other draughts, not to Turkish draughts"),
                           label);
  return g_strdup_printf(_("Illegal move %s: the piece cannot go there"), label);
}

bool dama_resolve(DamaResolver *self, guint index, const DamaNode *node, DamaMove *move,
                  DamaFault *fault) {
  const DamaToken *token = &g_array_index(self->game->tokens, DamaToken, index);
  const char *text = dama_pdn_string(self->game, token->value);
  MATCHES(matches, &node->position, text);
  if (matches.count == 1) {
    *move = matches.moves[0];
    return true;
  }
  if (matches.count > 1 && settle(self, index, &node->position, &matches, move))
    return true;

  g_autofree char *label = label_move(self, node, text);
  if (matches.count == 0) {
    g_autofree char *message = explain_illegal(&node->position, label, text);
    return dama_fault_set(fault, DAMA_PDN_ERROR_ILLEGAL_MOVE, token->line, "%s", message);
  }
  g_autofree char *names = name_moves(&node->position, &matches);
  return dama_fault_set(fault, DAMA_PDN_ERROR_AMBIGUOUS_MOVE, token->line,
                        _("Ambiguous move %s: it could be any of %s"), label, names);
}
