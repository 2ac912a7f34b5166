#include "store/games.h"

#include "record/date.h"
#include "record/details.h"
#include "record/pdn.h"
#include "store/fold.h"
#include "store/sql.h"

enum { PURGED_AT_A_TIME = 200 };

/* These numbers are in users' files. */
G_STATIC_ASSERT(DAMA_RESULT_WHITE == 1 && DAMA_RESULT_BLACK == 2 && DAMA_RESULT_DRAW == 3);
G_STATIC_ASSERT(DAMA_MODE_COMPUTER == 1 && DAMA_MODE_ANALYSIS == 4 && DAMA_ENDING_TIME == 7);

struct DamaPreparedGame {
  char *pdn;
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
    dama_fold(dama_record_tag(record, tags[i]), words);
  for (const DamaNode *node = dama_record_root(record); node; node = dama_node_walk(node)) {
    dama_fold(node->preface, words);
    dama_fold(node->comment, words);
  }
  return g_string_free(words, FALSE);
}

static void measure_main_line(DamaPreparedGame *self, const DamaNode *root) {
  const DamaPosition usual = dama_position_start(root->position.rules);
  self->usual_start = dama_position_equal(&root->position, &usual);
  uint64_t line = dama_position_hash(&root->position) + root->position.rules;
  for (const DamaNode *node = root->next; node; node = node->next) {
    line = line * UINT64_C(0x100000001b3) + dama_position_hash(&node->position);
    self->plies++;
    if (node->parent->position.turn == self->details.own_side)
      self->longest_capture = MAX(self->longest_capture, (uint32_t)dama_count(node->move.captured));
  }
  self->line = (int64_t)line;
}

DamaPreparedGame *dama_prepared_game_new(const DamaRecord *record) {
  DamaPreparedGame *self = g_new0(DamaPreparedGame, 1);
  self->pdn = dama_pdn_format(record);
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
  measure_main_line(self, dama_record_root(record));
  return self;
}

void dama_prepared_game_free(DamaPreparedGame *self) {
  g_free(self->pdn);
  g_free(self->words);
  g_free(self->names[DAMA_WHITE]);
  g_free(self->names[DAMA_BLACK]);
  g_free(self);
}

const char *dama_prepared_game_pdn(const DamaPreparedGame *self) {
  return self->pdn;
}

#define COLUMNS                                                                                    \
  "(digest, line, uid, white, black, played, plies, result, ending, mode, own_side, level, help,"  \
  " usual_start, longest_capture, starred)"
#define VALUES "(?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"

static void write_columns(DamaStore *self, const char *sql, int64_t id,
                          const DamaPreparedGame *row) {
  const DamaDetails *details = &row->details;
  DAMA_RUN(self, sql, dama_int(row->digest), dama_int(row->line), dama_int(row->uid),
           dama_text(row->names[DAMA_WHITE]), dama_text(row->names[DAMA_BLACK]),
           dama_int(row->played), dama_int(row->plies), dama_int(row->result),
           dama_int(details->ending), dama_int(details->mode), dama_int(details->own_side),
           dama_int(details->levels[dama_opponent(details->own_side)]), dama_int(details->help),
           dama_int(row->usual_start), dama_int(row->longest_capture), dama_int(details->starred),
           dama_int(id));
}

static void mark_unindexed(DamaStore *self, int64_t id) {
  DAMA_RUN(self, "INSERT OR IGNORE INTO unindexed VALUES (?)", dama_int(id));
}

