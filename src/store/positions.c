/* A row for each position would make an import ever slower as the tree grows. So the games are
 * indexed in batches of consecutive ids, each a set of sorted blobs that is written once, and a
 * look-up reads one blob from each batch. A game listed in `unindexed` is new, changed or deleted:
 * whatever its batch says of it is ignored. */
#include "store/positions.h"

#include "store/games.h"
#include "store/sql.h"

enum {
  GAME_BITS = 8,
  BATCH_GAMES = 1 << GAME_BITS,
  BUCKET_BITS = 7,
  BUCKETS = 1 << BUCKET_BITS,
  ENTRY_BYTES = 12,
  FEW_UNINDEXED = 16, /* not worth rewriting a batch */
  MAX_READ_DIRECTLY = 64,
};

typedef struct {
  uint64_t key;   /* the position's hash, with the game's place in the batch as its low bits */
  uint32_t value; /* the move's code, then two bits of result */
  uint32_t ply;   /* not stored */
} Entry;

static uint64_t key_of(const DamaPosition *position, int64_t game) {
  return dama_position_hash(position) >> GAME_BITS << GAME_BITS | (uint64_t)game % BATCH_GAMES;
}

static int64_t bucket_of(int64_t batch, uint64_t key) {
  return batch * BUCKETS + (int64_t)(key >> (64 - BUCKET_BITS));
}

/* Thirty bits: the start, the end and a hash of the captures. Never 0, which is "no move". */
static uint32_t code_of(DamaMove move) {
  const uint32_t captures = (uint32_t)(move.captured * UINT64_C(0x9e3779b97f4a7c15) >> 47);
  return 1U << 29 | captures << 12 | (uint32_t)move.from << 6 | move.to;
}

static Entry entry_of(const DamaNode *node, int64_t game, DamaResult result) {
  return (Entry){.key = key_of(&node->position, game),
                 .value = (node->next ? code_of(node->next->move) : 0) << 2 | result,
                 .ply = node->ply};
}

static Entry unpack(const uint8_t *bytes) {
  Entry entry = {0};
  memcpy(&entry.key, bytes, sizeof entry.key);
  memcpy(&entry.value, bytes + sizeof entry.key, sizeof entry.value);
  return (Entry){.key = GUINT64_FROM_LE(entry.key), .value = GUINT32_FROM_LE(entry.value)};
}

static void pack(const Entry *entry, GByteArray *bytes) {
  const uint64_t key = GUINT64_TO_LE(entry->key);
  const uint32_t value = GUINT32_TO_LE(entry->value);
  g_byte_array_append(bytes, (const uint8_t *)&key, sizeof key);
  g_byte_array_append(bytes, (const uint8_t *)&value, sizeof value);
}

static int compare_entries(const void *a, const void *b) {
  const Entry *x = a;
  const Entry *y = b;
  if (x->key != y->key)
    return x->key < y->key ? -1 : 1;
  return (x->ply > y->ply) - (x->ply < y->ply);
}

/* Sets a flag for each game of the batch, and tells how many it set. */
static uint32_t read_unindexed(DamaStore *self, int64_t batch, bool unindexed[BATCH_GAMES]) {
  g_autoptr(DamaQuery) query =
      DAMA_QUERY(self, "SELECT game FROM unindexed WHERE game >= ?1 AND game < ?1 + ?2",
                 dama_int(batch * BATCH_GAMES), dama_int(BATCH_GAMES));
  uint32_t count = 0;
  for (; dama_query_next(self, query); count++)
    unindexed[(uint64_t)sqlite3_column_int64(query, 0) % BATCH_GAMES] = true;
  return count;
}

