#include "store/games.h"

#include "base/i18n.h"
#include "record/date.h"
#include "record/details.h"
#include "record/pdn.h"
#include "store/collections.h"
#include "store/search.h"
#include "store/sql.h"

enum { PURGED_AT_A_TIME = 200 };

/* These numbers are in users' files. */
G_STATIC_ASSERT(DAMA_RESULT_WHITE == 1 && DAMA_RESULT_BLACK == 2 && DAMA_RESULT_DRAW == 3);
G_STATIC_ASSERT(DAMA_MODE_COMPUTER == 1 && DAMA_MODE_ANALYSIS == 4 && DAMA_MODE_FRIEND == 5 &&
                DAMA_ENDING_TIME == 7);

struct DamaPreparedGame {
  char *pdn;
  char *bare_pdn;   /* without the tags that say whose it is, or NULL if it has none */
  char *former_pdn; /* or NULL */
  char *words;
  char *names[2];
  int64_t digest;
  int64_t line;
  int64_t uid;
  int64_t played;
  uint32_t plies;
  uint32_t longest_capture;
  bool usual_start;
  DamaResult result;
  DamaDetails details;
};

/* FNV-1a. Equal digests only nominate duplicates; their texts decide. */
static int64_t digest_of(const char *text) {
  uint64_t hash = UINT64_C(0xcbf29ce484222325);
  for (; *text; text++)
    hash = (hash ^ (uint8_t)*text) * UINT64_C(0x100000001b3);
  return (int64_t)hash;
}

/* NULL if that leaves it as it is. Each tag has a line, and an empty one follows the last. */
static char *without_owners(const char *pdn) {
  static const char *const tags[] = {"[" DAMA_TAG_SENT " ", "[" DAMA_TAG_WHITE_PROFILE " ",
                                     "[" DAMA_TAG_BLACK_PROFILE " "};
  GString *bare = NULL;
  const char *line = pdn;
  for (const char *end = NULL; *line == '[' && (end = strchr(line, '\n')); line = end + 1) {
    bool names_owner = false;
    for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
      names_owner |= strncmp(line, tags[i], strlen(tags[i])) == 0;
    if (names_owner && !bare)
      bare = g_string_new_len(pdn, line - pdn);
    else if (!names_owner && bare)
      g_string_append_len(bare, line, end + 1 - line);
  }
  return bare ? g_string_free(g_string_append(bare, line), FALSE) : NULL;
}

/* The digits YYYYMMDDhhmmss, with zeros for what is unknown. */
static int64_t time_played(const DamaRecord *record) {
  DamaDate date;
  if (!dama_date_parse(dama_record_tag(record, "Date"), &date))
    return 0;
  int64_t played = date.year * 10000 + date.month * 100 + date.day;
  const char *time = dama_record_tag(record, "Time");
  for (int32_t part = 0; part < 3; part++) {
    char *end = NULL;
    const uint64_t value = time ? g_ascii_strtoull(time, &end, 10) : 0;
    played = played * 100 + (int64_t)(value < 60 ? value : 0);
    time = end && (*end == ':' || *end == '.') ? end + 1 : NULL;
  }
  return played;
}

static char *words_of(const DamaRecord *record) {
  static const char *const tags[] = {"White", "Black", "Event", "Site", DAMA_TAG_NOTES};
  GString *words = g_string_new(NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(tags); i++)
    dama_search_words(dama_record_tag(record, tags[i]), words);
  for (const DamaNode *node = dama_record_root(record); node; node = dama_node_walk(node)) {
    dama_search_words(node->preface, words);
    dama_search_words(node->comment, words);
    dama_search_words(node->afterword, words);
  }
  return g_string_free(words, FALSE);
}

static void measure_main_line(DamaPreparedGame *self, const DamaNode *root) {
  const DamaPosition usual = dama_position_start(root->position.rules);
  self->usual_start = dama_position_equal(&root->position, &usual);
  for (const DamaNode *node = root->next; node; node = node->next) {
    self->plies++;
    if (node->parent->position.turn == self->details.own_side)
      self->longest_capture = MAX(self->longest_capture, (uint32_t)dama_count(node->move.captured));
  }
}

