/* What the commands of dama-cli share. */
#pragma once

#include "rules/rules.h"

#include <glib.h>

typedef enum { DAMA_EXIT_OK, DAMA_EXIT_FAILURE, DAMA_EXIT_USAGE } DamaExit;

typedef struct DamaCommand DamaCommand;
struct DamaCommand {
  const char *name;
  const char *operands; /* for the usage line, such as "FILE…" */
  const char *summary;  /* marked with N_() */
  /* `argv[0]` is the command's name. */
  DamaExit (*run)(const DamaCommand *self, int argc, char **argv);
};

/* Reads the options and answers --help. What remains, from `min` to `max` operands, is left from
 * `(*argv)[1]` on. Wrong usage is reported, and gives false. If `rules` is not NULL, the command
 * has --rules. */
bool dama_command_parse(const DamaCommand *self, const GOptionEntry *options, DamaRules *rules,
                        int32_t min, int32_t max, int *argc, char ***argv);

/* Both write a line to standard error and return the matching status. */
DamaExit dama_command_misused(const DamaCommand *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
DamaExit dama_command_failed(const DamaCommand *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

extern const DamaCommand dama_command_analyze, dama_command_bench, dama_command_book,
    dama_command_check, dama_command_export, dama_command_hub, dama_command_import,
    dama_command_moves, dama_command_perft, dama_command_puzzles, dama_command_render,
    dama_command_review, dama_command_stats, dama_command_tables;

/* The names of all rule sets. Free it with g_free(). */
char *dama_rules_names(const char *separator);
