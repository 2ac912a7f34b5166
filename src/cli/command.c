#include "cli/command.h"

#include "base/i18n.h"

#include <stdio.h>

G_GNUC_PRINTF(2, 0)
static void report(const DamaCommand *self, const char *format, va_list arguments) {
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  fprintf(stderr, "dama-cli %s: %s\n", self->name, message);
}

DamaExit dama_command_misused(const DamaCommand *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(self, format, arguments);
  va_end(arguments);
  fprintf(stderr, _("Try “dama-cli %s --help”.\n"), self->name);
  return DAMA_EXIT_USAGE;
}

DamaExit dama_command_failed(const DamaCommand *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(self, format, arguments);
  va_end(arguments);
  return DAMA_EXIT_FAILURE;
}

char *dama_rules_names(const char *separator) {
  GString *names = g_string_new(NULL);
  for (DamaRules rules = 0; rules < DAMA_RULE_SETS; rules++)
    g_string_append_printf(names, "%s%s", rules ? separator : "", dama_rules_name(rules));
  return g_string_free(names, FALSE);
}

bool dama_command_parse(const DamaCommand *self, const GOptionEntry *options, DamaRules *rules,
                        int32_t min, int32_t max, int *argc, char ***argv) {
  g_autofree char *rules_name = NULL;
  g_autofree char *choices = dama_rules_names("|");
  const GOptionEntry rules_option[] = {
      {"rules", 0, 0, G_OPTION_ARG_STRING, &rules_name, N_("The rule set; casual by default"),
       choices},
      {NULL},
  };
  g_autofree char *program = g_strconcat("dama-cli ", self->name, NULL);
  g_set_prgname(program);

  g_autoptr(GOptionContext) context = g_option_context_new(self->operands);
  g_option_context_set_summary(context, _(self->summary));
  if (rules)
    g_option_context_add_main_entries(context, rules_option, GETTEXT_PACKAGE);
  if (options)
    g_option_context_add_main_entries(context, options, GETTEXT_PACKAGE);

  g_autofree char *listed = dama_rules_names(", ");
  g_autoptr(GError) error = NULL;
  if (rules)
    *rules = DAMA_RULES_CASUAL;
  if (!g_option_context_parse(context, argc, argv, &error))
    dama_command_misused(self, "%s", error->message);
  else if (rules_name && !dama_rules_parse(rules_name, rules))
    /* Translators: the second %s is a list of names. */
    dama_command_misused(self, _("Unknown rule set “%s”: choose one of %s"), rules_name, listed);
  else if (*argc - 1 < min)
    dama_command_misused(self, _("Missing argument: %s"), self->operands);
  else if (*argc - 1 > max)
    dama_command_misused(self, _("Unexpected argument “%s”"), (*argv)[max + 1]);
  else
    return true;
  return false;
}
