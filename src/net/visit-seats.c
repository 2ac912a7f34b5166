#include "net/visit-seats.h"

#include "base/threads.h"
#include "net/message.h"
#include "net/visit-link.h"

/* The file has a group for each seat, named by its token, the latest last. */
enum { MAX_SEATS = 100 };

struct DamaSeats {
  char *path;
  DamaWorker *worker;
  GPtrArray *all; /* NULL until loaded */
  char *written;
  bool failing;
  DamaSeatsFunc loaded;
  void (*failed)(void *data, const char *cause);
  void *data; /* NULL once nobody listens */
};

typedef struct {
  DamaSeats *seats;
  char *text;
  GError *error;
  DamaSeatsFunc then;
} Job;

static void job_free(Job *job) {
  g_free(job->text);
  g_clear_error(&job->error);
  g_free(job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

static void seat_free(void *data) {
  DamaSeat *seat = data;
  g_free(seat->link);
  g_free(seat->game);
  g_free(seat->game_id);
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
  g_key_file_set_int64(file, group, "row", seat->row);
  g_key_file_set_boolean(file, group, "settled", seat->accord.settled);
  for (DamaOffer offer = DAMA_OFFER_DRAW; offer <= DAMA_OFFER_REMATCH; offer++)
    for (DamaSide by = DAMA_WHITE; by <= DAMA_BLACK; by++) {
      g_autofree char *name = dup_consent_key(offer, by);
      if (seat->accord.consents[offer][by].given)
        g_key_file_set_uint64(file, group, name, seat->accord.consents[offer][by].ply);
    }
}

static char *dup_text(const DamaSeats *self) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  for (guint i = self->all->len - MIN(self->all->len, MAX_SEATS); i < self->all->len; i++)
    write_seat(file, self->all->pdata[i]);
  return g_key_file_to_data(file, NULL, NULL);
}

static void run_load(void *data) {
  Job *job = data;
  g_file_get_contents(job->seats->path, &job->text, NULL, NULL);
}

/* Whatever cannot be read is a seat that has to be asked for again. */
static void on_loaded(void *data) {
  g_autoptr(Job) job = data;
  DamaSeats *self = job->seats;
  g_autoptr(GKeyFile) file = g_key_file_new();
  if (job->text)
    g_key_file_load_from_data(file, job->text, strlen(job->text), G_KEY_FILE_NONE, NULL);
  self->all = g_ptr_array_new_with_free_func(seat_free);
  g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
  for (char **group = groups; *group; group++) {
    DamaSeat *seat = read_seat(file, *group);
    if (seat)
      g_ptr_array_add(self->all, seat);
  }
  self->written = dup_text(self);
  if (self->data)
    self->loaded(self->data);
}

static void run_save(void *data) {
  Job *job = data;
  if (!job->text)
    return;
  g_autofree char *folder = g_path_get_dirname(job->seats->path);
  g_mkdir_with_parents(folder, 0700);
  g_file_set_contents_full(job->seats->path, job->text, -1,
                           G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
                           &job->error);
}

static void on_saved(void *data) {
  g_autoptr(Job) job = data;
  DamaSeats *self = job->seats;
  if (job->error && !self->failing && self->data)
    self->failed(self->data, job->error->message);
  if (job->text)
    self->failing = job->error != NULL;
  if (job->then && self->data)
    job->then(self->data);
}

void dama_seats_save(DamaSeats *self, DamaSeatsFunc then) {
  g_autofree char *text = dup_text(self);
  const bool changed = self->failing || !g_str_equal(text, self->written);
  if (!changed && !then)
    return;
  const Job job = {self, changed ? g_strdup(text) : NULL, .then = then};
  g_free(self->written);
  self->written = g_steal_pointer(&text);
  dama_worker_push(self->worker, DAMA_JOB_URGENT, run_save, on_saved, g_memdup2(&job, sizeof job));
}

DamaSeats *dama_seats_new(const char *path, DamaSeatsFunc loaded,
                          void (*failed)(void *data, const char *cause), void *data) {
  DamaSeats *self = g_new(DamaSeats, 1);
  *self = (DamaSeats){g_strdup(path), dama_worker_new(), .loaded = loaded, .failed = failed,
                      .data = data};
  dama_worker_push(self->worker, DAMA_JOB_URGENT, run_load, on_loaded,
                   g_memdup2(&(Job){self}, sizeof(Job)));
  return self;
}

void dama_seats_free(DamaSeats *self) {
  self->data = NULL;
  dama_worker_free(self->worker);
  g_ptr_array_unref(self->all);
  g_free(self->written);
  g_free(self->path);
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
