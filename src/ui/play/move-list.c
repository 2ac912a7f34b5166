#include "ui/play/move-list.h"

#include "base/i18n.h"
#include "ui/compat/compat.h"
#include "ui/play/move-row-view.h"

#define DAMA_TYPE_MOVE_LIST_VIEW (dama_move_list_view_get_type())
G_DECLARE_FINAL_TYPE(DamaMoveListView, dama_move_list_view, DAMA, MOVE_LIST_VIEW, AdwBin)

/* The list's model only counts the rows: a bound item draws the row at its position. So a change
 * redraws rows in place, and neither the scroll position nor the focus is lost. */
struct _DamaMoveListView {
  AdwBin parent_instance;
  DamaSession *session;
  GArray *rows;
  guint current;
  GtkStringList *places;
  GPtrArray *bound; /* of GtkListItem */
  GtkWidget *list;
};

G_DEFINE_FINAL_TYPE(DamaMoveListView, dama_move_list_view, ADW_TYPE_BIN)

static void draw_item(DamaMoveListView *self, GtkListItem *item) {
  const guint position = gtk_list_item_get_position(item);
  dama_move_row_view_set_row(
      gtk_list_item_get_child(item),
      position < self->rows->len ? &g_array_index(self->rows, DamaMoveRow, position) : NULL);
}

static void on_setup(DamaMoveListView *self, GtkListItem *item) {
  gtk_list_item_set_activatable(item, FALSE);
  gtk_list_item_set_child(item, dama_move_row_view_new(self->session));
}

static void on_bind(DamaMoveListView *self, GtkListItem *item) {
  g_ptr_array_add(self->bound, item);
  draw_item(self, item);
}

static void on_unbind(DamaMoveListView *self, GtkListItem *item) {
  g_ptr_array_remove_fast(self->bound, item);
  dama_move_row_view_set_row(gtk_list_item_get_child(item), NULL);
}

static void scroll_to_current(DamaMoveListView *self) {
  if (self->rows->len > 0)
    gtk_widget_activate_action(self->list, "list.scroll-to-item", "u", self->current);
}

static gboolean scroll_when_idle(void *self) {
  if (gtk_widget_get_mapped(self))
    scroll_to_current(self);
  return G_SOURCE_REMOVE;
}

/* The list ignores a request to scroll while it is being given its new height. */
static void on_resized(DamaMoveListView *self) {
  g_idle_add_full(G_PRIORITY_HIGH_IDLE, scroll_when_idle, g_object_ref(self), g_object_unref);
}

static void update(DamaMoveListView *self) {
  const guint was_current = self->current;
  g_autoptr(GArray) old_rows = self->rows;
  self->rows = dama_move_rows_new(self->session, &self->current);

  const guint kept = MIN(old_rows->len, self->rows->len);
  g_autofree const char **added = g_new0(const char *, self->rows->len - kept + 1);
  for (guint i = 0; i < self->rows->len - kept; i++)
    added[i] = "";
  gtk_string_list_splice(self->places, kept, old_rows->len - kept, added);
  for (guint i = 0; i < self->bound->len; i++)
    draw_item(self, self->bound->pdata[i]);
  if (self->current != was_current)
    scroll_to_current(self);
}

static void dama_move_list_view_finalize(GObject *object) {
  DamaMoveListView *self = DAMA_MOVE_LIST_VIEW(object);
  g_array_unref(self->rows);
  g_ptr_array_unref(self->bound);
  G_OBJECT_CLASS(dama_move_list_view_parent_class)->finalize(object);
}

static void dama_move_list_view_class_init(DamaMoveListViewClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = dama_move_list_view_finalize;
}

static void dama_move_list_view_init(DamaMoveListView *self) {
  self->rows = g_array_new(FALSE, FALSE, sizeof(DamaMoveRow));
  self->bound = g_ptr_array_new();
  self->places = gtk_string_list_new(NULL);

  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect_object(factory, "setup", G_CALLBACK(on_setup), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(factory, "bind", G_CALLBACK(on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(factory, "unbind", G_CALLBACK(on_unbind), self, G_CONNECT_SWAPPED);
  self->list = gtk_list_view_new(
      GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->places))), factory);
  gtk_widget_add_css_class(self->list, "moves");
  dama_set_accessible_name(self->list, _("Moves"));

  /* The arrow keys step through the game wherever the focus is, so the list needs none. */
  GtkWidget *window = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "child", self->list, "can-focus", FALSE, NULL);
  adw_bin_set_child(ADW_BIN(self), window);
  g_signal_connect_object(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(window)),
                          "notify::page-size", G_CALLBACK(on_resized), self, G_CONNECT_SWAPPED);
}

GtkWidget *dama_move_list_view_new(DamaSession *session) {
  DamaMoveListView *self = g_object_new(DAMA_TYPE_MOVE_LIST_VIEW, NULL);
  self->session = session;
  g_signal_connect_object(session, "changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
  update(self);
  return GTK_WIDGET(self);
}
