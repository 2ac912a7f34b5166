/* What the commands that take positions read. */
#pragma once

#include "cli/command.h"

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
