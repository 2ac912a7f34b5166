#include "ui/share/job.h"

#include "base/i18n.h"
#include "base/threads.h"
#include "ui/common/toast.h"
#include "ui/compat/compat.h"
#include "ui/games/game-commands.h"

#include <stdatomic.h>

enum { TICK_MS = 400, STEPS = 1000 };

struct DamaShareJob {
  GtkWidget *window; /* NULL once it is closed */
  DamaShareTask task;
  char *path;
  DamaWorker *worker;
  atomic_bool cancelled;
  atomic_int progress;
  GError *error;

  guint timer;
  AdwToast *toast;
  GtkProgressBar *bar;
};

static void cancel(DamaShareJob *self) {
  atomic_store(&self->cancelled, true);
}

static gboolean on_tick(void *data) {
  DamaShareJob *self = data;
  if (!self->toast) {
    const char *text = self->task.doing ? self->task.doing : _("Saving…");
    self->bar = dama_progress_title_new(text);
    self->toast =
        g_object_ref(dama_toast_with_widget(self->window, GTK_WIDGET(self->bar), _("_Cancel"), 0));
    g_signal_connect_swapped(self->toast, "button-clicked", G_CALLBACK(cancel), self);
    dama_announce(self->window, text);
  }
  gtk_progress_bar_set_fraction(self->bar, (double)atomic_load(&self->progress) / STEPS);
  return G_SOURCE_CONTINUE;
}

static void leave_window(DamaShareJob *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  if (self->toast)
    g_signal_handlers_disconnect_by_data(self->toast, self);
  if (self->window)
    g_signal_handlers_disconnect_by_data(g_steal_pointer(&self->window), self);
}

/* It waits, so that no half-written file outlives the program. */
static void on_window_closed(DamaShareJob *self) {
  leave_window(self);
  cancel(self);
  dama_worker_drain(self->worker);
}

static void job_free(void *data) {
  DamaShareJob *self = data;
  dama_worker_free(self->worker);
  g_clear_object(&self->toast);
  g_clear_error(&self->error);
  g_free(self->path);
  g_free(self);
}

static void finish(void *data) {
  DamaShareJob *self = data;
  GtkWidget *window = self->window;
  leave_window(self);
  if (window && self->toast)
    adw_toast_dismiss(self->toast);
  if (window && !g_error_matches(self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED) &&
      !dama_report_failure(window, self->task.failure, self->error)) {
    if (self->task.done)
      self->task.done(window, self->task.subject);
    else
      dama_toast(window, self->task.success);
  }
  self->task.free_subject(self->task.subject);
  /* A worker cannot be freed from its own reply. */
  g_idle_add_once(job_free, self);
}

static bool go_on(double fraction, void *data) {
  DamaShareJob *self = data;
  atomic_store(&self->progress, (int)(fraction * STEPS));
  return !atomic_load(&self->cancelled);
}

static void work(void *data) {
  DamaShareJob *self = data;
  self->task.work(self->task.subject, self->path, &(DamaWatch){go_on, self}, &self->error);
}

void dama_share_job_proceed(DamaShareJob *self, GError *error) {
  self->error = error;
  if (error || !self->window)
    finish(self);
  else
    dama_worker_push(self->worker, DAMA_JOB_URGENT, work, finish, self);
}

void dama_share_run(GtkWidget *window, const DamaShareTask *task, const char *path) {
  DamaShareJob *self = g_new0(DamaShareJob, 1);
  self->window = window;
  self->task = *task;
  self->path = g_strdup(path);
  self->worker = dama_worker_new();
  self->timer = g_timeout_add(TICK_MS, on_tick, self);
  g_signal_connect_swapped(window, "unrealize", G_CALLBACK(on_window_closed), self);
  if (task->prepare)
    task->prepare(self, task->subject);
  else
    dama_share_job_proceed(self, NULL);
}

static void on_chosen(GtkWidget *window, GListModel *files, void *data) {
  DamaShareTask *task = data;
  g_autofree char *path = dama_chosen_path(window, files);
  if (!path)
    return;
  dama_share_run(window, task, path);
  task->subject = NULL;
}

static void free_task(void *data) {
  DamaShareTask *task = data;
  if (task->subject)
    task->free_subject(task->subject);
  g_free(task);
}

void dama_share_save(GtkWidget *window, const DamaShareTask *task, const char *title,
                     const char *name, const char *suffix) {
  g_autofree char *stem = g_strdelimit(g_strdup(name), "/\\:*?\"<>|.", '_');
  g_autofree char *file = g_strconcat(stem, ".", suffix, NULL);
  g_autofree char *kind = g_ascii_strup(suffix, -1);
  const DamaFileOptions options = {title, kind, {suffix}, file};
  dama_choose_file_to_save(window, &options, on_chosen, g_memdup2(task, sizeof *task), free_task);
}
