#include "ui/learn/keep-dialog.h"

#include "base/i18n.h"
#include "record/setup.h"
#include "render/wording.h"
#include "session/learn/puzzle-maker.h"
#include "ui/board/board.h"
#include "ui/common/board-layout.h"
#include "ui/common/toast.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

enum { MAX_NOTE_CHARACTERS = 500 };

G_DECLARE_FINAL_TYPE(DamaKeepForm, dama_keep_form, DAMA, KEEP_FORM, AdwBin)

struct _DamaKeepForm {
  AdwBin parent;
  GtkWidget *opener; /* weak */
  DamaShelf *shelf;
  DamaPuzzleMaker *maker;
  GtkStringList *set_names; /* the last stands for a new set */
  GtkButton *keep;

  AdwBin *board_bin;
  GtkImage *icon;
  GtkLabel *finding, *line, *advice;
  GtkProgressBar *progress;
  GtkWidget *stop, *again, *take_back;
  GtkEditable *note, *new_name;
  AdwComboRow *set;
};

G_DEFINE_FINAL_TYPE(DamaKeepForm, dama_keep_form, ADW_TYPE_BIN)

static bool wants_new_set(DamaKeepForm *self) {
  return adw_combo_row_get_selected(self->set) + 1 >=
         g_list_model_get_n_items(G_LIST_MODEL(self->set_names));
}

static char *set_name_new(DamaKeepForm *self) {
  return g_strstrip(g_strdup(
      wants_new_set(self)
          ? gtk_editable_get_text(self->new_name)
          : gtk_string_list_get_string(self->set_names, adw_combo_row_get_selected(self->set))));
}

static void update_keep(DamaKeepForm *self) {
  if (!self->keep)
    return;
  const DamaPuzzleCheck *check = dama_puzzle_maker_get_check(self->maker);
  const bool doubtful = check && check->finding > DAMA_FINDING_SEVERAL;
  g_autofree char *name = set_name_new(self);
  gtk_widget_set_visible(GTK_WIDGET(self->new_name), wants_new_set(self));
  gtk_button_set_label(self->keep, doubtful ? _("_Keep Anyway") : C_("puzzle", "_Keep"));
  dama_set_css_class(GTK_WIDGET(self->keep), "suggested-action", !doubtful);
  gtk_widget_set_sensitive(GTK_WIDGET(self->keep),
                           check && *name && dama_shelf_is_loaded(self->shelf));
}

static void show_line(DamaKeepForm *self) {
  g_autoptr(DamaRecord) record = dama_puzzle_maker_dup_record(self->maker, NULL);
  g_autoptr(GString) line = g_string_new(NULL);
  for (const DamaNode *node = dama_record_root(record)->next; node; node = node->next) {
    g_autofree char *move = dama_wording_move(node, line->len == 0);
    g_string_append_printf(line, "%s%s", line->len ? " " : "", move);
  }
  g_string_replace(line, ". ", ".\u00a0", 0);
  dama_label_set_sentence(self->line, line->str);
  gtk_widget_set_visible(GTK_WIDGET(self->line), line->len > 0);
}

/* The focus leaves a button before that goes. */
static void offer(DamaKeepForm *self, GtkWidget *button, bool offered) {
  if (!offered && gtk_widget_is_focus(button))
    gtk_widget_grab_focus(adw_bin_get_child(self->board_bin));
  gtk_widget_set_visible(button, offered);
}

