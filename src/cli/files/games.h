/* Game files, as every command reads them. */
#pragma once

#include "record/record.h"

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

/* "White – Black, 1-0", fit for a terminal. */
char *dama_game_heading(const DamaRecord *record);

/* Adds white, black, result, rules, plies and fen to an open JSON object. */
void dama_game_write_json(GString *out, const DamaRecord *record);