DamaPreparedGame *dama_prepared_game_new(const DamaRecord *record) {
  DamaPreparedGame *self = g_new0(DamaPreparedGame, 1);
  self->pdn = dama_pdn_format(record);
  self->bare_pdn = without_owners(self->pdn);
  self->former_pdn = g_strdup(dama_pdn_former_text(record));
  self->digest = digest_of(self->pdn);
  self->words = words_of(record);
  const char *white = dama_record_tag(record, "White");
  const char *black = dama_record_tag(record, "Black");
  self->names[DAMA_WHITE] = g_strdup(white ? white : "");
  self->names[DAMA_BLACK] = g_strdup(black ? black : "");
  const char *uid = dama_record_tag(record, DAMA_TAG_ID);
  self->uid = uid ? digest_of(uid) : 0;
  self->played = time_played(record);
  self->result = dama_record_result(record);
  self->details = dama_record_details(record);
  self->line = dama_line_hash(record);
  measure_main_line(self, dama_record_root(record));
  return self;
}

void dama_prepared_game_free(DamaPreparedGame *self) {
  g_free(self->pdn);
  g_free(self->bare_pdn);
  g_free(self->former_pdn);
  g_free(self->words);
  g_free(self->names[DAMA_WHITE]);
  g_free(self->names[DAMA_BLACK]);
  g_free(self);
}

const char *dama_prepared_game_pdn(const DamaPreparedGame *self) {
  return self->pdn;
}

int64_t dama_prepared_game_digest(const DamaPreparedGame *self) {
  return self->digest;
}

int64_t dama_prepared_game_line(const DamaPreparedGame *self) {
  return self->line;
}

#define COLUMNS                                                                                    \
  "(digest, line, uid, white, black, played, plies, result, ending, mode, own_side, level, help,"  \
  " usual_start, longest_capture, starred)"
#define VALUES "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"

/* A strength that is no level is stored as -1 - its rating. */
static int64_t level_column(const DamaDetails *details) {
  const DamaSide opponent = dama_opponent(details->own_side);
  return details->elos[opponent].given ? -1 - (int64_t)details->elos[opponent].rating
                                       : details->levels[opponent];
}

static void write_columns(DamaStore *self, const char *sql, int64_t id,
                          const DamaPreparedGame *row) {
  const DamaDetails *details = &row->details;
  DAMA_RUN(self, sql, dama_int(row->digest), dama_int(row->line), dama_int(row->uid),
           dama_text(row->names[DAMA_WHITE]), dama_text(row->names[DAMA_BLACK]),
           dama_int(row->played), dama_int(row->plies), dama_int(row->result),
           dama_int(details->ending), dama_int(details->mode), dama_int(details->own_side),
           dama_int(level_column(details)), dama_int(details->help), dama_int(row->usual_start),
           dama_int(row->longest_capture), dama_int(details->starred), dama_int(id));
}

static void mark_unindexed(DamaStore *self, int64_t id) {
  DAMA_RUN(self, "INSERT OR IGNORE INTO unindexed VALUES (?)", dama_int(id));
}

static void insert_owners(DamaStore *self, int64_t id, const DamaPreparedGame *row) {
  const DamaDetails *details = &row->details;
  if (row->bare_pdn)
    DAMA_RUN(self, "INSERT INTO owners VALUES (?, ?, ?, ?, ?)", dama_int(id),
             dama_int(details->profiles[DAMA_WHITE]), dama_int(details->profiles[DAMA_BLACK]),
             dama_int(details->sent), dama_int(digest_of(row->bare_pdn)));
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++)
    if (details->profiles[side] && !details->sent)
      dama_store_meet_profile(self, details->profiles[side], row->names[side]);
}

static int64_t insert(DamaStore *self, const DamaPreparedGame *row) {
  write_columns(self, "INSERT INTO games " COLUMNS " VALUES " VALUES, 0, row);
  const int64_t id = dama_store_last_id(self);
  DAMA_RUN(self, "INSERT INTO records (game, pdn) VALUES (?, ?)", dama_int(id),
           dama_text(row->pdn));
  insert_owners(self, id, row);
  mark_unindexed(self, id);
  return id;
}

static void insert_words(DamaStore *self, int64_t id, const DamaPreparedGame *row) {
  DAMA_RUN(self, "INSERT INTO search (rowid, words) VALUES (?, ?)", dama_int(id),
           dama_text(row->words));
}

