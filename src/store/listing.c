#include "store/listing.h"

#include "base/i18n.h"
#include "store/games.h"
#include "store/profiles.h"
#include "store/search.h"

enum { GAMES_SAMPLED_FOR_NAMES = 5000 };

DamaFilter dama_filter_copy(const DamaFilter *self) {
  DamaFilter copy = *self;
  copy.search = g_strdup(self->search);
  copy.name = g_strdup(self->name);
  return copy;
}

void dama_filter_clear(DamaFilter *self) {
  g_free(self->search);
  g_free(self->name);
  *self = (DamaFilter){0};
}

bool dama_filter_narrows(const DamaFilter *self) {
  return self->outcome || self->opponent || self->color || self->starred;
}

/* The conditions on the player's own side, which is `side` in SQL. */
static void append_own_side(GString *sql, const DamaFilter *filter, const char *side) {
  if (filter->color != DAMA_COLOR_ANY)
    g_string_append_printf(sql, " AND %s = %d", side, filter->color == DAMA_COLOR_BLACK);
  if (filter->outcome == DAMA_OUTCOME_FILTER_WON)
    g_string_append_printf(sql, " AND result = 1 + %s", side);
  if (filter->outcome == DAMA_OUTCOME_FILTER_LOST)
    g_string_append_printf(sql, " AND result = 2 - %s", side);
}

/* Only fixed texts are put together here. ?1 is the profile, ?2 the level and ?3 the name. */
static void append_conditions(GString *sql, const DamaFilter *filter) {
  /* The plus makes SQLite walk the index that is in order, and not sort what was found. */
  const char *among = filter->order == DAMA_ORDER_ADDED ? " AND id IN " : " AND +id IN ";
  static const char *const outcomes[] = {
      [DAMA_OUTCOME_FILTER_DRAWN] = " AND result = 3",
      [DAMA_OUTCOME_FILTER_WHITE_WON] = " AND result = 1",
      [DAMA_OUTCOME_FILTER_BLACK_WON] = " AND result = 2",
      [DAMA_OUTCOME_FILTER_UNFINISHED] = " AND result = 0",
  };
  g_string_append(sql, " WHERE deleted = 0");
  if (outcomes[filter->outcome])
    g_string_append(sql, outcomes[filter->outcome]);
  if (filter->starred)
    g_string_append(sql, " AND starred");
  if (filter->opponent == DAMA_OPPONENT_COMPUTER)
    g_string_append(sql, " AND mode = 1 AND ?2 IN (0, level)");
  if (filter->opponent == DAMA_OPPONENT_PERSON)
    g_string_append(sql, " AND mode IN (0, 2, 5)");

  if (filter->opponent == DAMA_OPPONENT_NAMED) {
    g_string_append_printf(sql, "%s(SELECT id FROM games WHERE (white = ?3 OR black = ?3)", among);
    append_own_side(sql, filter, "(white = ?3)");
    g_string_append(sql, ")");
  } else {
    append_own_side(sql, filter, "iif(mode IN (1, 5) AND " DAMA_SQL_OWNER " = ?1, own_side, NULL)");
  }
}

/* The first column of each row, in a new array of int64_t. */
static GArray *query_games(DamaStore *self, const char *head, const DamaFilter *filter,
                           const char *tail, int64_t limit, uint32_t offset) {
  const int64_t profile = filter->profile ? filter->profile : DAMA_FIRST_PROFILE;
  const DamaValue first[] = {dama_int(profile), dama_int(filter->level), dama_text(filter->name),
                             dama_int(limit), dama_int(offset)};
  g_autoptr(GString) sql = g_string_new(head);
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(DamaValue));
  g_autoptr(GStringChunk) texts = g_string_chunk_new(64);
  g_array_append_vals(values, first, G_N_ELEMENTS(first));
  append_conditions(sql, filter);
  dama_search_append(self, &(DamaClauses){sql, values, texts}, filter->search, profile,
                     filter->order == DAMA_ORDER_ADDED);
  g_string_append(sql, tail);
  return dama_query_ids(
      self, dama_query_new(self, sql->str, &g_array_index(values, DamaValue, 0), values->len),
      NULL);
}

static uint32_t count_found(DamaStore *self, const DamaFilter *filter) {
  DamaFilter unordered = *filter;
  unordered.order = DAMA_ORDER_ADDED;
  g_autoptr(GArray) rows =
      query_games(self, "SELECT count(*) FROM games INDEXED BY games_by_id", &unordered, "", 0, 0);
  return rows ? g_array_index(rows, int64_t, 0) : 0;
}

bool dama_store_count(DamaStore *self, const DamaFilter *filter, uint32_t *count, GError **error) {
  dama_store_begin(self, DAMA_STORE_READ);
  if (dama_search_has_text(filter->search) || dama_filter_narrows(filter))
    *count = count_found(self, filter);
  else /* a whole table is counted by its pages, without a look at the rows */
    *count = DAMA_RUN(
        self, "SELECT (SELECT count(*) FROM games) - count(*) FROM games WHERE deleted > 0");
  return dama_store_commit(self, error);
}