static void update(DamaKeepForm *self) {
  const DamaPuzzleCheck *check = dama_puzzle_maker_get_check(self->maker);
  const bool checking = dama_puzzle_maker_is_checking(self->maker);
  const bool given = dama_puzzle_maker_count_given(self->maker) > 0;
  const bool sound = check && check->finding == DAMA_FINDING_ONE_MOVE;
  g_autofree char *finding = check ? dama_puzzle_check_sentence(check)
                                   : g_strdup(!checking ? _("The check was stopped.")
                                              : given   ? _("Checking your moves…")
                                                        : _("Looking for the solution…"));
  dama_label_set_sentence(self->finding, finding);
  if (!checking)
    dama_announce(GTK_WIDGET(self), finding);
  gtk_image_set_from_icon_name(self->icon,
                               sound ? "object-select-symbolic" : "dialog-warning-symbolic");
  gtk_widget_set_visible(GTK_WIDGET(self->icon), !checking);
  GtkWidget *heading = gtk_widget_get_parent(GTK_WIDGET(self->icon));
  dama_set_css_class(heading, "success", sound);
  dama_set_css_class(heading, "warning", check && !sound);
  gtk_progress_bar_set_fraction(self->progress, dama_puzzle_maker_get_progress(self->maker));
  gtk_widget_set_visible(GTK_WIDGET(self->progress), checking);
  gtk_widget_set_visible(GTK_WIDGET(self->advice), !given);
  offer(self, self->stop, checking);
  offer(self, self->again, !checking && !check);
  offer(self, self->take_back, given);
  gtk_widget_set_visible(gtk_widget_get_parent(self->stop), !check || given);
  show_line(self);
  update_keep(self);
}

/* The set that was last added to is chosen. */
static void list_sets(DamaKeepForm *self) {
  const GPtrArray *sets = dama_shelf_get_all(self->shelf);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  guint chosen = 0;
  int64_t latest = 0;
  for (guint i = 0; i < sets->len; i++) {
    const DamaPuzzleSet *set = sets->pdata[i];
    const int64_t place = g_array_index(set->puzzles, DamaKeptPuzzle, set->puzzles->len - 1).place;
    g_strv_builder_add(builder, set->name);
    chosen = place > latest ? i : chosen;
    latest = MAX(latest, place);
  }
  g_strv_builder_add(builder, _("New Set"));
  g_auto(GStrv) names = g_strv_builder_end(builder);
  gtk_string_list_splice(self->set_names, 0,
                         g_list_model_get_n_items(G_LIST_MODEL(self->set_names)),
                         (const char *const *)names);
  adw_combo_row_set_selected(self->set, chosen);
  gtk_widget_set_visible(GTK_WIDGET(self->set), sets->len > 0);
  gtk_editable_set_text(self->new_name, sets->len > 0 ? "" : _("My Puzzles"));
  update_keep(self);
}

static void on_stop(DamaKeepForm *self) {
  dama_puzzle_maker_stop(self->maker);
}

static void on_again(DamaKeepForm *self) {
  dama_puzzle_maker_check(self->maker, dama_puzzle_maker_count_given(self->maker));
}

static void on_take_back(DamaKeepForm *self) {
  dama_puzzle_maker_check(self->maker, dama_puzzle_maker_count_given(self->maker) - 1);
}

/* Later, since a dialog that is a window must outlive the one that stands on it. */
static void close_opener(void *data) {
  g_autoptr(GtkWidget) opener = data;
  dama_dialog_close(opener);
}

static void on_keep(DamaKeepForm *self) {
  if (!gtk_widget_get_sensitive(GTK_WIDGET(self->keep)))
    return;
  g_autofree char *name = set_name_new(self);
  g_autofree char *note = g_strstrip(g_strdup(gtk_editable_get_text(self->note)));
  g_autoptr(DamaRecord) puzzle = dama_puzzle_maker_dup_record(self->maker, note);
  g_autoptr(GError) error = NULL;
  if (!dama_shelf_keep(self->shelf, name, puzzle, &error)) {
    dama_alert_present(GTK_WIDGET(self),
                       &(DamaAlert){_("Could Not Keep the Puzzle"), error->message}, NULL, NULL,
                       NULL);
    return;
  }
  g_autofree char *apart = dama_isolate(name);
  /* Translators: %s is the name of a set of puzzles. */
  g_autofree char *text = g_strdup_printf(_("Kept in “%s”, on the Learn page"), apart);
  dama_toast(GTK_WIDGET(self), text);
  if (self->opener)
    g_idle_add_once(close_opener, g_object_ref(self->opener));
  dama_dialog_close(GTK_WIDGET(self));
}