static void update(DamaStore *self, int64_t id, const DamaPreparedGame *row) {
  const bool same_line =
      DAMA_RUN(self, "SELECT line = ? FROM games WHERE id = ?", dama_int(row->line), dama_int(id));
  if (!same_line) {
    DAMA_RUN(self, "DELETE FROM review_sides WHERE game = ?", dama_int(id));
    DAMA_RUN(self, "DELETE FROM review_mistakes WHERE game = ?", dama_int(id));
  }
  if (!same_line ||
      DAMA_RUN(self, "SELECT result FROM games WHERE id = ?", dama_int(id)) != (int64_t)row->result)
    mark_unindexed(self, id);
  write_columns(self, "UPDATE games SET " COLUMNS " = " VALUES " WHERE id = ?", id, row);
  DAMA_RUN(self, "REPLACE INTO records (pdn, game) VALUES (?, ?)", dama_text(row->pdn),
           dama_int(id));
  DAMA_RUN(self, "DELETE FROM owners WHERE game = ?", dama_int(id));
  insert_owners(self, id, row);
  DAMA_RUN(self, "UPDATE search SET words = ?1 WHERE rowid = ?2 AND words <> ?1",
           dama_text(row->words), dama_int(id));
}

bool dama_store_save(DamaStore *self, int64_t *id, const DamaPreparedGame *row, GError **error) {
  dama_store_begin(self, DAMA_STORE_WRITE);
  int64_t saved = DAMA_RUN(self, "SELECT id FROM games WHERE id = ?", dama_int(*id));
  if (saved) {
    update(self, saved, row);
  } else {
    saved = insert(self, row);
    insert_words(self, saved, row);
  }
  if (!dama_store_commit(self, error))
    return false;
  *id = saved;
  return true;
}

#define FIND_TEXT                                                                                  \
  "SELECT id FROM games INDEXED BY games_by_digest CROSS JOIN records ON game = id"                \
  " WHERE digest = ? AND deleted = 0 AND pdn = ?"

/* Version 1.0 kept less of some files. What it would have stored is looked for only among the games
 * that were here before this version first added any: later ones differ for a reason. */
static int64_t find_equal(DamaStore *self, const DamaPreparedGame *row) {
  const int64_t id = DAMA_RUN(self, FIND_TEXT, dama_int(row->digest), dama_text(row->pdn));
  if (id || !row->former_pdn)
    return id;
  return DAMA_RUN(
      self, FIND_TEXT " AND id <= ifnull((SELECT value FROM state WHERE key = 'former_games'), id)",
      dama_int(digest_of(row->former_pdn)), dama_text(row->former_pdn));
}

/* An import finds a game also if it has changed hands. */
static int64_t find_known(DamaStore *self, const DamaPreparedGame *row) {
  int64_t id = find_equal(self, row);
  const char *bare = row->bare_pdn ? row->bare_pdn : row->pdn;
  const int64_t digest = row->bare_pdn ? digest_of(bare) : row->digest;
  if (!id && row->bare_pdn)
    id = DAMA_RUN(self, FIND_TEXT, dama_int(digest), dama_text(bare));
  g_autoptr(DamaQuery) owned =
      DAMA_QUERY(self,
                 "SELECT id, pdn FROM owners CROSS JOIN games ON id = owners.game"
                 " CROSS JOIN records ON records.game = id WHERE bare_digest = ? AND deleted = 0",
                 dama_int(digest));
  while (!id && dama_query_next(self, owned)) {
    g_autofree char *stored = without_owners(dama_query_text(owned, 1));
    if (g_strcmp0(stored, bare) == 0)
      id = sqlite3_column_int64(owned, 0);
  }
  return id;
}

bool dama_store_add(DamaStore *self, const GPtrArray *rows, int64_t *ids, GError **error) {
  g_autofree int64_t *stored = g_new(int64_t, rows->len);
  return dama_store_add_to(self, 0, rows, ids, stored, error);
}

