/* What several commands read and write: positions, lines, game files and the library. */
#pragma once

#include "cli/command.h"
#include "record/record.h"
#include "store/store.h"

#include <stdio.h>

#define DAMA_FEN_OPTION(fen)                                                                       \
  { "fen", 0, 0, G_OPTION_ARG_STRING, (fen), N_("The position; by default, the start"), "FEN" }

/* The start position if `fen` is NULL. A bad one is reported, and gives false. */
bool dama_read_position(const DamaCommand *command, const char *fen, DamaRules rules,
                        DamaPosition *position);

/* Reads a line without its end or a byte order mark; false at the end of the input. Of a line
 * longer than `limit`, one byte more than that is kept. */
bool dama_read_line(FILE *in, GString *line, size_t limit);

/* Says that `name` takes a number in this range, and returns the status for wrong usage. */
DamaExit dama_report_range(const DamaCommand *command, const char *name, int32_t min, int32_t max);

/* The entry for --encoding, which sets the `char *` at `variable`. */
#define DAMA_ENCODING_OPTION(variable)                                                             \
  {                                                                                                \
    "encoding", 0, 0, G_OPTION_ARG_STRING, (variable),                                             \
        N_("Read text that is not Unicode in this encoding, instead of Windows-1254"), "NAME"      \
  }

/* `record` is lent. Return false to stop reading. */
typedef bool (*DamaGameFunc)(DamaRecord *record, void *data);

/* Calls `func` for each good game in a file; "-" is standard input. Each bad one is reported on
 * standard error, as `FILE:LINE:` and the cause. Returns how many were bad; a file that cannot be
 * read counts as one. */
uint32_t dama_read_games(const char *path, const char *encoding, DamaGameFunc func, void *data);

/* The players, result, length, rules and last position on one line, fit for a terminal. */
char *dama_game_summary(const DamaRecord *record);

/* Adds white, black, result, rules, plies and fen to an open JSON object. */
void dama_game_write_json(GString *out, const DamaRecord *record);

/* The entry for --db, which sets the `char *` at `variable`. */
#define DAMA_DATABASE_OPTION(variable)                                                             \
  {                                                                                                \
    "db", 0, 0, G_OPTION_ARG_FILENAME, (variable),                                                 \
        N_("The library to use, instead of the window’s"), "PATH"                                  \
  }

/* A NULL `path` is the window's library. A failure is reported, and gives NULL. */
DamaStore *dama_database_open(const DamaCommand *command, const char *path, DamaStoreAccess access);

/* The entry for --profile, which sets the `char *` at `variable`. */
#define DAMA_PROFILE_OPTION(variable, description)                                                 \
  { "profile", 0, 0, G_OPTION_ARG_STRING, (variable), (description), "NAME" }

/* The id of the profile with this name, or with NULL, of the oldest. A failure is reported, and
 * gives 0. */
int64_t dama_database_profile(const DamaCommand *command, DamaStore *store, const char *name);

/* Reports a failure of the library at `path`. */
DamaExit dama_database_failed(const DamaCommand *command, const char *path, const GError *error);
