/* The one connection that writes, and all that it has yet to write. It sees the library through a
 * full disk, a damaged file and a file that is taken away. It belongs to one thread. */
#pragma once

#include "record/edit.h"
#include "store/store.h"

/* Where a game is stored. Any thread may read the first three fields. */
typedef struct {
  _Atomic uint32_t references;
  _Atomic int64_t id;     /* 0 until the first write */
  _Atomic uint32_t epoch; /* the writer's, when the id was given */
  int64_t digest;         /* of the version last read or written here, or 0 */
  bool may_exist;         /* although it has no id */
} DamaPlace;

DamaPlace *dama_place_new(int64_t id, uint32_t epoch);
DamaPlace *dama_place_ref(DamaPlace *self);
void dama_place_unref(DamaPlace *self);
/* Either may be NULL. */
bool dama_place_equal(const DamaPlace *a, const DamaPlace *b);

typedef enum {
  DAMA_NEWS_CHANGED,
  DAMA_NEWS_RENEWED, /* a new epoch has begun */
  DAMA_NEWS_TROUBLE, /* `error` is why nothing can be written, or NULL once it can again */
  DAMA_NEWS_UNREAD,  /* a read failed that may succeed later */
  DAMA_NEWS_NOTICE,  /* `error` is something that the player should hear once */
  DAMA_NEWS_DAMAGED, /* the file is now `aside`; `backup` may be NULL */
  DAMA_NEWS_LOST,    /* `backup` may be NULL */
} DamaNewsKind;

/* All is lent. */
typedef struct {
  DamaNewsKind kind;
  GError *error;
  char *aside;
  char *backup;
} DamaNews;

typedef void (*DamaNewsFunc)(const DamaNews *news, void *data);

typedef struct DamaWriter DamaWriter;

/* It opens nothing yet. Without a `rescue_folder` there are no rescue files. */
DamaWriter *dama_writer_new(const char *path, const char *rescue_folder, DamaNewsFunc tell_news,
                            void *data);
/* It tells no news, so any thread that has the writer to itself may close it. */
void dama_writer_close(DamaWriter *self);
void dama_writer_free(DamaWriter *self);

/* For any thread. It grows whenever the library is restored or begun anew, which voids all ids. */
uint32_t dama_writer_epoch(const DamaWriter *self);
/* For any thread: the game's id, or 0 if it has none in this epoch. */
int64_t dama_writer_id(const DamaWriter *self, const DamaPlace *place);

/* These put a change in line, for dama_writer_catch_up(). They take `record` and `state`. */
void dama_writer_keep(DamaWriter *self, DamaStoreFunc write, void *state,
                      GDestroyNotify free_state);
void dama_writer_keep_save(DamaWriter *self, DamaPlace *place, DamaRecord *record);
void dama_writer_keep_current(DamaWriter *self, DamaPlace *place);

/* Opens the store if need be, and writes all that is in line. If it cannot, the games among that go
 * to the rescue file. */
bool dama_writer_catch_up(DamaWriter *self, GError **error);
/* The same, for a caller that has ids from `epoch`: it also fails if that is over. */
bool dama_writer_catch_up_in(DamaWriter *self, uint32_t epoch, GError **error);
bool dama_writer_is_in_trouble(const DamaWriter *self);
/* Catches up, and fails only if a game is neither in the library nor in a rescue file. */
bool dama_writer_secure(DamaWriter *self, GError **error);
/* Writes the games that are in line to a file of the player's choice. */
bool dama_writer_export_unsaved(DamaWriter *self, const char *path, GError **error);

/* These catch up, and then run once. A read also runs while nothing can be written. */
bool dama_writer_write(DamaWriter *self, DamaStoreFunc write, void *state, GError **error);
bool dama_writer_read(DamaWriter *self, DamaStoreFunc read, void *state, GError **error);
bool dama_writer_set_deleted(DamaWriter *self, const GArray *ids, bool deleted, GError **error);

typedef struct {
  DamaPlace *place;
  DamaRecord *record;
} DamaOpenGame;

/* The DamaOpenGames are in the restored library from its first moment. */
bool dama_writer_restore(DamaWriter *self, const char *path, const GArray *open_games,
                         GError **error);

/* A NULL `place` is the current game. Both results are NULL if there is no such game. */
bool dama_writer_load(DamaWriter *self, const DamaPlace *place, DamaPlace **found,
                      DamaRecord **record, GError **error);

/* For what another connection met with in `epoch`: looks into the failure. */
void dama_writer_examine(DamaWriter *self, uint32_t epoch, const GError *finding);
/* Notices what other programs have done to the library. */
void dama_writer_look(DamaWriter *self);
/* Removes for good a few of the games that were deleted before this run, and tells of `more`. */
bool dama_writer_purge(DamaWriter *self, bool *more, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaPlace, dama_place_unref)
