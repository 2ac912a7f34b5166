#include "ui/play/move-list.h"

#include "base/i18n.h"
#include "ui/common/desk-box.h"
#include "ui/compat/compat.h"
#include "ui/entry/move-menu.h"
#include "ui/play/move-pair.h"
#include "ui/play/move-text.h"

#define DAMA_TYPE_MOVE_LIST_VIEW (dama_move_list_view_get_type())
G_DECLARE_FINAL_TYPE(DamaMoveListView, dama_move_list_view, DAMA, MOVE_LIST_VIEW, DamaDeskBox)

/* The list's model only counts the rows: a bound item draws the row at its position. A row
 * that stays the same stays the same object, and its widget is left alone. */
struct _DamaMoveListView {
  DamaDeskBox parent_instance;
  GPtrArray *rows;
  guint current;
  GtkStringList *places;
  GPtrArray *bound; /* of GtkListItem */
  GtkWidget *list;
};

G_DEFINE_FINAL_TYPE(DamaMoveListView, dama_move_list_view, DAMA_TYPE_DESK_BOX)

static void draw_item(DamaMoveListView *self, GtkListItem *item) {
  const guint position = gtk_list_item_get_position(item);
  if (position >= self->rows->len)
    return;
  DamaDesk *desk = dama_desk_of(self);
  DamaMoveRow *row = self->rows->pdata[position];
  const bool pair = row->kind == DAMA_ROW_PAIR;
  GtkWidget *child = gtk_list_item_get_child(item);
  if (!child || DAMA_IS_MOVE_PAIR(child) != pair) {
    child = pair ? dama_move_pair_new(desk) : dama_move_text_new(desk);
    gtk_list_item_set_child(item, child);
  }
  if (pair)
    dama_move_pair_show(DAMA_MOVE_PAIR(child), row, dama_desk_get_shown(desk));
  else
    dama_move_text_show(DAMA_MOVE_TEXT(child), row, dama_desk_get_shown(desk));
}

static void on_bind(DamaMoveListView *self, GtkListItem *item) {
  gtk_list_item_set_activatable(item, FALSE);
  g_ptr_array_add(self->bound, item);
  draw_item(self, item);
}

static void on_unbind(DamaMoveListView *self, GtkListItem *item) {
  g_ptr_array_remove_fast(self->bound, item);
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

static void show_current(DamaMoveListView *self) {
  const DamaNode *shown = dama_desk_get_shown(dama_desk_of(self));
  guint current = 0;
  while (current < self->rows->len && !dama_move_row_has(self->rows->pdata[current], shown))
    current++;
  /* A move that was just added is shown before it has a row. */
  if (current == self->rows->len && shown->parent)
    return;
  for (guint i = 0; i < self->bound->len; i++)
    draw_item(self, self->bound->pdata[i]);
  current = shown->parent ? current : 0;
  if (current != self->current) {
    self->current = current;
    scroll_to_current(self);
  }
}

/* Returns whether the new row was replaced by the old one. */
static bool keep_row(const GPtrArray *old, guint old_index, GPtrArray *rows, guint index) {
  if (!dama_move_row_equal(old->pdata[old_index], rows->pdata[index]))
    return false;
  dama_move_row_unref(rows->pdata[index]);
  rows->pdata[index] = dama_move_row_ref(old->pdata[old_index]);
  return true;
}

static void update_rows(DamaMoveListView *self) {
  g_autoptr(GPtrArray) old = self->rows;
  GPtrArray *rows = self->rows = dama_move_rows_new(dama_desk_of(self));
  const guint common = MIN(old->len, rows->len);
  guint tail = 0;
  while (tail < common && keep_row(old, old->len - 1 - tail, rows, rows->len - 1 - tail))
    tail++;
  for (guint i = 0; i < common - tail; i++)
    keep_row(old, i, rows, i);

  g_autofree const char **added = g_new0(const char *, rows->len - common + 1);
  for (guint i = 0; i < rows->len - common; i++)
    added[i] = "";
  if (old->len != rows->len)
    gtk_string_list_splice(self->places, common - tail, old->len - common, added);
  for (guint i = 0; i < self->bound->len; i++)
    draw_item(self, self->bound->pdata[i]);
  show_current(self);
}

static void dama_move_list_view_finalize(GObject *object) {
  DamaMoveListView *self = DAMA_MOVE_LIST_VIEW(object);
  g_ptr_array_unref(self->rows);
  g_ptr_array_unref(self->bound);
  G_OBJECT_CLASS(dama_move_list_view_parent_class)->finalize(object);
}

static void dama_move_list_view_class_init(DamaMoveListViewClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = dama_move_list_view_finalize;
}

static void dama_move_list_view_init(DamaMoveListView *self) {
  self->rows = g_ptr_array_new();
  self->bound = g_ptr_array_new();
  self->places = gtk_string_list_new(NULL);

  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect_object(factory, "bind", G_CALLBACK(on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(factory, "unbind", G_CALLBACK(on_unbind), self, G_CONNECT_SWAPPED);
  self->list = gtk_list_view_new(
      GTK_SELECTION_MODEL(gtk_no_selection_new(G_LIST_MODEL(self->places))), factory);
  gtk_widget_add_css_class(self->list, "moves");
  dama_set_accessible_name(self->list, _("Moves"));

  /* The arrow keys step through the game wherever the focus is, so the list needs none. */
  GtkWidget *window = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "child", self->list, "can-focus", FALSE, "hexpand", TRUE, NULL);
  gtk_box_append(GTK_BOX(self), window);
  g_signal_connect_object(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(window)),
                          "notify::page-size", G_CALLBACK(on_resized), self, G_CONNECT_SWAPPED);
}

GtkWidget *dama_move_list_view_new(DamaDesk *desk) {
  DamaMoveListView *self = g_object_new(DAMA_TYPE_MOVE_LIST_VIEW, "desk", desk, NULL);
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "tree-changed", G_CALLBACK(update_rows));
  dama_desk_box_follow(self, dama_desk_get_guide(desk), "review-changed", G_CALLBACK(update_rows));
  dama_desk_box_follow(self, dama_desk_get_analysis(desk), "moved", G_CALLBACK(show_current));
  dama_move_menu_attach(GTK_WIDGET(self));
  update_rows(self);
  return GTK_WIDGET(self);
}
