#include "ui/entry/rules-row.h"

#include "base/i18n.h"
#include "ui/common/desk-box.h"
#include "ui/common/rule-sets.h"
#include "ui/compat/compat.h"

#define DAMA_TYPE_RULES_ROW (dama_rules_row_get_type())
G_DECLARE_FINAL_TYPE(DamaRulesRow, dama_rules_row, DAMA, RULES_ROW, DamaDeskBox)

struct _DamaRulesRow {
  DamaDeskBox parent_instance;
  GtkDropDown *choice;
};

G_DEFINE_FINAL_TYPE(DamaRulesRow, dama_rules_row, DAMA_TYPE_DESK_BOX)

static void on_chosen(DamaRulesRow *self) {
  DamaScribe *scribe = dama_desk_get_scribe(dama_desk_of(self));
  if (scribe)
    dama_scribe_set_rules(scribe, gtk_drop_down_get_selected(self->choice));
}

static void update(DamaRulesRow *self) {
  gtk_drop_down_set_selected(
      self->choice, dama_game_get_root(dama_desk_get_game(dama_desk_of(self)))->position.rules);
}

static void dama_rules_row_class_init(DamaRulesRowClass *klass) {}

static void dama_rules_row_init(DamaRulesRow *self) {
  self->choice = GTK_DROP_DOWN(gtk_drop_down_new(dama_rules_list_new(), NULL));
  dama_set_accessible_name(GTK_WIDGET(self->choice), _("Rules"));
  gtk_widget_add_css_class(GTK_WIDGET(self), "rules-row");
  gtk_box_append(GTK_BOX(self), g_object_new(GTK_TYPE_LABEL, "label", _("Rules"), "xalign", 0.0,
                                             "hexpand", TRUE, NULL));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->choice));
}

GtkWidget *dama_rules_row_new(DamaDesk *desk) {
  DamaRulesRow *self = g_object_new(DAMA_TYPE_RULES_ROW, "desk", desk, "spacing", 6, NULL);
  update(self);
  dama_desk_box_follow(self, self->choice, "notify::selected", G_CALLBACK(on_chosen));
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "tree-changed", G_CALLBACK(update));
  return GTK_WIDGET(self);
}
