#include "ui/play/endgame-bar.h"

#include "base/i18n.h"
#include "ui/common/widgets.h"

#include <adwaita.h>

#define DAMA_TYPE_ENDGAME_BAR (dama_endgame_bar_get_type())
G_DECLARE_FINAL_TYPE(DamaEndgameBar, dama_endgame_bar, DAMA, ENDGAME_BAR, AdwBin)

struct _DamaEndgameBar {
  AdwBin parent_instance;
  DamaEndgames *endgames;

  GtkLabel *title, *detail;
  GtkWidget *progress;
  GtkButton *button;
};

G_DEFINE_FINAL_TYPE(DamaEndgameBar, dama_endgame_bar, ADW_TYPE_BIN)

static char *cost_text(const DamaTablesPlan *plan) {
  g_autofree char *size = g_format_size(plan->bytes);
  const uint32_t minutes = 1 + (uint32_t)(plan->seconds / 60);
  /* Translators: %s is a size on disk, such as 55 MB. */
  return g_strdup_printf(ngettext("Takes about %s on disk and %u minute",
                                  "Takes about %s on disk and %u minutes", minutes),
                         size, minutes);
}

static char *failure_text(const GError *error) {
  if (!g_error_matches(error, DAMA_TABLES_ERROR, DAMA_TABLES_ERROR_LIMIT))
    return g_strdup(error->message);
  /* Translators: %s is a sentence without its full stop. */
  return g_strdup_printf(_("%s. Raise it in Preferences."), error->message);
}

static void show(DamaEndgameBar *self, const char *title, const char *detail, const char *button) {
  gtk_label_set_text(self->title, title);
  dama_label_set_optional(self->detail, detail);
  gtk_widget_set_visible(self->progress, !detail);
  gtk_button_set_label(self->button, button);
}

static void update(DamaEndgameBar *self) {
  const DamaEndgamesState state = dama_endgames_get_state(self->endgames);
  const DamaTablesPlan *plan = dama_endgames_get_plan(self->endgames);
  g_autofree char *detail = NULL;
  gtk_widget_set_visible(GTK_WIDGET(self), state != DAMA_ENDGAMES_IDLE);
  if (state == DAMA_ENDGAMES_OFFERED) {
    detail = cost_text(plan);
    show(self,
         plan->damaged ? _("This ending’s tables are damaged") : _("This ending can be solved"),
         detail, _("Solve"));
  } else if (state == DAMA_ENDGAMES_SOLVING) {
    show(self, _("Solving the ending…"), NULL, _("Cancel"));
  } else if (state == DAMA_ENDGAMES_FAILED) {
    detail = failure_text(dama_endgames_get_error(self->endgames));
    show(self, _("The ending was not solved"), detail, _("Try Again"));
  }
}

static void on_clicked(DamaEndgameBar *self) {
  if (dama_endgames_get_state(self->endgames) == DAMA_ENDGAMES_SOLVING)
    dama_endgames_cancel(self->endgames);
  else
    dama_endgames_solve(self->endgames);
}

static void dama_endgame_bar_class_init(DamaEndgameBarClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/endgame-bar.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaEndgameBar, title);
  gtk_widget_class_bind_template_child(widget_class, DamaEndgameBar, detail);
  gtk_widget_class_bind_template_child(widget_class, DamaEndgameBar, progress);
  gtk_widget_class_bind_template_child(widget_class, DamaEndgameBar, button);
  gtk_widget_class_bind_template_callback(widget_class, on_clicked);
}

static void dama_endgame_bar_init(DamaEndgameBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dama_endgame_bar_new(DamaEndgames *endgames) {
  DamaEndgameBar *self = g_object_new(DAMA_TYPE_ENDGAME_BAR, NULL);
  self->endgames = endgames;
  g_object_bind_property(endgames, "progress", self->progress, "fraction", G_BINDING_SYNC_CREATE);
  g_signal_connect_object(endgames, "notify::state", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}
