/* What the files of this folder share. */
#pragma once

#include "base/threads.h"
#include "session/library/library.h"
#include "store/games.h"

/* Each lane is a thread, so that nothing short waits for something long. */
typedef enum {
  DAMA_LANE_WRITER,
  DAMA_LANE_READER,
  DAMA_LANE_FILES,   /* reading imports; writing exports and the user's backups */
  DAMA_LANE_BACKUPS, /* the automatic ones */
  DAMA_LANES,
} DamaLane;

struct _DamaGameRef {
  GObject parent;
  _Atomic int64_t id;
  _Atomic uint32_t epoch; /* the library's, when the id was given */
};

struct _DamaLibrary {
  GObject parent;
  char *path;
  char *rescue_path; /* NULL unless it is the user's own library */
  DamaWorker *workers[DAMA_LANES];

  /* Any thread's */
  _Atomic uint32_t epoch; /* grows when the file is set aside or restored, which voids all ids */
  _Atomic uint32_t pushed;
  _Atomic uint32_t writes_queued;
  atomic_bool closing;

  /* The main thread's */
  char *warning;
  DamaGameRef *current;
  GHashTable *held; /* DamaGameRef → its DamaRecord as last saved, or NULL */
  uint32_t imports;
  int64_t opened_us;
  guint retry_source;
  guint upkeep_source;
  bool upkeep_running;
  GFileMonitor *monitor;

  /* The writer's */
  struct {
    DamaStore *store;
    GQueue backlog; /* of the kept tasks that are still to be written, in order */
    GError *trouble;
  } writer;

  /* The reader's */
  struct {
    DamaStore *store;
    uint32_t epoch;
  } reader;
};

typedef struct {
  DamaStoreFunc run;
  void (*reply)(GObject *owner, void *data, const GError *error);
  GDestroyNotify free_data;
} DamaStoreCall;

typedef struct {
  GTask *task; /* taken; its result is `data` */
  DamaLane lane;
  DamaJobPriority priority;
  DamaStoreCall call;
  GObject *owner;
  void *data;
  bool changes; /* "changed" follows its success */
  bool kept;    /* for the writer: tried again until it succeeds */
  /* Of a save, both lent by `data`. A later save of the same game makes the task needless. */
  DamaGameRef *saves;
  const DamaRecord *record;
  /* For the writer: while it cannot write, the task still runs, on a store for reading. */
  bool only_reads;
} DamaTaskSpec;

/* tasks.c */
void dama_library_submit(DamaLibrary *self, const DamaTaskSpec *spec);
void dama_library_push(DamaLibrary *self, DamaLane lane, DamaJobPriority priority, DamaJobFunc run,
                       DamaJobFunc done, void *data);
/* Opens the store if need be, and writes what is kept. */
void dama_library_catch_up(DamaLibrary *self);
/* On the writer: the game as its kept save has it, or NULL. */
const DamaRecord *dama_library_kept_save(DamaLibrary *self, DamaGameRef *ref);
/* Once the workers are gone. */
void dama_library_close_stores(DamaLibrary *self);

/* library.c */
void dama_library_announce_change(DamaLibrary *self);
void dama_library_report_trouble(DamaLibrary *self, const GError *trouble);
void dama_library_report_damage(DamaLibrary *self, const char *aside, const char *backup);

/* commands.c */
void dama_library_save_held_again(DamaLibrary *self);

/* rescue.c */
char *dama_rescue_path(void);
void dama_rescue_write(const char *path, const DamaRecord *record);
void dama_rescue_recover(DamaLibrary *self);

/* upkeep.c: soon, purges deleted games, indexes positions and makes a backup. */
void dama_library_schedule_upkeep(DamaLibrary *self);
