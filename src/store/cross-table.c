#include "store/cross-table.h"

#include "store/finding.h"

enum { WIN = 2, DRAW = 1 };

static DamaTableRow *row_at(const DamaCrossTable *self, uint32_t index) {
  return &g_array_index(self->rows, DamaTableRow, index);
}

static DamaEncounter *encounter_at(const DamaTableRow *row, uint32_t index) {
  return &g_array_index(row->encounters, DamaEncounter, index);
}

static void row_clear(void *data) {
  DamaTableRow *row = data;
  g_free(row->name);
  g_array_unref(row->encounters);
}

/* A new player's row is added. Until the rows are ranked, each has its index for a rank. */
static uint32_t index_of(DamaCrossTable *self, const char *name) {
  uint32_t index = 0;
  while (index < self->rows->len && !g_str_equal(row_at(self, index)->name, name))
    index++;
  if (index == self->rows->len) {
    const DamaTableRow row = {g_strdup(name), index,
                              .encounters = g_array_new(FALSE, FALSE, sizeof(DamaEncounter))};
    g_array_append_val(self->rows, row);
  }
  return index;
}

static int32_t score_of(DamaResult result, DamaSide side) {
  if (result == DAMA_RESULT_NONE)
    return DAMA_UNFINISHED_SCORE;
  if (result == DAMA_RESULT_DRAW)
    return DRAW;
  return result == dama_loss_of(side) ? 0 : WIN;
}

/* "?" is how PDN says that a name is not known. */
static bool is_name(const char *name) {
  return *name && !g_str_equal(name, "?") && g_utf8_validate(name, -1, NULL);
}

static bool enter(const DamaPairing *game, void *data) {
  DamaCrossTable *self = data;
  const char *white = game->names[DAMA_WHITE];
  const char *black = game->names[DAMA_BLACK];
  if (!is_name(white) || !is_name(black) || g_str_equal(white, black)) {
    self->left_out++;
    return true;
  }
  uint32_t players[2];
  players[DAMA_WHITE] = index_of(self, white);
  players[DAMA_BLACK] = index_of(self, black);
  self->unfinished += game->result == DAMA_RESULT_NONE;
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    DamaTableRow *row = row_at(self, players[side]);
    const DamaEncounter encounter = {game->id, players[dama_opponent(side)],
                                     score_of(game->result, side)};
    g_array_append_val(row->encounters, encounter);
    row->score += (uint32_t)MAX(encounter.score, 0);
    row->wins += encounter.score == WIN;
    row->finished += encounter.score != DAMA_UNFINISHED_SCORE;
  }
  self->too_large = self->rows->len > DAMA_MAX_TABLE_PLAYERS;
  return !self->too_large;
}

static int compare_merit(const DamaTableRow *x, const DamaTableRow *y) {
  if (x->score != y->score)
    return x->score > y->score ? -1 : 1;
  if (x->tie_break != y->tie_break)
    return x->tie_break > y->tie_break ? -1 : 1;
  return (x->wins < y->wins) - (x->wins > y->wins);
}

static int compare_rows(const void *a, const void *b) {
  const DamaTableRow *x = a;
  const DamaTableRow *y = b;
  const int order = compare_merit(x, y);
  return order ? order : g_utf8_collate(x->name, y->name);
}

static int compare_opponents(const void *a, const void *b) {
  const DamaEncounter *x = a;
  const DamaEncounter *y = b;
  return (x->opponent > y->opponent) - (x->opponent < y->opponent);
}

static void add_tie_break(const DamaCrossTable *self, DamaTableRow *row) {
  for (uint32_t i = 0; i < row->encounters->len; i++) {
    const DamaEncounter *encounter = encounter_at(row, i);
    row->tie_break += (uint32_t)MAX(encounter->score, 0) * row_at(self, encounter->opponent)->score;
  }
}

static void rank(DamaCrossTable *self) {
  for (uint32_t i = 0; i < self->rows->len; i++)
    add_tie_break(self, row_at(self, i));
  g_array_sort(self->rows, compare_rows);
  uint32_t places[DAMA_MAX_TABLE_PLAYERS] = {0};
  for (uint32_t i = 0; i < self->rows->len; i++)
    places[row_at(self, i)->rank] = i;
  for (uint32_t i = 0; i < self->rows->len; i++) {
    DamaTableRow *row = row_at(self, i);
    row->rank = i > 0 && compare_merit(row - 1, row) == 0 ? row[-1].rank : i + 1;
    for (uint32_t k = 0; k < row->encounters->len; k++)
      encounter_at(row, k)->opponent = places[encounter_at(row, k)->opponent];
    g_array_sort(row->encounters, compare_opponents); /* which is stable */
  }
}

DamaCrossTable *dama_store_cross_table(DamaStore *self, int64_t collection, GError **error) {
  g_autoptr(DamaCrossTable) table = g_new0(DamaCrossTable, 1);
  table->rows = g_array_new(FALSE, FALSE, sizeof(DamaTableRow));
  g_array_set_clear_func(table->rows, row_clear);
  const DamaFilter filter = {.collection = collection};
  dama_store_begin(self, DAMA_STORE_READ);
  g_autoptr(DamaFinding) found = dama_finding_new(self, &filter);
  table->too_large = dama_finding_count(found) > DAMA_MAX_TABLE_GAMES;
  if (!table->too_large)
    dama_finding_visit(found, enter, table);
  if (table->too_large)
    g_array_set_size(table->rows, 0);
  rank(table);
  return dama_store_commit(self, error) ? g_steal_pointer(&table) : NULL;
}

void dama_cross_table_free(DamaCrossTable *self) {
  g_array_unref(self->rows);
  g_free(self);
}

G_STATIC_ASSERT(sizeof(DamaEncounter) == sizeof(int64_t) + 2 * sizeof(int32_t));

bool dama_cross_table_equal(const DamaCrossTable *a, const DamaCrossTable *b) {
  bool same =
      a->rows->len == b->rows->len && a->left_out == b->left_out && a->too_large == b->too_large;
  for (uint32_t i = 0; same && i < a->rows->len; i++) {
    const GArray *x = row_at(a, i)->encounters;
    const GArray *y = row_at(b, i)->encounters;
    same = g_str_equal(row_at(a, i)->name, row_at(b, i)->name) && x->len == y->len &&
           memcmp(x->data, y->data, x->len * sizeof(DamaEncounter)) == 0;
  }
  return same;
}
