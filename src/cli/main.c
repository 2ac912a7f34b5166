#include "base/i18n.h"
#include "cli/command.h"

#include <errno.h>
#include <stdio.h>

static const DamaCommand *const commands[] = {
    &dama_command_moves,   &dama_command_perft,  &dama_command_analyze,
    &dama_command_check,   &dama_command_import, &dama_command_export,
    &dama_command_stats,   &dama_command_review, &dama_command_render,
    &dama_command_puzzles, &dama_command_tables, &dama_command_book,
    &dama_command_bench,   &dama_command_hub,    NULL,
};

static void print_usage(FILE *out) {
  fprintf(out, "%s\n\n", _("Usage: dama-cli COMMAND [OPTION…]"));
  for (size_t i = 0; commands[i]; i++)
    fprintf(out, "  %-9s %s\n", commands[i]->name, _(commands[i]->summary));
  fprintf(out, "\n%s\n", _("Each command explains itself with --help."));
}

static DamaExit dispatch(int argc, char **argv) {
  const char *name = argc > 1 ? argv[1] : NULL;
  if (!g_strcmp0(name, "--help") || !g_strcmp0(name, "-h")) {
    print_usage(stdout);
    return DAMA_EXIT_OK;
  }
  if (!g_strcmp0(name, "--version")) {
    puts("dama-cli " DAMA_VERSION);
    return DAMA_EXIT_OK;
  }
  for (size_t i = 0; commands[i]; i++)
    if (!g_strcmp0(name, commands[i]->name))
      return commands[i]->run(commands[i], argc - 1, argv + 1);
  if (name)
    fprintf(stderr, _("dama-cli: unknown command “%s”\n"), name);
  print_usage(stderr);
  return DAMA_EXIT_USAGE;
}

int main(int argc, char **argv) {
  dama_i18n_init();
  /* Arguments and output are UTF-8 even where no locale is set, as in scripts and containers. */
  if (!g_getenv("CHARSET"))
    g_setenv("CHARSET", "UTF-8", TRUE);

  const DamaExit status = dispatch(argc, argv);
  if (fflush(stdout) != 0 || ferror(stdout)) {
    fprintf(stderr, _("dama-cli: cannot write the output: %s\n"), g_strerror(errno));
    return DAMA_EXIT_FAILURE;
  }
  return (int)status;
}
