/* The endgame tables on disk: a file for each rule set and each material of four or five pieces.
 * Those for three pieces are part of the program. An engine whose `tables_dir` is the same folder
 * finds new files by itself. All that takes a folder waits for the disk. */
#pragma once

#include "engine/tables/slice.h"

#include <glib.h>
#include <stdatomic.h>

enum { DAMA_TABLES_DEFAULT_LIMIT_MB = 2000, DAMA_MEGABYTE = 1000 * 1000 };

#define DAMA_TABLES_ERROR (g_quark_from_static_string("dama-tables-error"))
/* Failures of the disk are in G_FILE_ERROR. */
typedef enum { DAMA_TABLES_ERROR_LIMIT, DAMA_TABLES_ERROR_FAILED } DamaTablesError;

/* The slices that are yet to be solved for some purpose, each after those that it needs. */
typedef struct {
  DamaRules rules;
  size_t count;
  DamaMaterial materials[2 * DAMA_MOST_SLICES];
  bool damaged;   /* some of them are there, but cannot be trusted */
  uint64_t bytes; /* roughly what they will take */
  double seconds; /* roughly how long, on one core of a desktop processor */
} DamaTablesPlan;

/* Called on the solving thread, a thousand times at most, as `fraction` grows to 1. */
typedef void (*DamaTablesProgressFunc)(double fraction, void *data);

typedef struct {
  uint64_t limit;            /* bytes, for all the tables in the folder */
  uint32_t threads;          /* 0 means 1 */
  const atomic_bool *cancel; /* for another thread to set; may be NULL, as may `progress` */
  DamaTablesProgressFunc progress;
  void *data;
} DamaTablesOptions;

/* The folder in the user's cache. Free it with g_free(). */
char *dama_tables_default_dir(void);

/* What is lacking to play `position`, of up to five pieces, perfectly to its end. It verifies every
 * file that this needs. */
DamaTablesPlan dama_tables_plan(const char *dir, const DamaPosition *position);
/* Likewise for all endings of four pieces. */
DamaTablesPlan dama_tables_plan_four_pieces(const char *dir, DamaRules rules);

/* Blocks while it solves the plan. Each slice appears whole or not at all, and those that are
 * finished stay whatever happens. Once cancelled, it soon returns false and leaves `error` unset.
 */
bool dama_tables_solve(const char *dir, const DamaTablesPlan *plan,
                       const DamaTablesOptions *options, GError **error);

/* The bytes that the tables of all rule sets take. */
uint64_t dama_tables_disk_use(const char *dir);

/* Deletes them all, and nothing else that is in the folder. */
bool dama_tables_delete(const char *dir, GError **error);
