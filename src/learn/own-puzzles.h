/* A puzzle of the user's own is a game: its start is the task, its main line the solution, and the
 * comment before its moves a title or a note. A set is a PDN file of such games. */
#pragma once

#include "learn/puzzles.h"
#include "record/record.h"

/* In a file, the name of the set. */
#define DAMA_TAG_PUZZLE_SET "DamaPuzzleSet"

enum {
  DAMA_MAX_PUZZLE_SETS = 100,
  DAMA_MAX_SET_PUZZLES = 600,
  DAMA_MAX_PUZZLE_BYTES = 16 * 1000, /* as PDN */
  DAMA_MAX_PUZZLE_FILE_BYTES = 20 * 1000 * 1000,
};

/* `note` may be NULL or empty. */
DamaRecord *dama_own_puzzle_new(const DamaPosition *position, const DamaMove *moves, size_t length,
                                const char *note);
/* It needs a move. A last reply of the opponent's is left out. */
DamaPuzzle dama_own_puzzle_task(const DamaRecord *record);
/* A new string, or NULL. */
char *dama_own_puzzle_note(const DamaRecord *record);

/* Asked now and then, on the work's own thread. */
typedef bool (*DamaGoOnFunc)(double fraction, void *data);

typedef struct {
  char *name;           /* of the set, or else of the file */
  GPtrArray *puzzles;   /* of DamaRecord, each with a solution */
  GPtrArray *problems;  /* translated texts, which name the line; only the first few */
  uint32_t refused;     /* all of them */
  const char *encoding; /* as dama_pdn_reader_guessed_encoding() */
} DamaPuzzleFile;

/* A bad entry is among the problems, and reading goes on. It fails only if the file cannot be
 * opened, is too large, or `go_on`, which may be NULL, ends it. */
DamaPuzzleFile *dama_puzzle_file_read(const char *path, DamaGoOnFunc go_on, void *data,
                                      GError **error);
void dama_puzzle_file_free(DamaPuzzleFile *self);

/* A new string, for an array of DamaRecord, which it tags with the set's name. */
char *dama_puzzle_file_format(const char *name, const GPtrArray *puzzles);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaPuzzleFile, dama_puzzle_file_free)
