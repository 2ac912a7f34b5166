#include "net/visit-seats.h"

#include "net/message.h"
#include "net/private-file.h"
#include "net/visit-link.h"

/* The file has a group for each seat, named by its token, the latest last. */
enum { MAX_SEATS = 100 };

struct DamaSeats {
  DamaPrivateFile *file;
  GPtrArray *all; /* NULL until loaded */
  const DamaSeatsFuncs *funcs;
  void *data;
};

static void seat_free(void *data) {
  DamaSeat *seat = data;
  g_free(seat->link);
  g_free(seat->game);
  g_free(seat->game_id);
  g_clear_object(&seat->ref);
  g_free(seat);
}

static char *dup_consent_key(DamaOffer offer, DamaSide by) {
  return g_strconcat(dama_side_word(by), "-", dama_offer_word(offer), NULL);
}

static DamaSeat *read_seat(GKeyFile *file, const char *group) {
  g_autofree char *link = g_key_file_get_string(file, group, "link", NULL);
  g_autofree char *key = g_key_file_get_string(file, group, "key", NULL);
  DamaSeat seat = {.link = link ? dama_link_find(link, NULL) : NULL};
  if (!seat.link || !dama_secret_parse(&seat.key, key)) {
    g_free(seat.link);
    return NULL;
  }
  seat.open = g_key_file_get_boolean(file, group, "open", NULL);
  seat.game = g_key_file_get_string(file, group, "game", NULL);
  seat.game_id = g_key_file_get_string(file, group, "id", NULL);
  seat.row = g_key_file_get_int64(file, group, "row", NULL);
  seat.accord.settled = g_key_file_get_boolean(file, group, "settled", NULL);
  seat.accord.result = (DamaResult)CLAMP(g_key_file_get_integer(file, group, "result", NULL),
                                         DAMA_RESULT_NONE, DAMA_RESULT_DRAW);
  seat.accord.ending = (DamaEnding)g_key_file_get_integer(file, group, "ending", NULL);
  for (DamaOffer offer = DAMA_OFFER_DRAW; offer <= DAMA_OFFER_REMATCH; offer++)
    for (DamaSide by = DAMA_WHITE; by <= DAMA_BLACK; by++) {
      g_autofree char *name = dup_consent_key(offer, by);
      seat.accord.consents[offer][by] =
          (DamaConsent){.given = g_key_file_has_key(file, group, name, NULL),
                        .ply = (uint32_t)g_key_file_get_uint64(file, group, name, NULL)};
    }
  return g_memdup2(&seat, sizeof seat);
}

static void write_seat(GKeyFile *file, const DamaSeat *seat) {
  const char *group = dama_link_token(seat->link);
  g_key_file_set_string(file, group, "link", seat->link);
  g_key_file_set_string(file, group, "key", seat->key.text);
  g_key_file_set_boolean(file, group, "open", seat->open);
  if (!seat->game || !seat->game_id)
    return;
  g_key_file_set_string(file, group, "game", seat->game);
  g_key_file_set_string(file, group, "id", seat->game_id);
  g_key_file_set_int64(file, group, "row", seat->ref ? dama_game_ref_id(seat->ref) : seat->row);
  g_key_file_set_boolean(file, group, "settled", seat->accord.settled);
  g_key_file_set_integer(file, group, "result", (int)seat->accord.result);
  g_key_file_set_integer(file, group, "ending", (int)seat->accord.ending);
  for (DamaOffer offer = DAMA_OFFER_DRAW; offer <= DAMA_OFFER_REMATCH; offer++)
    for (DamaSide by = DAMA_WHITE; by <= DAMA_BLACK; by++) {
      g_autofree char *name = dup_consent_key(offer, by);
      if (seat->accord.consents[offer][by].given)
        g_key_file_set_uint64(file, group, name, seat->accord.consents[offer][by].ply);
    }
}

static void on_read(GKeyFile *file, void *data) {
  DamaSeats *self = data;
  self->all = g_ptr_array_new_with_free_func(seat_free);
  g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
  for (char **group = groups; *group; group++) {
    DamaSeat *seat = read_seat(file, *group);
    if (seat)
      g_ptr_array_add(self->all, seat);
  }
  self->funcs->loaded(self->data);
}

static void on_failed(const GError *error, void *data) {
  DamaSeats *self = data;
  self->funcs->failed(self->data, error->message);
}

static void on_secured(void *data) {
  DamaSeats *self = data;
  self->funcs->secured(self->data);
}

static void write_seats(DamaSeats *self, void (*then)(void *data)) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  for (guint i = self->all->len - MIN(self->all->len, MAX_SEATS); i < self->all->len; i++)
    write_seat(file, self->all->pdata[i]);
  dama_private_file_write(self->file, file, then);
}

void dama_seats_save(DamaSeats *self) {
  write_seats(self, NULL);
}

void dama_seats_secure(DamaSeats *self) {
  write_seats(self, on_secured);
}

DamaSeats *dama_seats_new(const char *path, const DamaSeatsFuncs *funcs, void *data) {
  static const DamaPrivateFileFuncs file_funcs = {on_read, on_failed};
  DamaSeats *self = g_new(DamaSeats, 1);
  *self = (DamaSeats){.funcs = funcs, .data = data};
  self->file = dama_private_file_new(path, &file_funcs, self);
  return self;
}

void dama_seats_free(DamaSeats *self) {
  dama_private_file_free(self->file);
  g_clear_pointer(&self->all, g_ptr_array_unref);
  g_free(self);
}

bool dama_seats_are_loaded(const DamaSeats *self) {
  return self->all != NULL;
}

DamaSeat *dama_seats_take(DamaSeats *self, const char *link) {
  DamaSeat *seat = NULL;
  for (guint i = 0; i < self->all->len && !seat; i++) {
    const DamaSeat *known = self->all->pdata[i];
    if (g_str_equal(dama_link_token(known->link), dama_link_token(link)))
      seat = g_ptr_array_steal_index(self->all, i);
  }
  if (!seat)
    seat = g_memdup2(&(DamaSeat){g_strdup(link), dama_secret_new()}, sizeof *seat);
  g_ptr_array_add(self->all, seat);
  return seat;
}

DamaSeat *dama_seats_with_game(DamaSeats *self, const char *game) {
  for (guint i = self->all->len; i-- > 0;)
    if (g_strcmp0(((DamaSeat *)self->all->pdata[i])->game, game) == 0)
      return self->all->pdata[i];
  return NULL;
}

DamaSeat *dama_seats_with_game_id(DamaSeats *self, const char *game_id) {
  for (guint i = self->all->len; game_id && i-- > 0;)
    if (g_strcmp0(((DamaSeat *)self->all->pdata[i])->game_id, game_id) == 0)
      return self->all->pdata[i];
  return NULL;
}

void dama_seat_set_game(DamaSeat *self, const char *game, const char *game_id) {
  g_autofree char *old_game = self->game;
  g_autofree char *old_id = self->game_id;
  self->game = g_strdup(game);
  self->game_id = g_strdup(game_id);
}