GArray *dama_store_list(DamaStore *self, const DamaFilter *filter, uint32_t offset, int64_t limit,
                        GError **error) {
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
  g_autofree char *head =
      g_strconcat("SELECT id FROM games INDEXED BY ", orders[filter->order].index, NULL);
  g_autofree char *tail =
      g_strconcat(" ORDER BY ", orders[filter->order].keys, " LIMIT ?4 OFFSET ?5", NULL);
  dama_store_begin(self, DAMA_STORE_READ);
  g_autoptr(GArray) ids = query_games(self, head, filter, tail, limit, offset);
  return dama_store_commit(self, error) ? g_steal_pointer(&ids) : NULL;
}

void dama_summary_free(DamaSummary *self) {
  if (!self)
    return;
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    g_free(self->players[side]);
    g_free(self->names[side]);
  }
  g_free(self->event);
  g_free(self->notes);
  g_free(self->date);
  g_free(self);
}

static double own_accuracy(DamaStore *self, int64_t id, const DamaDetails *details) {
  if (!dama_mode_has_own_side(details->mode))
    return -1;
  g_autoptr(DamaQuery) query =
      DAMA_QUERY(self, "SELECT accuracy FROM review_sides WHERE game = ? AND side = ?",
                 dama_int(id), dama_int(details->own_side));
  return dama_query_next(self, query) ? sqlite3_column_double(query, 0) : -1;
}

static DamaSummary *summarize_damaged(DamaStore *self, int64_t id) {
  g_autoptr(DamaQuery) query =
      DAMA_QUERY(self, "SELECT white, black FROM games WHERE id = ?", dama_int(id));
  if (!dama_query_next(self, query))
    return NULL;
  const DamaPosition start = dama_position_start(DAMA_RULES_CASUAL);
  g_autoptr(DamaRecord) names = dama_record_new(&start);
  DamaSummary summary = {.id = id, .damaged = true, .accuracy = -1};
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    g_autofree char *name = g_utf8_make_valid(dama_query_text(query, (int)side), -1);
    dama_record_set_tag(names, side == DAMA_WHITE ? "White" : "Black", *name ? name : NULL);
    summary.players[side] = dama_record_player_name(names, side);
  }
  return g_memdup2(&summary, sizeof summary);
}

static DamaSummary *summarize(DamaStore *self, int64_t id) {
  g_autoptr(DamaRecord) record = NULL;
  if (!dama_store_load(self, id, &record, NULL))
    return summarize_damaged(self, id);
  if (!record)
    return NULL;
  const DamaNode *last = dama_record_last(record);
  DamaSummary summary = {
      .id = id,
      .players = {dama_record_player_name(record, DAMA_WHITE),
                  dama_record_player_name(record, DAMA_BLACK)},
      .names = {g_strdup(dama_record_tag(record, "White")),
                g_strdup(dama_record_tag(record, "Black"))},
      .event = g_strdup(dama_record_tag(record, "Event")),
      .notes = g_strdup(dama_record_tag(record, DAMA_TAG_NOTES)),
      .date = g_strdup(dama_record_tag(record, "Date")),
      .result = dama_record_result(record),
      .details = dama_record_details(record),
      .plies = last->ply,
      .last = last->position,
  };
  summary.accuracy = own_accuracy(self, id, &summary.details);
  return g_memdup2(&summary, sizeof summary);
}

/* "You" will do only for someone who has given no name. */
static void name_player(const GArray *profiles, DamaSummary *game) {
  const DamaSide side = game->details.own_side;
  if (!dama_mode_has_own_side(game->details.mode) || game->names[side] || !profiles)
    return;
  const DamaProfile *profile = dama_profile_with_id(profiles, game->details.profiles[side]);
  if (profile && !*profile->name)
    return;
  g_free(game->players[side]);
  game->players[side] = g_strdup(profile              ? profile->name
                                 : side == DAMA_WHITE ? _("White")
                                                      : _("Black"));
}

GPtrArray *dama_store_summarize(DamaStore *self, const GArray *ids, GError **error) {
  g_autoptr(GPtrArray) summaries =
      g_ptr_array_new_full(ids->len, (GDestroyNotify)dama_summary_free);
  dama_store_begin(self, DAMA_STORE_READ);
  g_autoptr(GArray) profiles = dama_store_profiles(self, NULL);
  for (uint32_t i = 0; i < ids->len; i++) {
    DamaSummary *game = summarize(self, g_array_index(ids, int64_t, i));
    if (game)
      name_player(profiles, game);
    g_ptr_array_add(summaries, game);
  }
  return dama_store_commit(self, error) ? g_steal_pointer(&summaries) : NULL;
}

GStrv dama_store_frequent_names(DamaStore *self, uint32_t limit, GError **error) {
  g_autoptr(DamaQuery) query = DAMA_QUERY(
      self,
      "WITH latest AS (SELECT white, black FROM games WHERE deleted = 0 AND mode IN (0, 2, 5)"
      "  ORDER BY id DESC LIMIT ?)"
      " SELECT name FROM (SELECT white AS name FROM latest UNION ALL SELECT black FROM latest)"
      " WHERE name <> '' GROUP BY name ORDER BY count(*) DESC, name LIMIT ?",
      dama_int(GAMES_SAMPLED_FOR_NAMES), dama_int(limit));
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  while (dama_query_next(self, query)) {
    g_autofree char *name = g_utf8_make_valid(dama_query_text(query, 0), -1);
    g_strv_builder_add(names, name);
  }
  return dama_store_check(self, error) ? g_strv_builder_end(names) : NULL;
}
