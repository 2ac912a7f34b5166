/* The library, as every command opens it. */
#pragma once

#include "cli/command.h"
#include "store/store.h"

/* The entry for --db, which sets the `char *` at `variable`. */
#define DAMA_DATABASE_OPTION(variable)                                                             \
  {                                                                                                \
    "db", 0, 0, G_OPTION_ARG_FILENAME, (variable),                                                 \
        N_("The library to use, instead of the window’s"), "PATH"                                  \
  }

/* A NULL `path` is the window's library. A failure is reported, and gives NULL. */
DamaStore *dama_database_open(const DamaCommand *command, const char *path, DamaStoreAccess access);

/* Reports a failure of the library at `path`. */
DamaExit dama_database_failed(const DamaCommand *command, const char *path, const GError *error);
