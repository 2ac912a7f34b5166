#include "net/private-file.h"

#include "base/replacement.h"
#include "base/threads.h"

#include <string.h>

struct DamaPrivateFile {
  char *path;
  const DamaPrivateFileFuncs *funcs; /* NULL once nobody listens */
  void *data;
  DamaWorker *worker;
  char *written; /* the text that was last asked for, unless that failed */
  bool failing;
};

typedef struct {
  DamaPrivateFile *file;
  char *text;
  void (*then)(void *data);
  GError *error;
} Job;

static void job_free(Job *job) {
  g_free(job->text);
  g_clear_error(&job->error);
  g_free(job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)

static void push(DamaJobFunc run, DamaJobFunc done, Job job) {
  dama_worker_push(job.file->worker, DAMA_JOB_URGENT, run, done, g_memdup2(&job, sizeof job));
}

static void read_file(void *data) {
  Job *job = data;
  g_file_get_contents(job->file->path, &job->text, NULL, NULL);
}

static void on_read(void *data) {
  g_autoptr(Job) job = data;
  g_autoptr(GKeyFile) keys = g_key_file_new();
  if (job->text)
    g_key_file_load_from_data(keys, job->text, strlen(job->text), G_KEY_FILE_NONE, NULL);
  if (job->file->funcs)
    job->file->funcs->read(keys, job->file->data);
}

static void write_file(void *data) {
  Job *job = data;
  if (!job->text)
    return;
  g_autofree char *folder = g_path_get_dirname(job->file->path);
  if (g_mkdir_with_parents(folder, 0700) != 0)
    dama_fail_from_errno(&job->error);
  else
    g_file_set_contents_full(job->file->path, job->text, -1,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600,
                             &job->error);
}

static void on_written(void *data) {
  g_autoptr(Job) job = data;
  DamaPrivateFile *self = job->file;
  const bool news = job->error && !self->failing;
  if (job->text)
    self->failing = job->error != NULL;
  if (job->error)
    g_clear_pointer(&self->written, g_free);
  if (news && self->funcs)
    self->funcs->failed(job->error, self->data);
  if (job->then && self->funcs)
    job->then(self->data);
}

void dama_private_file_write(DamaPrivateFile *self, GKeyFile *keys, void (*then)(void *data)) {
  g_autofree char *before = self->written;
  self->written = g_key_file_to_data(keys, NULL, NULL);
  char *text = g_strcmp0(before, self->written) != 0 ? g_strdup(self->written) : NULL;
  if (text || then)
    push(write_file, on_written, (Job){.file = self, .text = text, .then = then});
}

void dama_private_file_flush(DamaPrivateFile *self) {
  dama_worker_drain(self->worker);
}

DamaPrivateFile *dama_private_file_new(const char *path, const DamaPrivateFileFuncs *funcs,
                                       void *data) {
  DamaPrivateFile *self = g_new(DamaPrivateFile, 1);
  *self = (DamaPrivateFile){
      .path = g_strdup(path), .funcs = funcs, .data = data, .worker = dama_worker_new()};
  push(read_file, on_read, (Job){.file = self});
  return self;
}

void dama_private_file_free(DamaPrivateFile *self) {
  self->funcs = NULL;
  dama_worker_free(self->worker);
  g_free(self->written);
  g_free(self->path);
  g_free(self);
}
