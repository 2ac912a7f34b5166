#include "store/listing.h"

#include "base/i18n.h"
#include "store/collections.h"
#include "store/finding.h"
#include "store/games.h"
#include "store/profiles.h"
#include "store/sql.h"

enum { GAMES_SAMPLED_FOR_NAMES = 5000 };

DamaFilter dama_filter_copy(const DamaFilter *self) {
  DamaFilter copy = *self;
  copy.search = g_strdup(self->search);
  copy.name = g_strdup(self->name);
  for (size_t i = 0; i < G_N_ELEMENTS(copy.players); i++)
    copy.players[i] = g_strdup(self->players[i]);
  return copy;
}

void dama_filter_clear(DamaFilter *self) {
  g_free(self->search);
  g_free(self->name);
  for (size_t i = 0; i < G_N_ELEMENTS(self->players); i++)
    g_free(self->players[i]);
  *self = (DamaFilter){0};
}

bool dama_filter_narrows(const DamaFilter *self) {
  return self->outcome || self->opponent || self->color || self->starred;
}

bool dama_store_count(DamaStore *self, const DamaFilter *filter, uint32_t *count, GError **error) {
  dama_store_begin(self, DAMA_STORE_READ);
  g_autoptr(DamaFinding) found = dama_finding_new(self, filter);
  *count = dama_finding_count(found);
  return dama_store_commit(self, error);
}

GArray *dama_store_list(DamaStore *self, const DamaFilter *filter, uint32_t offset, int64_t limit,
                        GError **error) {
  g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
  dama_store_begin(self, DAMA_STORE_READ);
  g_autoptr(DamaFinding) found = dama_finding_new(self, filter);
  dama_finding_list(found, offset, limit, ids);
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

GStrv dama_store_frequent_names(DamaStore *self, int64_t collection, uint32_t limit,
                                GError **error) {
  g_autoptr(DamaGameSet) members = collection ? dama_store_members(self, collection) : NULL;
  g_autoptr(DamaQuery) query = DAMA_QUERY(
      self,
      "WITH latest AS (SELECT white, black FROM games WHERE deleted = 0 AND mode IN (0, 2, 5)"
      "  AND (?1 IS NULL OR among(?1, id)) ORDER BY id DESC LIMIT ?2)"
      " SELECT name FROM (SELECT white AS name FROM latest UNION ALL SELECT black FROM latest)"
      " WHERE name <> '' GROUP BY name ORDER BY count(*) DESC, name LIMIT ?3",
      members ? dama_set(members) : (DamaValue){0}, dama_int(GAMES_SAMPLED_FOR_NAMES),
      dama_int(limit));
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  while (dama_query_next(self, query)) {
    g_autofree char *name = g_utf8_make_valid(dama_query_text(query, 0), -1);
    g_strv_builder_add(names, name);
  }
  return dama_store_check(self, error) ? g_strv_builder_end(names) : NULL;
}
