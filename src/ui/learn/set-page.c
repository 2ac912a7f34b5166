#include "ui/learn/set-page.h"

#include "base/i18n.h"
#include "render/wording.h"
#include "ui/board/diagram.h"
#include "ui/common/toast.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

#define UNDO_KEY "dama-puzzles-undo"

enum { ROWS_AT_A_TIME = 30, DIAGRAM_SIZE = 64, NOTE_CHARACTERS = 400 };

G_DECLARE_FINAL_TYPE(DamaSetPage, dama_set_page, DAMA, SET_PAGE, AdwBin)

struct _DamaSetPage {
  AdwBin parent;
  const DamaServices *services;
  DamaCoach *coach;
  int64_t id;
  uint32_t rows;

  GtkLabel *title, *subtitle;
  GtkButton *solve;
  GtkListBox *list;
  GtkWidget *more;
};

G_DEFINE_FINAL_TYPE(DamaSetPage, dama_set_page, ADW_TYPE_BIN)

/* NULL once it is deleted, and the page is on its way out. */
static const DamaPuzzleSet *set_of(const DamaSetPage *self) {
  return dama_shelf_find(self->services->shelf, self->id);
}

static uint32_t count_solved(DamaProgress *progress, const DamaPuzzleSet *set) {
  uint32_t solved = 0;
  for (uint32_t i = 0; i < set->puzzles->len; i++)
    solved += dama_progress_has_solved_own(progress, set, i);
  return solved;
}

char *dama_set_progress_text(DamaProgress *progress, const DamaPuzzleSet *set) {
  /* Translators: the puzzles of a set. */
  return g_strdup_printf(_("Solved: %u of %u"), count_solved(progress, set), set->puzzles->len);
}

static bool is_all_solved(const DamaSetPage *self, const DamaPuzzleSet *set) {
  return count_solved(self->services->progress, set) == set->puzzles->len;
}

/* Taking out */

static void on_undo(AdwToast *toast, DamaShelf *shelf) {
  dama_shelf_restore(shelf, g_object_get_data(G_OBJECT(toast), UNDO_KEY));
}

/* Takes `part`. Puzzles that leave a set in quick succession share one toast, and one Undo. */
static void offer_undo(GtkWidget *window, DamaShelf *shelf, DamaPuzzleSet *part) {
  if (!part)
    return;
  const DamaPuzzleSet *before = dama_undo_get_data(window, UNDO_KEY);
  for (uint32_t i = 0; before && before->id == part->id && i < before->puzzles->len; i++)
    dama_puzzle_set_append(part, &g_array_index(before->puzzles, DamaKeptPuzzle, i));
  const uint32_t count = part->puzzles->len;
  g_autofree char *name = dama_isolate(part->name);
  g_autofree char *text =
      dama_shelf_find(shelf, part->id)
          ? g_strdup_printf(ngettext("%u puzzle removed", "%u puzzles removed", count), count)
          /* Translators: %s is the name of a set of puzzles. */
          : g_strdup_printf(C_("puzzles", "“%s” deleted"), name);
  AdwToast *toast = dama_undo_offer(window, text);
  g_object_set_data_full(G_OBJECT(toast), UNDO_KEY, part, (GDestroyNotify)dama_puzzle_set_free);
  g_signal_connect(toast, "button-clicked", G_CALLBACK(on_undo), shelf);
}

static void delete_set(GtkWidget *widget, const char *action, GVariant *parameter) {
  const DamaSetPage *self = DAMA_SET_PAGE(widget);
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(widget));
  DamaShelf *shelf = self->services->shelf;
  offer_undo(window, shelf, dama_shelf_delete(shelf, self->id));
}

static void remove_puzzle(GtkWidget *widget, const char *action, GVariant *parameter) {
  g_autoptr(DamaSetPage) self = g_object_ref(DAMA_SET_PAGE(widget));
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(widget));
  DamaShelf *shelf = self->services->shelf;
  const uint32_t index = g_variant_get_uint32(parameter);
  offer_undo(window, shelf, dama_shelf_remove(shelf, self->id, index));
  if (set_of(self))
    gtk_widget_grab_focus(
        GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, (int)MIN(index, self->rows - 1))));
}

/* The list */

static GtkWidget *row_new(DamaSetPage *self, const DamaPuzzleSet *set, uint32_t index) {
  g_autoptr(DamaRecord) record = dama_puzzle_set_read(set, index);
  const DamaPosition *position = record ? &dama_record_root(record)->position : NULL;
  g_autofree char *title = g_strdup_printf(
      "%u. %s", index + 1, record ? dama_wording_turn(position->turn) : _("This game is damaged"));
  AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", title,
                                   "subtitle-lines", 2, "activatable", record != NULL, NULL);
  g_autofree char *note = record ? dama_own_puzzle_note(record) : NULL;
  if (note) {
    *g_utf8_offset_to_pointer(note, MIN(g_utf8_strlen(note, -1), NOTE_CHARACTERS)) = '\0';
    adw_action_row_set_subtitle(row, g_strdelimit(note, "\n\r\t", ' '));
  }
  GtkWidget *diagram = dama_diagram_new(self->services->settings, DIAGRAM_SIZE);
  if (record)
    dama_diagram_set_position(diagram, position, position->turn);
  g_object_set(diagram, "margin-top", 8, "margin-bottom", 8, "valign", GTK_ALIGN_CENTER, NULL);
  adw_action_row_add_prefix(row, diagram);

  /* Translators: said of a puzzle. */
  GtkWidget *solved = g_object_new(GTK_TYPE_IMAGE, "icon-name", "object-select-symbolic",
                                   "tooltip-text", C_("puzzle", "Solved"), NULL);
  dama_set_accessible_name(solved, C_("puzzle", "Solved"));
  gtk_widget_add_css_class(solved, "success");
  g_object_set_data(G_OBJECT(row), "solved", solved);
  adw_action_row_add_suffix(row, solved);

  g_autofree char *name = g_strdup_printf(_("Remove Puzzle %u"), index + 1);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame",
                                   FALSE, "valign", GTK_ALIGN_CENTER, "tooltip-text", name, NULL);
  dama_set_accessible_name(button, name);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "u", index);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "set.remove");
  adw_action_row_add_suffix(row, button);
  return GTK_WIDGET(row);
}