static void dispose(GObject *object) {
  DamaKeepForm *self = DAMA_KEEP_FORM(object);
  self->keep = NULL;
  g_clear_weak_pointer(&self->opener);
  g_clear_object(&self->maker);
  g_clear_object(&self->set_names);
  G_OBJECT_CLASS(dama_keep_form_parent_class)->dispose(object);
}

static void dama_keep_form_class_init(DamaKeepFormClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dispose;
  g_type_ensure(DAMA_TYPE_BOARD_LAYOUT);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/learn/keep-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaKeepForm, board_bin);
  gtk_widget_class_bind_template_child(widget_class, DamaKeepForm, icon);
  gtk_widget_class_bind_template_child(widget_class, DamaKeepForm, finding);
  gtk_widget_class_bind_template_child(widget_class, DamaKeepForm, line);
  gtk_widget_class_bind_template_child(widget_class, DamaKeepForm, advice);
  gtk_widget_class_bind_template_child(widget_class, DamaKeepForm, progress);
  gtk_widget_class_bind_template_child(widget_class, DamaKeepForm, stop);
  gtk_widget_class_bind_template_child(widget_class, DamaKeepForm, again);
  gtk_widget_class_bind_template_child(widget_class, DamaKeepForm, take_back);
  gtk_widget_class_bind_template_child(widget_class, DamaKeepForm, note);
  gtk_widget_class_bind_template_child(widget_class, DamaKeepForm, new_name);
  gtk_widget_class_bind_template_child(widget_class, DamaKeepForm, set);
  gtk_widget_class_bind_template_callback(widget_class, update_keep);
  gtk_widget_class_bind_template_callback(widget_class, on_stop);
  gtk_widget_class_bind_template_callback(widget_class, on_again);
  gtk_widget_class_bind_template_callback(widget_class, on_take_back);
  gtk_widget_class_bind_template_callback(widget_class, on_keep);
}

static void dama_keep_form_init(DamaKeepForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->set_names = gtk_string_list_new(NULL);
  adw_combo_row_set_model(self->set, G_LIST_MODEL(self->set_names));
  gtk_text_set_max_length(GTK_TEXT(gtk_editable_get_delegate(self->note)), MAX_NOTE_CHARACTERS);
  gtk_text_set_max_length(GTK_TEXT(gtk_editable_get_delegate(self->new_name)),
                          DAMA_MAX_NAME_LENGTH);
  dama_keep_left_to_right(GTK_WIDGET(self->line));
}

void dama_keep_dialog_present(GtkWidget *parent, const DamaServices *services,
                              const DamaNode *start, bool follow) {
  DamaKeepForm *self = g_object_new(dama_keep_form_get_type(), NULL);
  g_set_weak_pointer(&self->opener, parent);
  self->shelf = services->shelf;
  self->maker = dama_puzzle_maker_new(start, follow);
  adw_bin_set_child(self->board_bin,
                    dama_board_new(dama_puzzle_maker_get_board(self->maker), services->settings));
  self->keep = GTK_BUTTON(gtk_button_new_with_mnemonic(""));
  g_signal_connect_object(self->keep, "clicked", G_CALLBACK(on_keep), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->maker, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->shelf, "changed", G_CALLBACK(list_sets), self, G_CONNECT_SWAPPED);
  dama_shelf_load(self->shelf);
  list_sets(self);
  update(self);
  dama_dialog_present(parent, GTK_WIDGET(self),
                      &(DamaDialogOptions){.title = _("Keep as a Puzzle"),
                                           .width = 860,
                                           .height = 584,
                                           .start = dama_cancel_button_new(),
                                           .end = GTK_WIDGET(self->keep),
                                           .focus = adw_bin_get_child(self->board_bin)});
}
