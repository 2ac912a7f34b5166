/* The library's threads, and the calls that run on them. Each lane is a thread, so that nothing
 * short waits for something long. */
#pragma once

#include "base/threads.h"
#include "session/library/writer.h"

#include <gio/gio.h>

typedef enum {
  DAMA_LANE_WRITER,
  DAMA_LANE_READER,
  DAMA_LANE_FILES,   /* reading imports; writing exports and the user's backups */
  DAMA_LANE_BACKUPS, /* the automatic ones */
  DAMA_LANES,
} DamaLane;

typedef struct DamaLanes DamaLanes;

/* A call has one of the first four functions. */
typedef struct {
  /* On the writer's lane. What `keep` puts in line is written next. */
  void (*keep)(DamaWriter *writer, void *state);
  bool (*write)(DamaWriter *writer, void *state, GError **error);
  /* On `lane`. A read sees all that was asked of the writer before it. */
  DamaStoreFunc read;
  DamaJobFunc work;
  DamaLane lane;
  DamaJobPriority priority;

  /* Afterwards on the main thread, if not NULL; `error` is NULL on success. */
  void (*reply)(void *state, const GError *error);
  /* Taken, if not NULL. Its result is the error, or else `state`. */
  GTask *task;
  void *state;
  GDestroyNotify free_state;
} DamaCall;

/* `hear` gets the writer's news on the main thread. */
DamaLanes *dama_lanes_new(const char *path, const char *rescue_folder, DamaNewsFunc hear,
                          void *data);
void dama_lanes_free(DamaLanes *self);

/* Only for the functions that any thread may call. */
const DamaWriter *dama_lanes_get_writer(const DamaLanes *self);

void dama_lanes_submit(DamaLanes *self, DamaCall call);
/* Has the writer try again, unless it is about to. */
void dama_lanes_catch_up(DamaLanes *self);

/* Blocks until every call is done and replied to, but for an automatic backup. */
void dama_lanes_flush(DamaLanes *self);
/* Cuts such a backup short, flushes, and closes the library's files. Later calls fail. */
void dama_lanes_close(DamaLanes *self);
bool dama_lanes_are_closing(const DamaLanes *self);