static void show_progress(DamaSetPage *self) {
  const DamaPuzzleSet *set = set_of(self);
  if (!set)
    return;
  g_autofree char *text = dama_set_progress_text(self->services->progress, set);
  gtk_label_set_text(self->subtitle, text);
  gtk_button_set_label(self->solve, is_all_solved(self, set) ? _("_Solve Again") : _("_Solve"));
  for (uint32_t i = 0; i < self->rows; i++)
    gtk_widget_set_visible(
        g_object_get_data(G_OBJECT(gtk_list_box_get_row_at_index(self->list, (int)i)), "solved"),
        dama_progress_has_solved_own(self->services->progress, set, i));
}

static void add_rows(DamaSetPage *self, const DamaPuzzleSet *set, uint32_t until) {
  for (; self->rows < MIN(until, set->puzzles->len); self->rows++)
    gtk_list_box_append(self->list, row_new(self, set, self->rows));
  gtk_widget_set_visible(self->more, self->rows < set->puzzles->len);
  show_progress(self);
}

static void fill(DamaSetPage *self) {
  const DamaPuzzleSet *set = set_of(self);
  if (!set)
    return;
  const uint32_t wanted = MAX(self->rows, ROWS_AT_A_TIME);
  dama_list_box_truncate(self->list, 0);
  self->rows = 0;
  gtk_label_set_text(self->title, set->name);
  add_rows(self, set, wanted);
}

static void on_more(DamaSetPage *self) {
  const uint32_t first = self->rows;
  if (!set_of(self))
    return;
  add_rows(self, set_of(self), first + ROWS_AT_A_TIME);
  gtk_widget_grab_focus(GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, (int)first)));
}

static void on_solve(DamaSetPage *self) {
  const DamaPuzzleSet *set = set_of(self);
  if (set)
    dama_coach_start_set(self->coach, set, 0, is_all_solved(self, set));
}

static void on_row(DamaSetPage *self, GtkListBoxRow *row) {
  if (set_of(self))
    dama_coach_start_set(self->coach, set_of(self), gtk_list_box_row_get_index(row), true);
}

/* "set.print" is the window's "print-puzzles" for this set, and so on. */
static void pass_on(GtkWidget *widget, const char *action, GVariant *parameter) {
  g_autofree char *name = g_strconcat("win", strchr(action, '.'), "-puzzles", NULL);
  gtk_widget_activate_action(widget, name, "x", DAMA_SET_PAGE(widget)->id);
}

static void leave(GtkWidget *widget, const char *action, GVariant *parameter) {
  gtk_widget_activate_action(widget, "learn.open-set", "x", INT64_C(0));
}

static gboolean grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(DAMA_SET_PAGE(widget)->solve));
}

static void dama_set_page_class_init(DamaSetPageClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  widget_class->grab_focus = grab_focus;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/learn/set-page.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaSetPage, title);
  gtk_widget_class_bind_template_child(widget_class, DamaSetPage, subtitle);
  gtk_widget_class_bind_template_child(widget_class, DamaSetPage, solve);
  gtk_widget_class_bind_template_child(widget_class, DamaSetPage, list);
  gtk_widget_class_bind_template_child(widget_class, DamaSetPage, more);
  gtk_widget_class_bind_template_callback(widget_class, on_solve);
  gtk_widget_class_bind_template_callback(widget_class, on_row);
  gtk_widget_class_bind_template_callback(widget_class, on_more);
  gtk_widget_class_install_action(widget_class, "set.remove", "u", remove_puzzle);
  gtk_widget_class_install_action(widget_class, "set.rename", NULL, pass_on);
  gtk_widget_class_install_action(widget_class, "set.export", NULL, pass_on);
  gtk_widget_class_install_action(widget_class, "set.print", NULL, pass_on);
  gtk_widget_class_install_action(widget_class, "set.delete", NULL, delete_set);
  gtk_widget_class_install_action(widget_class, "set.leave", NULL, leave);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Left, GDK_ALT_MASK, "set.leave", NULL);
}

static void dama_set_page_init(DamaSetPage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  dama_name_from_tooltips(GTK_WIDGET(self));
}

GtkWidget *dama_set_page_new(DamaCoach *coach, const DamaServices *services, int64_t id) {
  DamaSetPage *self = g_object_new(dama_set_page_get_type(), NULL);
  self->services = services;
  self->coach = coach;
  self->id = id;
  g_signal_connect_object(services->shelf, "changed", G_CALLBACK(fill), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(services->progress, "changed", G_CALLBACK(show_progress), self,
                          G_CONNECT_SWAPPED);
  fill(self);
  return GTK_WIDGET(self);
}
