/* The move numbers of the main line. Moves often stay legal when some are missing or in another
 * order, so only the numbers show it. */
#include "base/i18n.h"
#include "record/pdn/meaning-private.h"

enum { MAX_FIRST_NUMBER = 100 * 1000 };

/* A move that has a number. */
typedef struct {
  uint32_t number;
  uint32_t ply;
  uint32_t line;
  guint token;
} Entry;

/* People count pairs that begin with White, pairs that begin with the first mover, or single
 * moves; and Markdown lets a list repeat its first number. */
typedef enum { BY_WHITE, BY_PAIRS, BY_PLIES, ALL_ALIKE } Counting;

static GArray *list_entries(const DamaPdnGame *game) {
  GArray *entries = g_array_sized_new(FALSE, FALSE, sizeof(Entry), game->tokens->len);
  uint32_t ply = 0;
  for (guint i = 0; i < game->tokens->len; i = dama_pdn_step(game, i)) {
    const DamaToken *token = dama_pdn_token(game, i);
    const Entry entry = {token->number, ply, token->line, i};
    if (token->number > 0)
      g_array_append_val(entries, entry);
    ply += dama_token_is_move(token);
  }
  return entries;
}

static const Entry *entry_at(const GArray *entries, guint index) {
  return &g_array_index(entries, Entry, index);
}

static int64_t elapsed(Counting counting, uint32_t ply, DamaSide first_turn) {
  const int64_t counts[] = {(ply + (first_turn == DAMA_BLACK)) / 2, ply / 2, ply, 0};
  return counts[counting];
}

static int64_t start_of(const Entry *entry, Counting counting, DamaSide first_turn) {
  return entry->number - elapsed(counting, entry->ply, first_turn);
}

/* The first entry that does not fit. One between two that do is a slip of the pen. */
static guint first_misfit(const GArray *entries, Counting counting, DamaSide first_turn) {
  const int64_t start = start_of(entry_at(entries, 0), counting, first_turn);
  for (guint i = 1; i < entries->len; i++) {
    const Entry *entry = entry_at(entries, i);
    const bool fits = start_of(entry, counting, first_turn) == start &&
                      (counting != BY_PLIES || entry->ply == entry[-1].ply + 1);
    const bool slip = counting == BY_WHITE && i + 1 < entries->len &&
                      start_of(entry + 1, counting, first_turn) == start;
    if (!fits && !slip)
      return i;
  }
  return entries->len;
}

static guint best_fit(const GArray *entries, DamaSide first_turn, Counting *best) {
  guint reached = 0;
  for (Counting counting = BY_WHITE; counting <= ALL_ALIKE && reached < entries->len; counting++) {
    const guint misfit = first_misfit(entries, counting, first_turn);
    if (misfit > reached) {
      reached = misfit;
      *best = counting;
    }
  }
  return reached;
}

/* A numbered move with all that follows it, up to the next number. */
typedef struct {
  uint32_t number;
  uint32_t column;
  guint start;
  guint end;
} Cell;

static int compare_cells(const void *a, const void *b) {
  const Cell *first = a;
  const Cell *second = b;
  return first->column != second->column ? (int)first->column - (int)second->column
                                         : (int)first->start - (int)second->start;
}

/* Text below the table is no part of its last cell. */
static guint end_of_table(const DamaPdnGame *game, const Entry *last) {
  guint end = last->token;
  while (end < game->tokens->len && (dama_pdn_token(game, end)->line == last->line ||
                                     dama_token_is_move(dama_pdn_token(game, end))))
    end = dama_pdn_step(game, end);
  return end;
}

static GArray *list_cells(const DamaPdnGame *game, const GArray *entries) {
  GArray *cells = g_array_new(FALSE, FALSE, sizeof(Cell));
  const guint end = end_of_table(game, entry_at(entries, entries->len - 1));
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = entry_at(entries, i);
    Cell *last = i > 0 ? &g_array_index(cells, Cell, cells->len - 1) : NULL;
    if (last && last->number == entry->number)
      continue;
    const bool beside = last && entry_at(entries, i - 1)->line == entry->line;
    const Cell cell = {entry->number, beside ? last->column + 1 : 0, entry->token, end};
    if (last)
      last->end = entry->token;
    g_array_append_val(cells, cell);
  }
  return cells;
}

/* A score sheet is read down each column in turn, if that leaves no number out. */
static bool order_columns(DamaPdnGame *game, const GArray *entries) {
  g_autoptr(GArray) cells = list_cells(game, entries);
  const guint start = g_array_index(cells, Cell, 0).start;
  g_array_sort(cells, compare_cells);
  g_autoptr(GArray) ordered = g_array_new(FALSE, FALSE, sizeof(DamaToken));
  bool moved = false;
  for (guint i = 0; i < cells->len; i++) {
    const Cell *cell = &g_array_index(cells, Cell, i);
    if (cell->number != g_array_index(cells, Cell, 0).number + i)
      return false;
    moved |= cell->start != start + ordered->len;
    g_array_append_vals(ordered, dama_pdn_token(game, cell->start), cell->end - cell->start);
  }
  memcpy(dama_pdn_token(game, start), ordered->data, ordered->len * sizeof(DamaToken));
  return moved;
}

static bool goes_back(const GArray *entries) {
  for (guint i = 1; i < entries->len; i++)
    if (entry_at(entries, i)->number < entry_at(entries, i - 1)->number)
      return true;
  return false;
}

static bool refuse_misfit(const GArray *entries, guint misfit, DamaFault *fault, guint *at) {
  const Entry *entry = entry_at(entries, misfit);
  const Entry *before = entry_at(entries, misfit - 1);
  /* One move too few is better told as the illegal move that follows. */
  *at = entry->token + (entry->number == before->number + 1);
  return dama_fault_set(fault, DAMA_PDN_ERROR_SYNTAX, entry->line,
                        _("Move number %u does not fit after %u: moves are missing, repeated or "
                          "out of order"),
                        entry->number, before->number);
}

bool dama_numbering_check(DamaPdnGame *game, const DamaHeader *header, uint32_t *first_number,
                          DamaFault *fault, guint *at) {
  *first_number = 1;
  g_autoptr(GArray) entries = list_entries(game);
  if (entries->len == 0)
    return true;
  const DamaSide turn = header->start.turn;
  Counting counting = BY_WHITE;
  const bool in_columns = goes_back(entries) && order_columns(game, entries);
  if (in_columns) {
    g_array_unref(entries);
    entries = list_entries(game);
  }
  const guint misfit = best_fit(entries, turn, &counting);

  const Entry *first = entry_at(entries, 0);
  const int64_t start = start_of(first, counting, turn);
  if (start > 1 && !header->sets_up) {
    *at = first->token;
    return dama_fault_set(fault, DAMA_PDN_ERROR_SYNTAX, first->line,
                          _("The moves before number %u are missing: add them, or give the "
                            "position in a FEN tag"),
                          first->number);
  }
  *first_number = start > 1 && start <= MAX_FIRST_NUMBER ? start : 1;
  if (misfit < entries->len)
    return refuse_misfit(entries, misfit, fault, at);
  return !game->early_result_line || in_columns ||
         dama_fault_set(fault, DAMA_PDN_ERROR_SYNTAX, game->early_result_line,
                        _("Moves follow the result %s"), dama_pdn_string(game, game->result));
}
