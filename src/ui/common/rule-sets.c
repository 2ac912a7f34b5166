#include "ui/common/rule-sets.h"

#include <gtk/gtk.h>

GListModel *dama_rules_list_new(void) {
  GtkStringList *list = gtk_string_list_new(NULL);
  for (DamaRules rules = 0; rules < DAMA_RULE_SETS; rules++)
    gtk_string_list_append(list, dama_rules_short_title(rules));
  return G_LIST_MODEL(list);
}
