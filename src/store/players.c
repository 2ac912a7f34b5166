#include "store/players.h"

#include "store/finding.h"
#include "store/games.h"
#include "store/profiles.h"

static void visit(DamaStore *self, const DamaFilter *filter, DamaPairingFunc func, void *data) {
  g_autoptr(DamaFinding) found = dama_finding_new(self, filter);
  dama_finding_visit(found, func, data);
}

typedef struct {
  GArray *players;
  GHashTable *places; /* name → 1 + its index */
} Census;

static void count_name(Census *census, const char *name) {
  uint32_t place = GPOINTER_TO_UINT(g_hash_table_lookup(census->places, name));
  if (!place && *name && g_utf8_validate(name, -1, NULL)) {
    const DamaPlayerName player = {g_strdup(name), dama_name_key(name)};
    place = g_array_append_val(census->players, player)->len;
    g_hash_table_insert(census->places, player.name, GUINT_TO_POINTER(place));
  }
  if (place)
    g_array_index(census->players, DamaPlayerName, place - 1).games++;
}

static bool count_names(const DamaPairing *game, void *census) {
  count_name(census, game->names[DAMA_WHITE]);
  if (!g_str_equal(game->names[DAMA_WHITE], game->names[DAMA_BLACK]))
    count_name(census, game->names[DAMA_BLACK]);
  return true;
}

static void player_clear(void *data) {
  DamaPlayerName *player = data;
  g_free(player->name);
  g_free(player->key);
}

static int compare_players(const void *a, const void *b) {
  const DamaPlayerName *x = a;
  const DamaPlayerName *y = b;
  const int order = strcmp(x->key, y->key);
  return order ? order : strcmp(x->name, y->name);
}

GArray *dama_store_players(DamaStore *self, int64_t collection, GError **error) {
  g_autoptr(GArray) players = g_array_new(FALSE, FALSE, sizeof(DamaPlayerName));
  g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
  g_array_set_clear_func(players, player_clear);
  dama_store_begin(self, DAMA_STORE_READ);
  visit(self, &(DamaFilter){.collection = collection}, count_names, &(Census){players, places});
  g_array_sort(players, compare_players);
  return dama_store_commit(self, error) ? g_steal_pointer(&players) : NULL;
}

typedef struct {
  GArray *seats;
  const char *name;
} Seating;

static bool note_seat(const DamaPairing *game, void *data) {
  const Seating *seating = data;
  const DamaAppearance seat = {game->id,
                               {g_str_equal(game->names[DAMA_WHITE], seating->name),
                                g_str_equal(game->names[DAMA_BLACK], seating->name)}};
  g_array_append_val(seating->seats, seat);
  return true;
}

GArray *dama_store_seats(DamaStore *self, int64_t collection, const char *name, GError **error) {
  g_autoptr(GArray) seats = g_array_new(FALSE, FALSE, sizeof(DamaAppearance));
  g_auto(DamaFilter) filter = {.collection = collection, .players = {g_strdup(name)}};
  dama_store_begin(self, DAMA_STORE_READ);
  visit(self, &filter, note_seat, &(Seating){seats, name});
  return dama_store_commit(self, error) ? g_steal_pointer(&seats) : NULL;
}

DamaEdit dama_seat_edit(const DamaAppearance *seat, const DamaRecord *record, const char *from,
                        const char *to) {
  const bool white = seat->sides[DAMA_WHITE] && !g_strcmp0(dama_record_tag(record, "White"), from);
  const bool black = seat->sides[DAMA_BLACK] && !g_strcmp0(dama_record_tag(record, "Black"), from);
  return (DamaEdit){.white = white ? to : NULL, .black = black ? to : NULL, .respelled = true};
}

bool dama_store_rename_player(DamaStore *self, const DamaAppearance *seats, DamaAppearance *done,
                              uint32_t count, const char *from, const char *to, GError **error) {
  dama_store_begin(self, DAMA_STORE_WRITE);
  for (uint32_t i = 0; i < count; i++) {
    int64_t id = seats[i].game;
    g_autoptr(DamaRecord) record = NULL;
    dama_store_load(self, id, &record, NULL);
    const DamaEdit edit = record ? dama_seat_edit(&seats[i], record, from, to) : (DamaEdit){0};
    done[i] = (DamaAppearance){id, {edit.white != NULL, edit.black != NULL}};
    if (!edit.white && !edit.black)
      continue;
    dama_edit_apply(&edit, record);
    g_autoptr(DamaPreparedGame) row = dama_prepared_game_new(record);
    dama_store_save(self, &id, row, NULL);
  }
  return dama_store_commit(self, error);
}
