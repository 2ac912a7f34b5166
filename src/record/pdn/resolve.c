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
  dama_find_matches((position), (text), &(name))

/* The federation names the start and the captured squares, and may add where the piece lands. */
void dama_find_matches(const DamaPosition *position, const char *text, DamaMoveList *matches) {
  dama_move_parse(position, text, matches);
  if (matches->count > 0 || strlen(text) <= strlen("a1xa3"))
    return;
  const char *landing = text + strlen(text) - 2;
  DamaBitboard captured = 0;
  for (const char *square = text + 3; square < landing; square += 3)
    captured |= dama_bit(dama_square_parse(square));
  dama_move_list_clear(matches);
  dama_moves(position, matches);
  size_t kept = 0;
  for (size_t i = 0; i < matches->count; i++) {
    const DamaMove move = matches->moves[i];
    if (move.from == dama_square_parse(text) && move.to == dama_square_parse(landing) &&
        move.captured == captured)
      matches->moves[kept++] = move;
  }
  matches->count = kept;
}

bool dama_forced_capture(const DamaPosition *position, DamaMove *move) {
  DAMA_LEGAL_MOVES(legal, position);
  if (legal.count != 1 || !legal.moves[0].captured)
    return false;
  *move = legal.moves[0];
  return true;
}

DamaResolver dama_resolver(const DamaPdnGame *game) {
  return (DamaResolver){game, BASE_BUDGET + BUDGET_PER_TOKEN * game->tokens->len};
}

/* The text of the next move on the same line of play, or NULL. */
static const char *next_move(const DamaPdnGame *game, guint *index) {
  while (++*index < game->tokens->len) {
    const DamaToken *token = dama_pdn_token(game, *index);
    if (token->kind == DAMA_TOKEN_MOVE)
      return dama_pdn_string(game, token->value);
    if (token->kind == DAMA_TOKEN_CLOSE || token->kind == DAMA_TOKEN_BAD_WORD)
      break;
    if (token->kind == DAMA_TOKEN_OPEN)
      *index += token->value;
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

static int32_t travel(DamaMove move) {
  return ABS(dama_square_file(move.to) - dama_square_file(move.from)) +
         ABS(dama_square_rank(move.to) - dama_square_rank(move.from));
}

/* Where a king stops does not matter if its capture ends the game, the same way in each case. */
static bool ends_anyway(const DamaPosition *position, const DamaMoveList *candidates,
                        DamaMove *move) {
  *move = candidates->moves[0];
  DamaOutcome first = DAMA_OUTCOME_NONE;
  for (size_t i = 0; i < candidates->count; i++) {
    const DamaMove candidate = candidates->moves[i];
    const DamaPosition after = dama_play(position, candidate);
    DamaSide winner;
    const DamaOutcome outcome = dama_outcome(&after, 1, &winner);
    first = i == 0 ? outcome : first;
    if (outcome == DAMA_OUTCOME_NONE || outcome != first || candidate.captured != move->captured)
      return false;
    if (travel(candidate) < travel(*move))
      *move = candidate;
  }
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
static char *label_move(const DamaNode *node, const char *text) {
  const bool white = node->position.turn == DAMA_WHITE;
  return g_strdup_printf("%u%s %s", node->number + white, white ? "." : "...", text);
}

bool dama_is_diagonal(DamaSquare from, DamaSquare to) {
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
  if (dama_is_diagonal(from, dama_square_parse(text + 3)))
    return g_strdup_printf(_("Illegal move %s: diagonal moves belong to Russian, Brazilian and "
                             "other draughts, not to Turkish draughts"),
                           label);
  return g_strdup_printf(_("Illegal move %s: the piece cannot go there"), label);
}

bool dama_resolve(DamaResolver *self, guint index, const DamaNode *node, DamaMove *move,
                  DamaFault *fault) {
  const DamaToken *token = dama_pdn_token(self->game, index);
  const char *text = dama_pdn_string(self->game, token->value);
  MATCHES(matches, &node->position, text);
  if (self->literal && strlen(text) == strlen("c4-c3") && text[2] == '-' && matches.count > 0 &&
      matches.moves[0].to != dama_square_parse(text + 3))
    matches.count = 0;
  if (matches.count == 1) {
    *move = matches.moves[0];
    return true;
  }
  if (matches.count > 1 && (settle(self, index, &node->position, &matches, move) ||
                            ends_anyway(&node->position, &matches, move)))
    return true;

  g_autofree char *label = label_move(node, text);
  if (matches.count == 0) {
    g_autofree char *message = explain_illegal(&node->position, label, text);
    return dama_fault_set(fault, DAMA_PDN_ERROR_ILLEGAL_MOVE, token->line, "%s", message);
  }
  g_autofree char *names = name_moves(&node->position, &matches);
  return dama_fault_set(fault, DAMA_PDN_ERROR_AMBIGUOUS_MOVE, token->line,
                        _("Ambiguous move %s: it could be any of %s"), label, names);
}