bool dama_store_add_to(DamaStore *self, int64_t collection, const GPtrArray *rows, int64_t *ids,
                       int64_t *stored, GError **error) {
  g_autoptr(DamaGameSet) games = dama_game_set_new();
  dama_store_begin(self, DAMA_STORE_WRITE);
  DAMA_RUN(self,
           "INSERT OR IGNORE INTO state SELECT 'former_games', ifnull(max(id), 0) FROM games");
  for (uint32_t i = 0; i < rows->len; i++) {
    const int64_t known = find_known(self, rows->pdata[i]);
    ids[i] = known ? 0 : insert(self, rows->pdata[i]);
    stored[i] = known ? known : ids[i];
    dama_game_set_add(games, stored[i]);
  }
  dama_store_collect(self, collection, games, NULL);
  /* Apart, because FTS5 writes out what it has gathered whenever another table is changed. */
  for (uint32_t i = 0; i < rows->len; i++)
    if (ids[i])
      insert_words(self, ids[i], rows->pdata[i]);
  return dama_store_commit(self, error);
}

bool dama_store_is_sent(DamaStore *self, int64_t id, bool *sent, GError **error) {
  *sent = DAMA_RUN(self, "SELECT sent FROM owners WHERE game = ?", dama_int(id));
  return dama_store_check(self, error);
}

bool dama_text_is_sound(int64_t digest, const char *pdn) {
  return digest_of(pdn) == digest;
}

bool dama_store_fail_for_game(DamaStore *self, int64_t id, GError **error) {
  g_autoptr(DamaQuery) query = DAMA_QUERY(
      self,
      "SELECT iif(white || black = '', id, substr(white, 1, 40) || ' – ' || substr(black, 1, 40))"
      " FROM games WHERE id = ?",
      dama_int(id));
  g_autofree char *name =
      g_utf8_make_valid(dama_query_next(self, query) ? dama_query_text(query, 0) : "", -1);
  if (dama_store_check(self, error))
    /* Translators: %s is the players' names, or the game's number. */
    g_set_error(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED_GAME,
                _("The game “%s” is damaged"), name);
  return false;
}

GArray *dama_store_damaged_games(DamaStore *self, GError **error) {
  g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(int64_t));
  g_autoptr(DamaQuery) query =
      DAMA_QUERY(self, "SELECT id, digest, pdn FROM games NOT INDEXED"
                       " LEFT JOIN records ON game = id WHERE deleted = 0");
  while (dama_query_next(self, query)) {
    const int64_t id = sqlite3_column_int64(query, 0);
    if (!dama_text_is_sound(sqlite3_column_int64(query, 1), dama_query_text(query, 2)))
      g_array_append_val(ids, id);
  }
  return dama_store_check(self, error) ? g_steal_pointer(&ids) : NULL;
}

bool dama_store_load(DamaStore *self, int64_t id, DamaRecord **record, GError **error) {
  g_autoptr(DamaQuery) query = DAMA_QUERY(
      self,
      "SELECT digest, pdn FROM games LEFT JOIN records ON game = id WHERE id = ? AND deleted = 0",
      dama_int(id));
  *record = NULL;
  if (!dama_query_next(self, query))
    return dama_store_check(self, error);
  if (dama_text_is_sound(sqlite3_column_int64(query, 0), dama_query_text(query, 1)))
    *record = dama_pdn_parse(dama_query_text(query, 1), NULL);
  return *record || dama_store_fail_for_game(self, id, error);
}

bool dama_store_version(DamaStore *self, int64_t id, DamaVersion *version, bool *deleted,
                        GError **error) {
  g_autoptr(DamaQuery) query =
      DAMA_QUERY(self, "SELECT digest, deleted FROM games WHERE id = ?", dama_int(id));
  const bool found = dama_query_next(self, query);
  *version = found ? (DamaVersion){id, sqlite3_column_int64(query, 0)} : (DamaVersion){0};
  *deleted = found && sqlite3_column_int64(query, 1) != 0;
  return dama_store_check(self, error);
}

