#include "store/finding.h"

#include "store/collections.h"
#include "store/search.h"

/* Games are looked up one by one while that costs less than a walk through an index may. A block is
 * about a page of the table, and reading it costs as much as four look-ups. */
enum { MOST_LOOK_UPS = 50000, LOOK_UPS_A_BLOCK = 4 };

/* The numbers of the parameters that every statement may use. The search adds its own. */
enum { PROFILE = 1, LEVEL, NAME, LIMIT, OFFSET, GAMES, FIRST_BLOCK, LAST_BLOCK };

struct DamaFinding {
  DamaStore *store;
  const DamaFilter *filter;
  DamaClauses clauses; /* on the columns */
  DamaGameSet *games;  /* none that is deleted; NULL for all */
  bool few;
};

/* The conditions on the player's own side, which is `side` in SQL. */
static void append_own_side(GString *sql, const DamaFilter *filter, const char *side) {
  if (filter->color != DAMA_COLOR_ANY)
    g_string_append_printf(sql, " AND %s = %d", side, filter->color == DAMA_COLOR_BLACK);
  if (filter->outcome == DAMA_OUTCOME_FILTER_WON)
    g_string_append_printf(sql, " AND result = 1 + %s", side);
  if (filter->outcome == DAMA_OUTCOME_FILTER_LOST)
    g_string_append_printf(sql, " AND result = 2 - %s", side);
}

/* Only fixed texts are put together here. */
static void append_conditions(GString *sql, const DamaFilter *filter) {
  static const char *const outcomes[] = {
      [DAMA_OUTCOME_FILTER_DRAWN] = " AND result = 3",
      [DAMA_OUTCOME_FILTER_WHITE_WON] = " AND result = 1",
      [DAMA_OUTCOME_FILTER_BLACK_WON] = " AND result = 2",
      [DAMA_OUTCOME_FILTER_UNFINISHED] = " AND result = 0",
  };
  if (outcomes[filter->outcome])
    g_string_append(sql, outcomes[filter->outcome]);
  if (filter->starred)
    g_string_append(sql, " AND starred");
  if (filter->opponent == DAMA_OPPONENT_COMPUTER)
    g_string_append(sql, " AND mode = 1 AND ?2 IN (0, level)");
  if (filter->opponent == DAMA_OPPONENT_PERSON)
    g_string_append(sql, " AND mode IN (0, 2, 5)");
  append_own_side(sql, filter,
                  filter->opponent == DAMA_OPPONENT_NAMED ? "(white = ?3)"
                                                          : "iif(mode IN (1, 5) AND " DAMA_SQL_OWNER
                                                            " = ?1, own_side, NULL)");
}

/* Takes `games`. */
static void narrow(DamaFinding *self, DamaGameSet *games) {
  if (self->games) {
    dama_game_set_intersect(self->games, games);
    g_array_unref(games);
    return;
  }
  g_autoptr(DamaGameSet) deleted = dama_store_deleted_games(self->store);
  dama_game_set_subtract(games, deleted);
  self->games = games;
}

static void narrow_to_player(DamaFinding *self, const char *name) {
  narrow(self, dama_query_set(self->store, DAMA_QUERY(self->store,
                                                      "SELECT id FROM games WHERE white = ?1"
                                                      " UNION ALL"
                                                      " SELECT id FROM games WHERE black = ?1",
                                                      dama_text(name))));
}

static void set_value(DamaFinding *self, uint32_t parameter, DamaValue value) {
  g_array_index(self->clauses.values, DamaValue, parameter - 1) = value;
}

static void bind_games(DamaFinding *self) {
  const uint32_t blocks = self->games->len;
  self->few = dama_game_set_count(self->games) + LOOK_UPS_A_BLOCK * blocks <= MOST_LOOK_UPS;
  if (!self->few) {
    set_value(self, FIRST_BLOCK, dama_int(g_array_index(self->games, DamaGameBlock, 0).number));
    set_value(self, LAST_BLOCK,
              dama_int(g_array_index(self->games, DamaGameBlock, blocks - 1).number));
    dama_game_set_fill_gaps(self->games);
    set_value(self, GAMES, dama_set(self->games));
    return;
  }
  g_autoptr(GArray) ids = dama_game_set_ids(self->games);
  g_autoptr(GString) json = g_string_new("[");
  for (uint32_t i = 0; i < ids->len; i++)
    g_string_append_printf(json, "%s%" G_GINT64_FORMAT, i ? "," : "",
                           g_array_index(ids, int64_t, i));
  g_string_append_c(json, ']');
  set_value(self, GAMES, dama_text(g_string_chunk_insert(self->clauses.texts, json->str)));
}

