/* Runs calls on the lanes, and sees the writer through a full disk and a damaged file. */
#include "session/library/library-private.h"

#include "store/backup.h"

typedef struct {
  DamaLibrary *library;
  DamaTaskSpec spec;
  GError *error;
} Task;

/* What a worker tells the main thread, or the writer. */
typedef struct {
  DamaLibrary *library;
  uint32_t epoch;
  GError *trouble;
  char *aside;
  char *backup;
} News;

void dama_library_push(DamaLibrary *self, DamaLane lane, DamaJobPriority priority, DamaJobFunc run,
                       DamaJobFunc done, void *data) {
  dama_worker_push(self->workers[lane], priority, run, done, data);
  self->pushed++;
}

static bool is_damage(const GError *error) {
  return g_error_matches(error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_DAMAGED);
}

static bool is_cancelled(Task *task) {
  return task->spec.task && g_cancellable_set_error_if_cancelled(
                                g_task_get_cancellable(task->spec.task), &task->error);
}

static void free_task(void *data) {
  Task *task = data;
  if (task->spec.call.free_data)
    task->spec.call.free_data(task->spec.data);
  g_clear_error(&task->error);
  g_clear_object(&task->spec.owner);
  g_free(task);
}

static void finish_task(void *data) {
  Task *task = data;
  if (task->spec.call.reply)
    task->spec.call.reply(task->spec.owner, task->spec.data, task->error);
  if (task->spec.changes && !task->error)
    dama_library_announce_change(task->library);
  g_autoptr(GTask) face = task->spec.task;
  if (face && task->error)
    g_task_return_error(face, g_steal_pointer(&task->error));
  else if (face)
    g_task_return_pointer(face, task->spec.data, g_steal_pointer(&task->spec.call.free_data));
  free_task(task);
}

static void deliver_news(void *data) {
  g_autofree News *news = data;
  if (news->aside)
    dama_library_report_damage(news->library, news->aside, news->backup);
  else
    dama_library_report_trouble(news->library, news->trouble);
  g_clear_error(&news->trouble);
  g_free(news->aside);
  g_free(news->backup);
}

/* The writer's side. */

static void post_news(DamaLibrary *self, News news) {
  news.library = self;
  dama_worker_post(self->workers[DAMA_LANE_WRITER], deliver_news, g_memdup2(&news, sizeof news));
}

/* Takes `trouble`, which is NULL when all is well. */
static void set_trouble(DamaLibrary *self, GError *trouble) {
  g_autoptr(GError) old = self->writer.trouble;
  self->writer.trouble = trouble;
  if (g_strcmp0(old ? old->message : NULL, trouble ? trouble->message : NULL) != 0)
    post_news(self, (News){.trouble = trouble ? g_error_copy(trouble) : NULL});
}

static bool set_aside(DamaLibrary *self) {
  g_clear_pointer(&self->writer.store, dama_store_free);
  News news = {0};
  news.aside = dama_set_aside(self->path, &news.backup, NULL);
  if (!news.aside)
    return false;
  self->epoch++;
  post_news(self, news);
  return true;
}

static bool write_backlog(DamaLibrary *self, GError **error) {
  if (!self->writer.store)
    self->writer.store = dama_store_open(self->path, DAMA_STORE_WRITE, error);
  if (!self->writer.store)
    return false;
  for (Task *task = NULL; (task = g_queue_peek_head(&self->writer.backlog));) {
    if (!task->spec.call.run(self->writer.store, task->spec.data, &task->error)) {
      if (is_damage(task->error) ||
          g_error_matches(task->error, DAMA_STORE_ERROR, DAMA_STORE_ERROR_UNAVAILABLE)) {
        g_propagate_error(error, g_steal_pointer(&task->error));
        return false;
      }
      /* Trying again would not help, and would hold up all that follows. */
      g_warning("cannot write to the library: %s", task->error->message);
    }
    g_queue_pop_head(&self->writer.backlog);
    dama_worker_post(self->workers[DAMA_LANE_WRITER], finish_task, task);
  }
  return true;
}

static bool catch_up(DamaLibrary *self) {
  GError *trouble = NULL;
  if (!write_backlog(self, &trouble) && is_damage(trouble) && set_aside(self)) {
    g_clear_error(&trouble);
    write_backlog(self, &trouble);
  }
  /* A fresh connection notices new permissions. */
  if (trouble)
    g_clear_pointer(&self->writer.store, dama_store_free);
  set_trouble(self, trouble);
  return !trouble;
}

static void run_catch_up(void *data) {
  DamaLibrary *self = data;
  catch_up(self);
  self->writes_queued--;
}

void dama_library_catch_up(DamaLibrary *self) {
  self->writes_queued++;
  dama_library_push(self, DAMA_LANE_WRITER, DAMA_JOB_URGENT, run_catch_up, NULL, self);
}

static Task *find_kept_save(DamaLibrary *self, DamaGameRef *ref) {
  for (const GList *link = self->writer.backlog.head; ref && link; link = link->next) {
    Task *task = link->data;
    if (dama_game_ref_equal(task->spec.saves, ref))
      return task;
  }
  return NULL;
}

const DamaRecord *dama_library_kept_save(DamaLibrary *self, DamaGameRef *ref) {
  const Task *task = find_kept_save(self, ref);
  return task ? task->spec.record : NULL;
}

/* A newer save takes the older one's place in the line, since what follows it may need the game to
 * exist. */