static int64_t insert(DamaStore *self, const DamaPreparedGame *row) {
  write_columns(self, "INSERT INTO games " COLUMNS " VALUES " VALUES, 0, row);
  const int64_t id = dama_store_last_id(self);
  DAMA_RUN(self, "INSERT INTO records VALUES (?, ?)", dama_int(id), dama_text(row->pdn));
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
  DAMA_RUN(self, "UPDATE records SET pdn = ? WHERE game = ?", dama_text(row->pdn), dama_int(id));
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

static int64_t find_equal(DamaStore *self, const DamaPreparedGame *row) {
  return DAMA_RUN(self,
                  "SELECT id FROM games INDEXED BY games_by_digest CROSS JOIN records ON game = id"
                  " WHERE digest = ? AND deleted = 0 AND pdn = ?",
                  dama_int(row->digest), dama_text(row->pdn));
}

bool dama_store_add(DamaStore *self, const GPtrArray *rows, GArray *added, GError **error) {
  g_autofree int64_t *ids = g_new0(int64_t, rows->len);
  dama_store_begin(self, DAMA_STORE_WRITE);
  for (uint32_t i = 0; i < rows->len; i++)
    if (!find_equal(self, rows->pdata[i]))
      ids[i] = insert(self, rows->pdata[i]);
  /* Apart, because FTS5 writes out what it has gathered whenever another table is changed. */
  for (uint32_t i = 0; i < rows->len; i++)
    if (ids[i])
      insert_words(self, ids[i], rows->pdata[i]);
  if (!dama_store_commit(self, error))
    return false;
  for (uint32_t i = 0; i < rows->len; i++)
    if (ids[i])
      g_array_append_val(added, ids[i]);
  return true;
}

bool dama_store_find_equal(DamaStore *self, const DamaPreparedGame *row, int64_t *id,
                           GError **error) {
  *id = find_equal(self, row);
  return dama_store_check(self, error);
}

bool dama_store_find(DamaStore *self, const DamaPreparedGame *row, int64_t *id, GError **error) {
  *id = row->uid ? DAMA_RUN(self, "SELECT max(id) FROM games WHERE uid = ? AND deleted = 0",
                            dama_int(row->uid))
                 : find_equal(self, row);
  return dama_store_check(self, error);
}

bool dama_store_load(DamaStore *self, int64_t id, DamaRecord **record, GError **error) {
  g_autoptr(DamaQuery) query = DAMA_QUERY(
      self, "SELECT pdn FROM games JOIN records ON game = id WHERE id = ? AND deleted = 0",
      dama_int(id));
  *record = NULL;
  if (!dama_query_next(self, query))
    return dama_store_check(self, error);
  *record = dama_pdn_parse(dama_query_text(query, 0), error);
  return *record != NULL;
}

bool dama_store_edit(DamaStore *self, int64_t id, const DamaEdit *edit, GError **error) {
  dama_store_begin(self, DAMA_STORE_WRITE);
  g_autoptr(DamaRecord) record = NULL;
  if (dama_store_load(self, id, &record, NULL) && record) {
    dama_edit_apply(edit, record);
    g_autoptr(DamaPreparedGame) row = dama_prepared_game_new(record);
    update(self, id, row);
  }
  return dama_store_commit(self, error);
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

#define EXPIRED                                                                                    \
  "(SELECT id FROM games WHERE deleted BETWEEN 1 AND ?1 ORDER BY deleted, id LIMIT ?2)"

bool dama_store_purge(DamaStore *self, int64_t time_us, bool *more, GError **error) {
  *more = DAMA_RUN(self, "SELECT EXISTS " EXPIRED, dama_int(time_us), dama_int(1));
  if (!*more)
    return dama_store_check(self, error);
  dama_store_begin(self, DAMA_STORE_WRITE);
  DAMA_RUN(self, "DELETE FROM search WHERE rowid IN " EXPIRED, dama_int(time_us),
           dama_int(PURGED_AT_A_TIME));
  DAMA_RUN(self, "DELETE FROM games WHERE id IN " EXPIRED, dama_int(time_us),
           dama_int(PURGED_AT_A_TIME));
  return dama_store_commit(self, error);
}

bool dama_store_current(DamaStore *self, int64_t *id, GError **error) {
  *id = DAMA_RUN(self, "SELECT value FROM state WHERE key = 'current'");
  return dama_store_check(self, error);
}

bool dama_store_set_current(DamaStore *self, int64_t id, GError **error) {
  DAMA_RUN(self,
           "INSERT INTO state VALUES ('current', ?1)"
           " ON CONFLICT (key) DO UPDATE SET value = ?1 WHERE value <> ?1",
           dama_int(id));
  return dama_store_check(self, error);
}