bool dama_store_merge(DamaStore *self, int64_t *id, const DamaRecord *record, bool *forked,
                      GError **error) {
  g_autoptr(DamaPreparedGame) row = dama_prepared_game_new(record);
  dama_store_begin(self, DAMA_STORE_WRITE);
  int64_t merged = find_equal(self, row);
  g_autoptr(GArray) twins =
      merged
          ? NULL
          : dama_query_ids(
                self,
                DAMA_QUERY(
                    self,
                    "SELECT id FROM games WHERE uid = ?1 AND (?1 <> 0 OR id = ?2) AND deleted = 0"
                    " ORDER BY id DESC",
                    dama_int(row->uid), dama_int(*id)),
                NULL);
  for (uint32_t i = 0; twins && !merged && i < twins->len; i++) {
    const int64_t twin = g_array_index(twins, int64_t, i);
    g_autoptr(DamaRecord) stored = NULL;
    if (!dama_store_load(self, twin, &stored, NULL) || !stored)
      continue;
    if (dama_record_covers(record, stored))
      update(self, twin, row);
    else if (!dama_record_covers(stored, record))
      continue;
    merged = twin;
  }
  *forked = !merged && twins && twins->len > 0;
  if (!merged)
    dama_store_save(self, &merged, row, NULL);
  dama_store_inherit_collections(self, *forked ? g_array_index(twins, int64_t, 0) : *id, merged);
  if (!dama_store_commit(self, error))
    return false;
  *id = merged;
  return true;
}

bool dama_store_edit(DamaStore *self, int64_t id, const DamaEdit *edit, GError **error) {
  dama_store_begin(self, DAMA_STORE_WRITE);
  g_autoptr(DamaRecord) record = NULL;
  const bool loaded = dama_store_load(self, id, &record, error);
  if (record) {
    dama_edit_apply(edit, record);
    g_autoptr(DamaPreparedGame) row = dama_prepared_game_new(record);
    update(self, id, row);
  }
  return dama_store_commit(self, loaded ? error : NULL) && loaded;
}

bool dama_store_set_deleted(DamaStore *self, const GArray *ids, bool deleted, GError **error) {
  const int64_t time_us = deleted ? MAX(g_get_real_time(), 1) : 0;
  dama_store_begin(self, DAMA_STORE_WRITE);
  for (uint32_t i = 0; i < ids->len; i++) {
    const int64_t id = g_array_index(ids, int64_t, i);
    DAMA_RUN(self, "UPDATE games SET deleted = ? WHERE id = ?", dama_int(time_us), dama_int(id));
    mark_unindexed(self, id);
  }
  return dama_store_commit(self, error);
}

/* The time only tells one deletion of a game from another, so the clock may be wrong. */
typedef struct {
  int64_t id;
  int64_t time_us;
} Deletion;

GArray *dama_store_deletions(DamaStore *self, GError **error) {
  g_autoptr(GArray) deletions = g_array_new(FALSE, FALSE, sizeof(Deletion));
  g_autoptr(DamaQuery) query = DAMA_QUERY(self, "SELECT id, deleted FROM games WHERE deleted > 0");
  while (dama_query_next(self, query)) {
    const Deletion deletion = {sqlite3_column_int64(query, 0), sqlite3_column_int64(query, 1)};
    g_array_append_val(deletions, deletion);
  }
  return dama_store_check(self, error) ? g_steal_pointer(&deletions) : NULL;
}

bool dama_store_purge(DamaStore *self, GArray *deletions, GError **error) {
  const uint32_t rest = deletions->len - MIN(deletions->len, PURGED_AT_A_TIME);
  int64_t ids[PURGED_AT_A_TIME];
  uint32_t count = 0;
  dama_store_begin(self, DAMA_STORE_WRITE);
  for (uint32_t i = rest; i < deletions->len; i++) {
    const Deletion *deletion = &g_array_index(deletions, Deletion, i);
    if (DAMA_RUN(self, "DELETE FROM games WHERE id = ? AND deleted = ? RETURNING id",
                 dama_int(deletion->id), dama_int(deletion->time_us)))
      ids[count++] = deletion->id;
  }
  for (uint32_t i = 0; i < count; i++)
    dama_store_leave_collections(self, ids[i]);
  for (uint32_t i = 0; i < count; i++)
    DAMA_RUN(self, "DELETE FROM search WHERE rowid = ?", dama_int(ids[i]));
  dama_store_set_state(self, "purged", dama_store_state(self, "purged", 0) + count);
  if (!dama_store_commit(self, error))
    return false;
  g_array_set_size(deletions, rest);
  return true;
}

bool dama_store_current(DamaStore *self, int64_t *id, GError **error) {
  *id = dama_store_state(self, "current", 0);
  return dama_store_check(self, error);
}

bool dama_store_set_current(DamaStore *self, int64_t id, GError **error) {
  dama_store_set_state(self, "current", id);
  return dama_store_check(self, error);
}
