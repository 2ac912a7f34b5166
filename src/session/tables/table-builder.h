/* Checks and builds one rule set's four-piece endgame tables, off the main thread.
 *
 * Signals:
 *   "changed" ()   the stage or the progress */
#pragma once

#include "rules/rules.h"

#include <glib-object.h>

typedef enum {
  DAMA_TABLE_STAGE_CHECKING,
  DAMA_TABLE_STAGE_MISSING,
  DAMA_TABLE_STAGE_DAMAGED,
  DAMA_TABLE_STAGE_BUILDING,
  DAMA_TABLE_STAGE_FAILED,
  DAMA_TABLE_STAGE_READY,
} DamaTableStage;

#define DAMA_TYPE_TABLE_BUILDER (dama_table_builder_get_type())
G_DECLARE_FINAL_TYPE(DamaTableBuilder, dama_table_builder, DAMA, TABLE_BUILDER, GObject)

/* It starts by checking what is in the cache folder. Dropping it cancels a build. */
DamaTableBuilder *dama_table_builder_new(DamaRules rules);

void dama_table_builder_start(DamaTableBuilder *self);
void dama_table_builder_cancel(DamaTableBuilder *self);

DamaTableStage dama_table_builder_get_stage(DamaTableBuilder *self);
double dama_table_builder_get_progress(DamaTableBuilder *self);
/* Why the build failed, in that stage. */
const char *dama_table_builder_get_error(DamaTableBuilder *self);
/* The bytes that the finished tables take. */
uint64_t dama_table_builder_get_size(DamaTableBuilder *self);