DamaFinding *dama_finding_new(DamaStore *store, const DamaFilter *filter) {
  const int64_t profile = filter->profile ? filter->profile : DAMA_FIRST_PROFILE;
  DamaFinding *self = g_new0(DamaFinding, 1);
  *self = (DamaFinding){store, filter, dama_clauses_empty()};
  g_array_set_size(self->clauses.values, LAST_BLOCK);
  set_value(self, PROFILE, dama_int(profile));
  set_value(self, LEVEL, dama_int(filter->level));
  set_value(self, NAME, dama_text(filter->name));
  append_conditions(self->clauses.sql, filter);

  if (filter->collection)
    self->games = dama_store_members(store, filter->collection);
  if (filter->opponent == DAMA_OPPONENT_NAMED)
    narrow_to_player(self, filter->name);
  for (size_t i = 0; i < G_N_ELEMENTS(filter->players); i++)
    if (filter->players[i])
      narrow_to_player(self, filter->players[i]);
  DamaGameSet *worded = dama_search_append(store, &self->clauses, filter->search, profile);
  if (worded)
    narrow(self, worded);
  if (self->games)
    bind_games(self);
  return self;
}

void dama_finding_free(DamaFinding *self) {
  dama_clauses_clear(&self->clauses);
  g_clear_pointer(&self->games, g_array_unref);
  g_free(self);
}

/* A NULL `index` goes through the table itself. */
static DamaQuery *query_games(DamaFinding *self, const char *columns, const char *index,
                              const char *tail) {
  const bool indexed = index && !self->few;
  /* A call of among() costs more than most conditions, so it comes last. */
  const char *before = self->few     ? " AND id IN (SELECT value FROM json_each(?6))"
                       : self->games ? " AND id BETWEEN 64 * ?7 AND 64 * ?8 + 63"
                                     : "";
  const char *after = self->games && !self->few ? " AND among(?6, id)" : "";
  g_autofree char *sql =
      g_strconcat("SELECT ", columns, " FROM games ", indexed ? "INDEXED BY " : "NOT INDEXED",
                  indexed ? index : "", " WHERE deleted = 0", before, self->clauses.sql->str, after,
                  tail, NULL);
  const GArray *values = self->clauses.values;
  return dama_query_new(self->store, sql, &g_array_index(values, DamaValue, 0), values->len);
}

uint32_t dama_finding_count(DamaFinding *self) {
  if (self->clauses.sql->len > 0)
    return dama_query_finish(self->store, query_games(self, "count(*)", "games_by_id", ""));
  if (self->games)
    return dama_game_set_count(self->games);
  /* A whole table is counted by its pages, without a look at the rows. */
  return DAMA_RUN(self->store,
                  "SELECT (SELECT count(*) FROM games) - count(*) FROM games WHERE deleted > 0");
}

void dama_finding_list(DamaFinding *self, uint32_t offset, int64_t limit, GArray *ids) {
  static const struct {
    const char *index;
    const char *keys;
  } orders[] = {
      [DAMA_ORDER_ADDED] = {"games_by_id", "id DESC"},
      [DAMA_ORDER_NEWEST] = {"games_by_date", "played DESC, id DESC"},
      [DAMA_ORDER_OLDEST] = {"games_by_date", "played, id"},
      [DAMA_ORDER_LONGEST] = {"games_by_length", "plies DESC, id DESC"},
      [DAMA_ORDER_SHORTEST] = {"games_by_length", "plies, id"},
  };
  const DamaOrder order = self->filter->order;
  g_autofree char *tail =
      g_strconcat(" ORDER BY ", orders[order].keys, " LIMIT ?4 OFFSET ?5", NULL);
  set_value(self, LIMIT, dama_int(limit));
  set_value(self, OFFSET, dama_int(offset));
  g_autoptr(DamaQuery) query = query_games(self, "id", orders[order].index, tail);
  while (dama_query_next(self->store, query)) {
    const int64_t id = sqlite3_column_int64(query, 0);
    g_array_append_val(ids, id);
  }
}

void dama_finding_visit(DamaFinding *self, DamaPairingFunc func, void *data) {
  g_autoptr(DamaQuery) query = query_games(self, "id, white, black, result", NULL, " ORDER BY id");
  while (dama_query_next(self->store, query)) {
    const DamaPairing game = {sqlite3_column_int64(query, 0),
                              {dama_query_text(query, 1), dama_query_text(query, 2)},
                              (DamaResult)(sqlite3_column_int(query, 3) & DAMA_RESULT_DRAW)};
    if (!func(&game, data))
      break;
  }
}
