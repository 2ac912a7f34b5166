/* Work on a thread of its own. If it lasts, a toast shows its progress and can cancel it. Closing
 * the window cancels it too. */
#pragma once

#include "render/output.h"

#include <gtk/gtk.h>

typedef struct DamaShareJob DamaShareJob;

typedef struct {
  /* On the job's thread, which has `subject` to itself meanwhile. */
  bool (*work)(void *subject, const char *path, const DamaWatch *watch, GError **error);
  /* After a success. Without it, a toast says `success`. */
  void (*done)(GtkWidget *window, void *subject);
  /* Comes first, if there is one, and ends by calling dama_share_job_proceed(). */
  void (*prepare)(DamaShareJob *job, void *subject);
  void *subject;
  GDestroyNotify free_subject;
  const char *success, *failure; /* translated */
  const char *doing;             /* likewise; without it, "Saving…" */
} DamaShareTask;

/* Both take the task's subject. `path` may be NULL. */
void dama_share_run(GtkWidget *window, const DamaShareTask *task, const char *path);
/* Asks for the file first. Signs that a file's name cannot have are replaced in `name`. */
void dama_share_save(GtkWidget *window, const DamaShareTask *task, const char *title,
                     const char *name, const char *suffix);

/* Takes `error`, which ends the job unless it is NULL. */
void dama_share_job_proceed(DamaShareJob *self, GError *error);
