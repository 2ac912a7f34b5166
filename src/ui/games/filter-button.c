#include "ui/games/filter-button.h"

#include "base/i18n.h"
#include "session/library/questions.h"
#include "session/signals.h"
#include "ui/common/widgets.h"
#include "ui/games/collection-commands.h"
#include "ui/games/game-text.h"

/* The rows of the opponents' list; the others' rows are in the order of their enums. */
enum {
  ROW_ANY,
  ROW_COMPUTER,
  ROW_PERSON = ROW_COMPUTER + DAMA_STORED_LEVELS + 1,
  ROW_FIRST_NAME,
  MAX_NAMES = 20,
  MAX_NAME_WIDTH = 28,
};

enum { CHANGED, SIGNALS };

static guint signals[SIGNALS];

struct _DamaFilterButton {
  AdwBin parent;
  DamaLibrary *library;
  GCancellable *asking;
  GStrv names;
  bool quiet;

  GtkWidget *button;
  GtkDropDown *outcome;
  GtkDropDown *opponent;
  GtkStringList *opponents;
  GtkDropDown *color;
  GtkCheckButton *starred;
  GtkDropDown *order;
};

G_DEFINE_FINAL_TYPE(DamaFilterButton, dama_filter_button, ADW_TYPE_BIN)

DamaFilter dama_filter_button_get(DamaFilterButton *self) {
  DamaFilter filter = {.outcome = gtk_drop_down_get_selected(self->outcome),
                       .color = gtk_drop_down_get_selected(self->color),
                       .starred = gtk_check_button_get_active(self->starred),
                       .order = gtk_drop_down_get_selected(self->order)};
  const uint32_t row = gtk_drop_down_get_selected(self->opponent);
  if (row >= ROW_FIRST_NAME) {
    filter.opponent = DAMA_OPPONENT_NAMED;
    filter.name = g_strdup(self->names[row - ROW_FIRST_NAME]);
  } else if (row == ROW_PERSON) {
    filter.opponent = DAMA_OPPONENT_PERSON;
  } else if (row >= ROW_COMPUTER) {
    filter.opponent = DAMA_OPPONENT_COMPUTER;
    filter.level = row - ROW_COMPUTER;
  }
  return filter;
}

bool dama_filter_button_is_filtering(DamaFilterButton *self) {
  g_auto(DamaFilter) filter = dama_filter_button_get(self);
  return dama_filter_narrows(&filter);
}

static void on_changed(DamaFilterButton *self) {
  if (!self->library || self->quiet)
    return;
  dama_set_css_class(self->button, "suggested-action", dama_filter_button_is_filtering(self));
  g_signal_emit(self, signals[CHANGED], 0);
}

void dama_filter_button_clear(DamaFilterButton *self) {
  gtk_drop_down_set_selected(self->outcome, DAMA_OUTCOME_FILTER_ANY);
  gtk_drop_down_set_selected(self->opponent, ROW_ANY);
  gtk_drop_down_set_selected(self->color, DAMA_COLOR_ANY);
  gtk_check_button_set_active(self->starred, FALSE);
}

static void on_names(GObject *library, GAsyncResult *result, void *data) {
  g_auto(GStrv) names = dama_library_frequent_names_finish(DAMA_LIBRARY(library), result, NULL);
  DamaFilterButton *self = data;
  if (!names || gtk_drop_down_get_selected(self->opponent) >= ROW_FIRST_NAME)
    return;
  self->quiet = true;
  gtk_string_list_splice(self->opponents, ROW_FIRST_NAME, g_strv_length(self->names), NULL);
  for (size_t i = 0; names[i]; i++) {
    g_autofree char *line = dama_one_line(names[i]);
    gtk_string_list_take(self->opponents,
                         g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), MAX_NAME_WIDTH)));
  }
  g_strfreev(self->names);
  self->names = g_steal_pointer(&names);
  self->quiet = false;
}

static void on_opened(DamaFilterButton *self) {
  const DamaCollection *collection = dama_collection_in_view(GTK_WIDGET(self));
  dama_library_frequent_names_async(self->library, collection ? collection->id : 0, MAX_NAMES,
                                    dama_cancellable_renew(&self->asking), on_names, self);
}

GtkWidget *dama_filter_button_new(DamaLibrary *library) {
  DamaFilterButton *self = g_object_new(DAMA_TYPE_FILTER_BUTTON, NULL);
  self->library = library;
  return GTK_WIDGET(self);
}

static void dama_filter_button_dispose(GObject *object) {
  DAMA_FILTER_BUTTON(object)->quiet = true;
  dama_cancellable_clear(&DAMA_FILTER_BUTTON(object)->asking);
  G_OBJECT_CLASS(dama_filter_button_parent_class)->dispose(object);
}

static void dama_filter_button_finalize(GObject *object) {
  g_strfreev(DAMA_FILTER_BUTTON(object)->names);
  G_OBJECT_CLASS(dama_filter_button_parent_class)->finalize(object);
}

static void dama_filter_button_class_init(DamaFilterButtonClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = dama_filter_button_dispose;
  G_OBJECT_CLASS(class)->finalize = dama_filter_button_finalize;
  signals[CHANGED] = dama_signal_new(class, "changed", G_TYPE_NONE);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/games/filter-button.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaFilterButton, button);
  gtk_widget_class_bind_template_child(widget_class, DamaFilterButton, outcome);
  gtk_widget_class_bind_template_child(widget_class, DamaFilterButton, opponent);
  gtk_widget_class_bind_template_child(widget_class, DamaFilterButton, opponents);
  gtk_widget_class_bind_template_child(widget_class, DamaFilterButton, color);
  gtk_widget_class_bind_template_child(widget_class, DamaFilterButton, starred);
  gtk_widget_class_bind_template_child(widget_class, DamaFilterButton, order);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_opened);
}

static void dama_filter_button_init(DamaFilterButton *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->names = g_new0(char *, 1);
  gtk_string_list_append(self->opponents, C_("opponent", "Any"));
  gtk_string_list_append(self->opponents, _("Computer"));
  for (uint32_t level = 1; level <= DAMA_STORED_LEVELS; level++)
    gtk_string_list_take(self->opponents, g_strdup_printf(_("Computer, level %u"), level));
  gtk_string_list_append(self->opponents, _("Another person"));
}
