/* The tables, as docs/library.md describes them. */
#include "store/store-private.h"

#include "base/i18n.h"

enum { APPLICATION_ID = 0x44616d61 }; /* "Dama" */

/* The three orders of the list each carry all that it filters by, so that paging deep into a
 * filtered list reads one index and no rows. */
static const char version_1[] =
    "PRAGMA application_id = 0x44616d61;"
    "CREATE TABLE games ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  digest INTEGER NOT NULL,"
    "  line INTEGER NOT NULL,"
    "  uid INTEGER NOT NULL,"
    "  white TEXT NOT NULL,"
    "  black TEXT NOT NULL,"
    "  played INTEGER NOT NULL,"
    "  plies INTEGER NOT NULL,"
    "  result INTEGER NOT NULL,"
    "  ending INTEGER NOT NULL,"
    "  mode INTEGER NOT NULL,"
    "  own_side INTEGER NOT NULL,"
    "  level INTEGER NOT NULL,"
    "  help INTEGER NOT NULL,"
    "  usual_start INTEGER NOT NULL,"
    "  longest_capture INTEGER NOT NULL,"
    "  starred INTEGER NOT NULL,"
    "  deleted INTEGER NOT NULL DEFAULT 0);"
    "CREATE INDEX games_by_digest ON games (digest);"
    "CREATE INDEX games_by_white ON games (white);"
    "CREATE INDEX games_by_black ON games (black);"
    "CREATE INDEX games_by_id ON games (deleted, id, result, mode, own_side, level, starred);"
    "CREATE INDEX games_by_date ON games"
    "  (deleted, played, id, result, mode, own_side, level, starred);"
    "CREATE INDEX games_by_length ON games"
    "  (deleted, plies, id, result, mode, own_side, level, starred);"
    "CREATE INDEX own_games ON games"
    "  (played, id, uid, result, own_side, level, help, usual_start, ending, plies,"
    "   longest_capture, mode, deleted) WHERE mode = 1 AND deleted = 0;"

    "CREATE TABLE records ("
    "  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,"
    "  pdn TEXT NOT NULL);"
    "CREATE VIRTUAL TABLE search USING fts5"
    "  (words, tokenize = ascii, detail = none, columnsize = 0, prefix = 1);"
    "CREATE TABLE positions (bucket INTEGER PRIMARY KEY, entries BLOB NOT NULL);"
    "CREATE TABLE unindexed (game INTEGER PRIMARY KEY);"
    "CREATE TABLE state (key TEXT PRIMARY KEY, value) WITHOUT ROWID;"

    "CREATE TABLE reviews ("
    "  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,"
    "  engine TEXT NOT NULL,"
    "  review TEXT NOT NULL);"
    "CREATE TABLE review_sides ("
    "  game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,"
    "  side INTEGER NOT NULL,"
    "  accuracy REAL NOT NULL,"
    "  PRIMARY KEY (game, side)) WITHOUT ROWID;"
    "CREATE TABLE review_mistakes ("
    "  game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,"
    "  side INTEGER NOT NULL,"
    "  kind INTEGER NOT NULL,"
    "  count INTEGER NOT NULL,"
    "  PRIMARY KEY (game, side, kind)) WITHOUT ROWID;"

    "CREATE TABLE lessons (id TEXT PRIMARY KEY, finished_at INTEGER NOT NULL);"
    "CREATE TABLE puzzle_attempts ("
    "  id INTEGER PRIMARY KEY,"
    "  fen TEXT NOT NULL,"
    "  personal INTEGER NOT NULL,"
    "  solved INTEGER NOT NULL,"
    "  rating INTEGER NOT NULL,"
    "  at INTEGER NOT NULL);";

#define TABLES_OF_VERSION_2(schema)                                                                \
  "CREATE TABLE " schema "profiles ("                                                              \
  "  place INTEGER PRIMARY KEY,"                                                                   \
  "  id INTEGER NOT NULL UNIQUE,"                                                                  \
  "  name TEXT NOT NULL DEFAULT '',"                                                               \
  "  named INTEGER NOT NULL DEFAULT 0,"                                                            \
  "  deleted INTEGER NOT NULL DEFAULT 0);"                                                         \
  "INSERT INTO profiles (id) VALUES (1);"                                                          \
  "CREATE TABLE " schema "owners ("                                                                \
  "  game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,"                                 \
  "  white_profile INTEGER NOT NULL,"                                                              \
  "  black_profile INTEGER NOT NULL,"                                                              \
  "  sent INTEGER NOT NULL,"                                                                       \
  "  bare_digest INTEGER NOT NULL);"                                                               \
  "CREATE INDEX owners_by_digest ON owners (bare_digest);"                                         \
  "CREATE TABLE " schema "achievements ("                                                          \
  "  profile INTEGER NOT NULL,"                                                                    \
  "  id TEXT NOT NULL,"                                                                            \
  "  value INTEGER NOT NULL,"                                                                      \
  "  at INTEGER NOT NULL,"                                                                         \
  "  PRIMARY KEY (profile, id)) WITHOUT ROWID;"                                                    \
  "CREATE TABLE " schema "collections (id INTEGER PRIMARY KEY, name TEXT NOT NULL);"               \
  "CREATE TABLE " schema "members ("                                                               \
  "  collection INTEGER NOT NULL,"                                                                 \
  "  block INTEGER NOT NULL,"                                                                      \
  "  bits INTEGER NOT NULL,"                                                                       \
  "  PRIMARY KEY (collection, block)) WITHOUT ROWID;"                                              \
  "CREATE TABLE " schema "puzzle_sets (id INTEGER PRIMARY KEY, name TEXT NOT NULL);"               \
  "CREATE TABLE " schema "set_puzzles ("                                                           \
  "  puzzle_set INTEGER NOT NULL REFERENCES puzzle_sets ON DELETE CASCADE,"                        \
  "  position INTEGER NOT NULL,"                                                                   \
  "  place INTEGER NOT NULL,"                                                                      \
  "  pdn TEXT NOT NULL,"                                                                           \
  "  PRIMARY KEY (puzzle_set, position));"

