/* Brings PDN into the library in the background. It begins when made, and keeps itself alive
 * until it has finished. A game that was played in Dama comes in as someone else's.
 *
 * Signals:
 *   "progress" ()  the report has grown
 *   "finished" ()  once, also after a cancel or a failure */
#pragma once

#include "session/library/library.h"

enum { DAMA_MAX_IMPORT_PROBLEMS = 200 };

typedef struct {
  char *file;    /* its display name, or NULL for pasted text */
  uint32_t game; /* this and the line are 0 if the fault is in no game */
  uint32_t line;
  char *cause;
  char *salvaged; /* the game up to its bad move and with the rest, as PDN; or NULL */
} DamaImportProblem;

typedef struct {
  double progress;    /* from 0 to 1 */
  int64_t collection; /* that the good games join, or 0 */
  uint32_t added;
  uint32_t known; /* were there already */
  uint32_t refused;
  GArray *problems;             /* of DamaImportProblem: the first DAMA_MAX_IMPORT_PROBLEMS */
  int64_t first_game;           /* the id of the first good game, added or known, or 0 */
  const char *guessed_encoding; /* of text that was not Unicode, or NULL */
  char *failure;                /* why the library took no more, or NULL */
  bool cancelled;
  GArray *claimable; /* the ids (int64_t) of such games, added or known, that are still so */
  bool shared;       /* several profiles played them */
} DamaImportReport;

#define DAMA_TYPE_IMPORT (dama_import_get_type())
G_DECLARE_FINAL_TYPE(DamaImport, dama_import, DAMA, IMPORT, GObject)

DamaImport *dama_import_files(DamaLibrary *library, GFile *const *files, size_t count);
DamaImport *dama_import_text(DamaLibrary *library, const char *text);

/* All its good games join a collection, also those that were in the library already. Call it before
 * the main loop runs again. */
void dama_import_set_collection(DamaImport *self, int64_t collection);

/* For a finished import that guessed an encoding: reads those files again in `encoding`. Each game
 * that it had added is replaced by its new reading, in its collections too, and stays if there is
 * none. */
DamaImport *dama_import_again(DamaImport *self, const char *encoding);

/* For a finished import: brings in what was salvaged of one of its problems. */
DamaImport *dama_import_salvaged(DamaImport *self, const DamaImportProblem *problem);

/* The games added so far stay. */
void dama_import_cancel(DamaImport *self);

const DamaImportReport *dama_import_get_report(DamaImport *self);
