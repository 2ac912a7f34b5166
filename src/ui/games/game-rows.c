/* GtkListView builds, measures and draws a widget for each of 200 items, however few are in view.
 * So it gets empty slots, and only those in or near the view are lent a row. */
#include "ui/games/game-rows.h"

#include "ui/games/game-row.h"

#define ROWS_KEY "dama-game-rows"

enum { ROWS_BEYOND_VIEW = 1, USUAL_HEIGHT = 80 };

typedef struct {
  const DamaServices *services;
  DamaGameList *list;
  DamaNarrowBin *frame;
  GtkAdjustment *adjustment;
  GHashTable *bound; /* of GtkListItem */
  GPtrArray *spare;  /* of DamaGameRow */
  int height;        /* of an empty slot */
  guint update_source;
} Rows;

static Rows *rows_of(void *factory) {
  return g_object_get_data(factory, ROWS_KEY);
}

static void rows_free(void *data) {
  Rows *self = data;
  g_clear_handle_id(&self->update_source, g_source_remove);
  g_signal_handlers_disconnect_by_data(self->adjustment, self);
  g_object_unref(self->adjustment);
  g_object_unref(self->list);
  g_hash_table_unref(self->bound);
  g_ptr_array_unref(self->spare);
  g_free(self);
}

static AdwBin *slot_of(GtkListItem *item) {
  return ADW_BIN(gtk_list_item_get_child(item));
}

static void lend_row(Rows *self, GtkListItem *item) {
  if (adw_bin_get_child(slot_of(item)))
    return;
  g_autoptr(GtkWidget) row =
      self->spare->len > 0
          ? g_ptr_array_steal_index(self->spare, self->spare->len - 1)
          : g_object_ref_sink(dama_game_row_new(self->services, self->list, self->frame));
  adw_bin_set_child(slot_of(item), row);
  gtk_widget_set_size_request(GTK_WIDGET(slot_of(item)), -1, -1);
  dama_game_row_set_item(DAMA_GAME_ROW(row), gtk_list_item_get_item(item));
}

static void take_row_back(Rows *self, GtkListItem *item) {
  GtkWidget *row = adw_bin_get_child(slot_of(item));
  if (row) {
    dama_game_row_set_item(DAMA_GAME_ROW(row), NULL);
    g_ptr_array_add(self->spare, g_object_ref(row));
    adw_bin_set_child(slot_of(item), NULL);
  }
  gtk_widget_set_size_request(GTK_WIDGET(slot_of(item)), -1, self->height);
}

/* Empty slots are as high as the lowest row, which changes with the font and the width. */
static void learn_height(Rows *self, const GList *items) {
  int lowest = G_MAXINT;
  for (const GList *link = items; link; link = link->next) {
    GtkWidget *row = adw_bin_get_child(slot_of(link->data));
    if (row && gtk_widget_get_height(row) > 0)
      lowest = MIN(lowest, gtk_widget_get_height(GTK_WIDGET(slot_of(link->data))));
  }
  if (lowest != G_MAXINT)
    self->height = lowest;
}

/* The list's own row is around the slot. */
static bool has_focus(GtkListItem *item) {
  GtkWidget *holder = gtk_widget_get_parent(GTK_WIDGET(slot_of(item)));
  return holder && gtk_widget_get_state_flags(holder) & GTK_STATE_FLAG_FOCUS_WITHIN;
}

static gboolean update(void *data) {
  Rows *self = data;
  self->update_source = 0;
  g_autoptr(GList) items = g_hash_table_get_keys(self->bound);
  learn_height(self, items);
  const double count = g_list_model_get_n_items(G_LIST_MODEL(self->list));
  const double whole = gtk_adjustment_get_upper(self->adjustment);
  const double page = gtk_adjustment_get_page_size(self->adjustment);
  /* A short list does not fill its page, and a list that has just grown is not laid out yet. */
  const double pitch = whole > page ? MAX(whole / MAX(count, 1), self->height) : self->height;
  const double top = gtk_adjustment_get_value(self->adjustment);
  const double first = top / pitch - 1 - ROWS_BEYOND_VIEW;
  const double last = (top + page) / pitch + ROWS_BEYOND_VIEW;

  g_autoptr(GPtrArray) wanted = g_ptr_array_new();
  for (const GList *link = items; link; link = link->next) {
    const guint position = gtk_list_item_get_position(link->data);
    if ((position >= first && position <= last) || has_focus(link->data))
      g_ptr_array_add(wanted, link->data);
    else
      take_row_back(self, link->data);
  }
  for (uint32_t i = 0; i < wanted->len; i++)
    lend_row(self, wanted->pdata[i]);
  return G_SOURCE_REMOVE;
}

/* Not at once, which may be in the middle of a layout, but before the next frame. */
static void schedule_update(Rows *self) {
  if (!self->update_source)
    self->update_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, update, self, NULL);
}

static void on_setup(GtkListItemFactory *factory, GtkListItem *item) {
  GtkWidget *slot = g_object_new(ADW_TYPE_BIN, "height-request", rows_of(factory)->height, NULL);
  gtk_list_item_set_child(item, slot);
}

static void on_bind(GtkListItemFactory *factory, GtkListItem *item) {
  g_hash_table_add(rows_of(factory)->bound, item);
  schedule_update(rows_of(factory));
}

static void on_unbind(GtkListItemFactory *factory, GtkListItem *item) {
  g_hash_table_remove(rows_of(factory)->bound, item);
  take_row_back(rows_of(factory), item);
}

void dama_game_rows_attach(GtkListView *view, const DamaServices *services, DamaGameList *list,
                           DamaNarrowBin *frame) {
  Rows *self = g_new0(Rows, 1);
  *self = (Rows){services,
                 g_object_ref(list),
                 frame,
                 g_object_ref(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view))),
                 g_hash_table_new(NULL, NULL),
                 g_ptr_array_new_with_free_func(g_object_unref),
                 USUAL_HEIGHT};
  g_signal_connect_swapped(self->adjustment, "changed", G_CALLBACK(schedule_update), self);
  g_signal_connect_swapped(self->adjustment, "value-changed", G_CALLBACK(schedule_update), self);

  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();
  g_object_set_data_full(G_OBJECT(factory), ROWS_KEY, self, rows_free);
  g_signal_connect(factory, "setup", G_CALLBACK(on_setup), NULL);
  g_signal_connect(factory, "bind", G_CALLBACK(on_bind), NULL);
  g_signal_connect(factory, "unbind", G_CALLBACK(on_unbind), NULL);
  gtk_list_view_set_factory(view, factory);
  g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(g_object_ref(list)));
  gtk_list_view_set_model(view, GTK_SELECTION_MODEL(model));
}

GtkWidget *dama_game_rows_get_focused(GtkListView *view) {
  GtkWidget *holder = gtk_widget_get_focus_child(GTK_WIDGET(view));
  GtkWidget *slot = holder ? gtk_widget_get_first_child(holder) : NULL;
  return slot ? adw_bin_get_child(ADW_BIN(slot)) : NULL;
}
