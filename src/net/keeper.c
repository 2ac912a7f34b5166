#include "net/keeper.h"

#include "base/replacement.h"
#include "base/threads.h"
#include "record/pdn.h"

static const char group[] = "Table";
static const char *const token_keys[] = {
    [DAMA_ROLE_GUEST] = "guest-link", [DAMA_ROLE_WATCHER] = "watcher-link"};

struct DamaKeeper {
  char *path;
  const DamaKeeperFuncs *funcs; /* NULL once nobody listens */
  void *data;
  DamaWorker *worker;
  char *written; /* the text that was last asked for */
};

typedef struct {
  DamaKeeper *keeper;
  char *text;
  GError *error;
} Job;

static void job_free(Job *job) {
  g_free(job->text);
  g_clear_error(&job->error);
  g_free(job);
}

static void push(DamaKeeper *self, DamaJobFunc run, DamaJobFunc done, const char *text) {
  const Job job = {.keeper = self, .text = g_strdup(text)};
  dama_worker_push(self->worker, DAMA_JOB_URGENT, run, done, g_memdup2(&job, sizeof job));
}

static void read_file(void *data) {
  Job *job = data;
  g_file_get_contents(job->keeper->path, &job->text, NULL, NULL);
}

static bool read_secret(GKeyFile *file, const char *key, DamaSecret *secret) {
  g_autofree char *text = g_key_file_get_string(file, group, key, NULL);
  return dama_secret_parse(secret, text);
}

/* A damaged file counts as a closed table: the game is in the library, and can be offered anew. */
static void tell_kept(DamaKeeper *self, const char *text) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_NONE, NULL);
  g_autofree char *pdn = g_key_file_get_string(file, group, "resting", NULL);
  g_autoptr(DamaRecord) resting = pdn ? dama_pdn_parse(pdn, NULL) : NULL;
  const uint16_t port = (uint16_t)g_key_file_get_uint64(file, group, "port", NULL);
  DamaKept kept = {
      .port = port,
      .epoch = (uint32_t)g_key_file_get_uint64(file, group, "epoch", NULL),
      .resting = resting,
      .resting_id = g_key_file_get_int64(file, group, "resting-id", NULL),
  };
  bool whole =
      port != 0 && !pdn == !resting &&
      (read_secret(file, "seat", &kept.seat) || !g_key_file_has_key(file, group, "seat", NULL));
  for (size_t role = 0; role < DAMA_ROLES; role++)
    whole &= read_secret(file, token_keys[role], &kept.tokens[role]);
  self->funcs->read(whole ? &kept : &(DamaKept){.port = port}, self->data);
}

static void on_read(void *data) {
  Job *job = data;
  if (job->keeper->funcs)
    tell_kept(job->keeper, job->text ? job->text : "");
  job_free(job);
}

static void write_file(void *data) {
  Job *job = data;
  g_autofree char *folder = g_path_get_dirname(job->keeper->path);
  if (g_mkdir_with_parents(folder, 0700) != 0)
    dama_fail_from_errno(&job->error);
  else
    g_file_set_contents_full(job->keeper->path, job->text, -1,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
                             &job->error);
}

static void on_written(void *data) {
  Job *job = data;
  if (job->error && job->keeper->funcs)
    job->keeper->funcs->failed(job->error, job->keeper->data);
  job_free(job);
}

static void describe_table(GKeyFile *file, const DamaKept *kept) {
  for (size_t role = 0; role < DAMA_ROLES; role++)
    g_key_file_set_string(file, group, token_keys[role], kept->tokens[role].text);
  if (*kept->seat.text)
    g_key_file_set_string(file, group, "seat", kept->seat.text);
  g_key_file_set_uint64(file, group, "epoch", kept->epoch);
  if (!kept->resting)
    return;
  g_autofree char *pdn = dama_pdn_format(kept->resting);
  g_key_file_set_string(file, group, "resting", pdn);
  g_key_file_set_int64(file, group, "resting-id", kept->resting_id);
}

void dama_keeper_write(DamaKeeper *self, const DamaKept *kept) {
  g_autoptr(GKeyFile) file = g_key_file_new();
  g_key_file_set_uint64(file, group, "port", kept->port);
  if (*kept->tokens[DAMA_ROLE_GUEST].text)
    describe_table(file, kept);
  g_autofree char *before = self->written;
  self->written = g_key_file_to_data(file, NULL, NULL);
  if (g_strcmp0(before, self->written) != 0)
    push(self, write_file, on_written, self->written);
}

void dama_keeper_flush(DamaKeeper *self) {
  dama_worker_drain(self->worker);
}

DamaKeeper *dama_keeper_new(const char *path, const DamaKeeperFuncs *funcs, void *data) {
  DamaKeeper *self = g_new(DamaKeeper, 1);
  *self = (DamaKeeper){
      .path = g_strdup(path), .funcs = funcs, .data = data, .worker = dama_worker_new()};
  push(self, read_file, on_read, NULL);
  return self;
}

void dama_keeper_free(DamaKeeper *self) {
  self->funcs = NULL;
  dama_worker_free(self->worker);
  g_free(self->written);
  g_free(self->path);
  g_free(self);
}
