/* Gives a player another name in many games, a few at a time. It begins when made, and keeps itself
 * alive until it has finished. The games that are open follow.
 *
 * Signals:
 *   "progress" ()  the report has grown
 *   "finished" ()  once, also after a cancel or a failure */
#pragma once

#include "session/library/library.h"

typedef struct {
  uint32_t games; /* that have the name; 0 until they are found */
  uint32_t seen;
  uint32_t renamed;
  char *failure; /* why it stopped, or NULL */
  bool cancelled;
} DamaRenamingReport;

#define DAMA_TYPE_RENAMING (dama_renaming_get_type())
G_DECLARE_FINAL_TYPE(DamaRenaming, dama_renaming, DAMA, RENAMING, GObject)

/* In a collection, or with 0 in the whole library. */
DamaRenaming *dama_renaming_new(DamaLibrary *library, int64_t collection, const char *from,
                                const char *to);

/* For one that has finished: gives the old name back where it was taken, so it also parts two
 * spellings that were merged. */
DamaRenaming *dama_renaming_undo(DamaRenaming *self);

/* The games renamed so far stay so. */
void dama_renaming_cancel(DamaRenaming *self);

const DamaRenamingReport *dama_renaming_get_report(DamaRenaming *self);