/* It rewrites no game: one that names no profile is the first profile's. */
static const char version_2[] = TABLES_OF_VERSION_2("") //
    "CREATE INDEX games_of_two ON games (mode, deleted, played) WHERE mode IN (2, 5);"
    "ALTER TABLE puzzle_attempts ADD COLUMN profile INTEGER NOT NULL DEFAULT 1;"
    "ALTER TABLE lessons RENAME TO former_lessons;"
    "CREATE TABLE lessons ("
    "  id TEXT NOT NULL,"
    "  finished_at INTEGER NOT NULL,"
    "  profile INTEGER NOT NULL DEFAULT 1,"
    "  PRIMARY KEY (profile, id));"
    "INSERT INTO lessons (id, finished_at)"
    "  SELECT id, finished_at FROM former_lessons WHERE id NOT NULL;"
    "DROP TABLE former_lessons;";

static const char version_2_stand_ins[] = TABLES_OF_VERSION_2("temp.") //
    "CREATE TEMP VIEW lessons AS SELECT id, finished_at, 1 AS profile FROM main.lessons;"
    "CREATE TEMP VIEW puzzle_attempts AS"
    "  SELECT id, fen, personal, solved, rating, at, 1 AS profile FROM main.puzzle_attempts;";

/* Step n turns version n into version n + 1. A released step is never edited: add another. Its
 * stand-ins let one connection read the older file as if it had been migrated. */
static const struct {
  const char *migration;
  const char *stand_ins;
} steps[] = {{version_1}, {version_2, version_2_stand_ins}};

enum { CURRENT_VERSION = G_N_ELEMENTS(steps) };

bool dama_schema_inspect(DamaStore *self, int64_t *version, GError **error) {
  dama_store_begin(self, DAMA_STORE_READ);
  *version = DAMA_RUN(self, "PRAGMA user_version");
  const int64_t application = DAMA_RUN(self, "PRAGMA application_id");
  const bool known = application == APPLICATION_ID && *version > 0;
  const bool newer = *version > CURRENT_VERSION && (known || application == 0);
  /* A later version's schema may hold SQL that this SQLite would take for damage. */
  const int64_t objects = newer ? 0 : DAMA_RUN(self, "SELECT count(*) FROM sqlite_schema");
  if (!dama_store_commit(self, error))
    return false;

  if (newer) {
    g_set_error_literal(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_NEWER,
                        _("The library was made by a newer version of Dama"));
    return false;
  }
  if (!known && (objects > 0 || application != 0 || *version != 0)) {
    g_set_error_literal(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_FOREIGN,
                        _("The file is not a Dama library"));
    return false;
  }
  return true;
}

static bool migrate_to(DamaStore *self, int64_t target, GError **error) {
  if (DAMA_RUN(self, "PRAGMA user_version") == target)
    return true;

  dama_store_begin(self, DAMA_STORE_WRITE);
  /* Asked again under the lock: another process may have been quicker. */
  for (int64_t version = MAX(DAMA_RUN(self, "PRAGMA user_version"), 0); version < target;
       version++) {
    g_autofree char *stamp = g_strdup_printf("PRAGMA user_version = %d", (int)version + 1);
    dama_store_script(self, steps[version].migration);
    dama_store_script(self, stamp);
  }
  return dama_store_commit(self, error);
}

bool dama_schema_migrate(DamaStore *self, GError **error) {
  return migrate_to(self, CURRENT_VERSION, error);
}

bool dama_schema_is_older(int64_t version) {
  return version > 0 && version < CURRENT_VERSION;
}

bool dama_schema_stand_in(DamaStore *self, int64_t version, GError **error) {
  if (dama_schema_is_older(version))
    dama_store_script(self, "PRAGMA temp_store = MEMORY");
  for (; dama_schema_is_older(version); version++)
    dama_store_script(self, steps[version].stand_ins);
  return dama_store_check(self, error);
}

/* The tables that FTS5 makes for itself are worded as SQLite likes, so only their names count. */
bool dama_schema_compare(DamaStore *self, DamaStore *model, GError **error) {
  const int64_t version = DAMA_RUN(self, "PRAGMA user_version");
  if (!migrate_to(model, dama_schema_is_older(version) ? version : CURRENT_VERSION, error))
    return false;
  g_autoptr(DamaQuery) objects = DAMA_QUERY(
      model, "SELECT name, iif(name GLOB 'search_*', '', ifnull(sql, '')) FROM sqlite_schema");
  bool same = true;
  while (same && dama_query_next(model, objects))
    same = DAMA_RUN(self, "SELECT ?2 IN ('', sql) FROM sqlite_schema WHERE name = ?1",
                    dama_text(dama_query_text(objects, 0)), dama_text(dama_query_text(objects, 1)));
  if (!dama_store_check(self, error) || !dama_store_check(model, error))
    return false;
  if (!same)
    g_set_error_literal(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_FAILED,
                        _("The library’s tables are not as Dama made them"));
  return same;
}