static void gather_indexed(DamaStore *self, int64_t batch, const bool *unindexed, GArray *entries) {
  g_autoptr(DamaQuery) query =
      DAMA_QUERY(self, "SELECT entries FROM positions WHERE bucket >= ?1 AND bucket < ?1 + ?2",
                 dama_int(batch * BUCKETS), dama_int(BUCKETS));
  while (dama_query_next(self, query)) {
    const uint8_t *bytes = sqlite3_column_blob(query, 0);
    const size_t count = (size_t)sqlite3_column_bytes(query, 0) / ENTRY_BYTES;
    for (size_t i = 0; i < count; i++) {
      const Entry entry = unpack(bytes + i * ENTRY_BYTES);
      if (!unindexed[entry.key % BATCH_GAMES])
        g_array_append_val(entries, entry);
    }
  }
}

static void gather_game(DamaStore *self, int64_t game, GArray *entries) {
  g_autoptr(DamaRecord) record = NULL;
  if (!dama_store_load(self, game, &record, NULL) || !record)
    return;
  for (const DamaNode *node = dama_record_root(record); node; node = node->next) {
    const Entry entry = entry_of(node, game, dama_record_result(record));
    g_array_append_val(entries, entry);
  }
}

static void write_batch(DamaStore *self, int64_t batch, const GArray *entries) {
  DAMA_RUN(self, "DELETE FROM positions WHERE bucket >= ?1 AND bucket < ?1 + ?2",
           dama_int(batch * BUCKETS), dama_int(BUCKETS));
  g_autoptr(GByteArray) bytes = g_byte_array_new();
  for (uint32_t i = 0; i < entries->len; i++) {
    const Entry *entry = &g_array_index(entries, Entry, i);
    if (i == 0 || entry[-1].key != entry->key)
      pack(entry, bytes);
    const int64_t bucket = bucket_of(batch, entry->key);
    if (i + 1 == entries->len || bucket_of(batch, entry[1].key) != bucket) {
      DAMA_RUN(self, "INSERT INTO positions VALUES (?, ?)", dama_int(bucket),
               dama_blob(bytes->data, bytes->len));
      g_byte_array_set_size(bytes, 0);
    }
  }
}

static bool has_unindexed_beyond(DamaStore *self, int64_t count) {
  return DAMA_RUN(self, "SELECT 1 FROM unindexed LIMIT 1 OFFSET ?", dama_int(count));
}

bool dama_store_index(DamaStore *self, bool *more, GError **error) {
  *more = has_unindexed_beyond(self, FEW_UNINDEXED);
  if (!*more)
    return dama_store_check(self, error);

  dama_store_begin(self, DAMA_STORE_WRITE);
  const int64_t batch = DAMA_RUN(self, "SELECT min(game) FROM unindexed") / BATCH_GAMES;
  bool unindexed[BATCH_GAMES] = {false};
  read_unindexed(self, batch, unindexed);
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  gather_indexed(self, batch, unindexed, entries);
  for (int64_t i = 0; i < BATCH_GAMES; i++)
    if (unindexed[i])
      gather_game(self, batch * BATCH_GAMES + i, entries);
  g_array_sort(entries, compare_entries);
  write_batch(self, batch, entries);
  DAMA_RUN(self, "DELETE FROM unindexed WHERE game < ?", dama_int((batch + 1) * BATCH_GAMES));
  return dama_store_commit(self, error);
}

typedef struct {
  const DamaPosition *position;
  int64_t except;
  uint32_t max_latest;
  uint32_t *codes; /* of found->moves, which holds every legal move during the search */
  DamaExploration *found;
} Search;

/* Games must come the latest first. */
static void count_game(Search *search, int64_t game, uint32_t value) {
  DamaExploration *found = search->found;
  if (game == search->except)
    return;
  found->games++;
  if (found->latest->len < search->max_latest)
    g_array_append_val(found->latest, game);
  for (uint32_t i = 0; i < found->moves->len; i++) {
    if (search->codes[i] == value >> 2) {
      DamaContinuation *continuation = &g_array_index(found->moves, DamaContinuation, i);
      continuation->games++;
      continuation->results[value & 3]++;
      return;
    }
  }
}