static void keep(DamaLibrary *self, Task *task) {
  Task *older = find_kept_save(self, task->spec.saves);
  if (older) {
    g_queue_find(&self->writer.backlog, older)->data = task;
    dama_worker_post(self->workers[DAMA_LANE_WRITER], free_task, older);
  } else {
    g_queue_push_tail(&self->writer.backlog, task);
  }
}

static void run_with_own_store(Task *task) {
  g_autoptr(DamaStore) store = dama_store_open(task->library->path, DAMA_STORE_READ, &task->error);
  if (!store)
    return;
  if (task->spec.lane == DAMA_LANE_BACKUPS)
    dama_store_set_cancel_flag(store, &task->library->closing);
  task->spec.call.run(store, task->spec.data, &task->error);
}

static void run_once(DamaLibrary *self, Task *task) {
  if (is_cancelled(task)) {
    /* nothing to do */
  } else if (catch_up(self)) {
    task->spec.call.run(self->writer.store, task->spec.data, &task->error);
    if (is_damage(task->error) && set_aside(self))
      catch_up(self);
  } else if (task->spec.only_reads) {
    run_with_own_store(task);
  } else {
    task->error = g_error_copy(self->writer.trouble);
  }
  dama_worker_post(self->workers[DAMA_LANE_WRITER], finish_task, task);
}

static void run_write(void *data) {
  Task *task = data;
  DamaLibrary *self = task->library;
  const bool counted = task->spec.priority == DAMA_JOB_URGENT;
  if (task->spec.kept) {
    keep(self, task);
    /* In trouble, each try can take long; with more writes waiting, the last tries for all. */
    if (!self->writer.trouble || self->writes_queued == 1)
      catch_up(self);
  } else {
    run_once(self, task);
  }
  self->writes_queued -= counted;
}

static void run_damage_report(void *data) {
  const News *news = data;
  DamaLibrary *self = news->library;
  if (news->epoch == self->epoch && self->writer.store && set_aside(self))
    catch_up(self);
}

/* The other lanes. */

static void run_on_reader(DamaLibrary *self, Task *task, uint32_t epoch) {
  if (self->reader.store &&
      (self->reader.epoch != epoch || !dama_store_is_live(self->reader.store)))
    g_clear_pointer(&self->reader.store, dama_store_free);
  self->reader.epoch = epoch;
  if (!self->reader.store)
    self->reader.store = dama_store_open(self->path, DAMA_STORE_READ, &task->error);
  if (self->reader.store)
    task->spec.call.run(self->reader.store, task->spec.data, &task->error);
}

static void run_read(void *data) {
  Task *task = data;
  DamaLibrary *self = task->library;
  const News news = {.library = self, .epoch = self->epoch};
  if (is_cancelled(task))
    return;
  if (task->spec.lane == DAMA_LANE_READER)
    run_on_reader(self, task, news.epoch);
  else
    run_with_own_store(task);
  if (is_damage(task->error))
    dama_library_push(self, DAMA_LANE_WRITER, DAMA_JOB_URGENT, run_damage_report, g_free,
                      g_memdup2(&news, sizeof news));
}

static void push_read(void *data) {
  Task *task = data;
  dama_library_push(task->library, task->spec.lane, task->spec.priority, run_read, finish_task,
                    task);
}

void dama_library_submit(DamaLibrary *self, const DamaTaskSpec *spec) {
  Task *task = g_new0(Task, 1);
  task->library = self;
  task->spec = *spec;
  if (spec->owner)
    g_object_ref(spec->owner);

  if (spec->lane == DAMA_LANE_WRITER) {
    self->writes_queued += spec->priority == DAMA_JOB_URGENT;
    dama_library_push(self, DAMA_LANE_WRITER, spec->priority, run_write, NULL, task);
  } else if (self->writes_queued > 0) {
    /* It goes by way of the writer, so as to see what was asked for before it. */
    dama_library_push(self, DAMA_LANE_WRITER, DAMA_JOB_URGENT, push_read, NULL, task);
  } else {
    push_read(task);
  }
}

void dama_library_read_async(DamaLibrary *self, DamaStoreFunc read, void *state,
                             GDestroyNotify free_state, GCancellable *cancellable,
                             GAsyncReadyCallback callback, void *data) {
  dama_library_submit(self, &(DamaTaskSpec){.task = g_task_new(self, cancellable, callback, data),
                                            .lane = DAMA_LANE_READER,
                                            .call = {read, NULL, free_state},
                                            .data = state});
}

void *dama_library_read_finish(DamaLibrary *self, GAsyncResult *result, GError **error) {
  return g_task_propagate_pointer(G_TASK(result), error);
}

void dama_library_write(DamaLibrary *self, DamaStoreFunc write, void *state,
                        GDestroyNotify free_state) {
  dama_library_submit(
      self, &(DamaTaskSpec){
                .call = {write, NULL, free_state}, .data = state, .changes = true, .kept = true});
}

void dama_library_close_stores(DamaLibrary *self) {
  for (const GList *link = self->writer.backlog.head; link; link = link->next) {
    const Task *task = link->data;
    if (self->rescue_path && task->spec.record)
      dama_rescue_write(self->rescue_path, task->spec.record);
  }
  g_queue_clear_full(&self->writer.backlog, free_task);
  g_clear_error(&self->writer.trouble);
  g_clear_pointer(&self->reader.store, dama_store_free);
  g_clear_pointer(&self->writer.store, dama_store_free);
}