static bool find_in_game(DamaStore *self, const DamaPosition *position, int64_t game,
                         uint32_t *value) {
  g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
  gather_game(self, game, entries);
  const uint64_t key = key_of(position, game);
  for (uint32_t i = 0; i < entries->len; i++) {
    if (g_array_index(entries, Entry, i).key == key) {
      *value = g_array_index(entries, Entry, i).value;
      return true;
    }
  }
  return false;
}

static void search_batch(DamaStore *self, Search *search, int64_t batch) {
  bool unindexed[BATCH_GAMES] = {false};
  if (read_unindexed(self, batch, unindexed) == BATCH_GAMES && !search->found->complete)
    return;

  bool reached[BATCH_GAMES] = {false};
  uint32_t values[BATCH_GAMES] = {0};
  const uint64_t key = key_of(search->position, 0);
  g_autoptr(DamaQuery) query = DAMA_QUERY(self, "SELECT entries FROM positions WHERE bucket = ?",
                                          dama_int(bucket_of(batch, key)));
  if (dama_query_next(self, query)) {
    const uint8_t *bytes = sqlite3_column_blob(query, 0);
    const size_t count = (size_t)sqlite3_column_bytes(query, 0) / ENTRY_BYTES;
    for (size_t i = 0; i < count; i++) {
      const Entry entry = unpack(bytes + i * ENTRY_BYTES);
      if ((entry.key ^ key) < BATCH_GAMES) {
        reached[entry.key % BATCH_GAMES] = true;
        values[entry.key % BATCH_GAMES] = entry.value;
      }
    }
  }
  for (int64_t i = BATCH_GAMES - 1; i >= 0; i--) {
    const int64_t game = batch * BATCH_GAMES + i;
    if (unindexed[i])
      reached[i] =
          search->found->complete && find_in_game(self, search->position, game, &values[i]);
    if (reached[i])
      count_game(search, game, values[i]);
  }
}

static int compare_popularity(const void *a, const void *b) {
  const DamaContinuation *x = a;
  const DamaContinuation *y = b;
  return (x->games < y->games) - (x->games > y->games);
}

bool dama_store_explore(DamaStore *self, const DamaPosition *position, int64_t except,
                        uint32_t max_latest, DamaExploration *found, GError **error) {
  DAMA_LEGAL_MOVES(legal, position);
  g_autofree uint32_t *codes = g_new0(uint32_t, legal.count);
  *found = (DamaExploration){.moves = g_array_new(FALSE, FALSE, sizeof(DamaContinuation)),
                             .latest = g_array_new(FALSE, FALSE, sizeof(int64_t))};
  for (size_t i = 0; i < legal.count; i++) {
    const DamaContinuation continuation = {.move = legal.moves[i]};
    g_array_append_val(found->moves, continuation);
    codes[i] = code_of(legal.moves[i]);
  }

  Search search = {position, except, max_latest, codes, found};
  dama_store_begin(self, DAMA_STORE_READ);
  found->complete = !has_unindexed_beyond(self, MAX_READ_DIRECTLY);
  for (int64_t game = DAMA_RUN(self, "SELECT max(id) FROM games"); game > 0;
       game = DAMA_RUN(self, "SELECT max(id) FROM games WHERE id < ?",
                       dama_int(game - game % BATCH_GAMES)))
    search_batch(self, &search, game / BATCH_GAMES);

  g_array_sort(found->moves, compare_popularity);
  uint32_t played = 0;
  while (played < found->moves->len && g_array_index(found->moves, DamaContinuation, played).games)
    played++;
  g_array_set_size(found->moves, played);
  return dama_store_commit(self, error);
}

void dama_exploration_clear(DamaExploration *self) {
  g_clear_pointer(&self->moves, g_array_unref);
  g_clear_pointer(&self->latest, g_array_unref);
}
