/* Two grids with rows of one height lie side by side: the ranks, names and points stay in view,
 * while the results scroll sideways. */
#include "ui/games/cross-table-view.h"

#include "base/i18n.h"
#include "session/library/collections.h"
#include "session/library/questions.h"
#include "session/signals.h"
#include "ui/common/figures.h"
#include "ui/common/narrow-bin.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/games/cross-table-text.h"
#include "ui/games/game-commands.h"
#include "ui/games/game-text.h"

#define ROW_KEY "dama-table-row"
#define GAMES_KEY "dama-table-games"

enum { NARROW_NAME_CHARS = 11, WIDE_NAME_CHARS = 26, CELLS_A_FRAME = 150 };

enum { GAMES_WANTED, SIGNALS };

static guint signals[SIGNALS];

struct _DamaCrossTableView {
  AdwBin parent;
  const DamaServices *services;
  int64_t collection;
  GCancellable *asking;
  DamaCrossTable *table; /* NULL until it is read */
  GPtrArray *buttons; /* lent: for each row its name, and then a cell or NULL for each opponent */
  uint32_t filled;    /* the rows that have their results */
  guint filling;

  GObject *frame;
  GtkStack *stack;
  GtkGrid *players;
  GtkGrid *results;
  GtkAdjustment *sideways;
  GtkWidget *scrollbar;
  GtkLabel *legend;
  AdwStatusPage *none;
};

G_DEFINE_FINAL_TYPE(DamaCrossTableView, dama_cross_table_view, ADW_TYPE_BIN)

static const DamaTableRow *row_at(const DamaCrossTableView *self, uint32_t index) {
  return &g_array_index(self->table->rows, DamaTableRow, index);
}

static uint32_t count_columns(const DamaCrossTableView *self) {
  return self->table->rows->len + 1;
}

static void **button_at(const DamaCrossTableView *self, uint32_t column, uint32_t index) {
  return &self->buttons->pdata[(size_t)index * count_columns(self) + column];
}

/* How many of the row's games, from `first` on, have one opponent. */
static uint32_t count_run(const DamaTableRow *row, const DamaEncounter *first) {
  const DamaEncounter *end = &g_array_index(row->encounters, DamaEncounter, row->encounters->len);
  uint32_t count = 1;
  while (first + count < end && first[count].opponent == first->opponent)
    count++;
  return count;
}

static void on_clicked(DamaCrossTableView *self, GObject *button) {
  const DamaTableRow *row = g_object_get_data(button, ROW_KEY);
  const DamaEncounter *first = g_object_get_data(button, GAMES_KEY);
  const char *players[] = {row->name, first ? row_at(self, first->opponent)->name : NULL, NULL};
  if (first && count_run(row, first) == 1)
    dama_games_open(self->services, first->game);
  else
    g_signal_emit(self, signals[GAMES_WANTED], 0, players);
}

/* Takes `text`. */
static GtkWidget *figure_new(char *text, const char *css_class) {
  g_autofree char *taken = text;
  GtkWidget *label = gtk_label_new(taken);
  gtk_widget_add_css_class(label, css_class);
  dama_keep_left_to_right(label);
  return label;
}

/* Takes `name`. */
static GtkWidget *button_new(DamaCrossTableView *self, const DamaTableRow *row, GtkWidget *child,
                             char *name) {
  g_autofree char *taken = name;
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", child, "has-frame", FALSE,
                                   "tooltip-text", taken, NULL);
  dama_set_accessible_name(button, taken);
  g_object_set_data(G_OBJECT(button), ROW_KEY, (void *)row);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_clicked), self);
  return button;
}

static void put(GtkGrid *grid, GtkWidget *cell, uint32_t column, uint32_t line) {
  gtk_grid_attach(grid, cell, (int)column, (int)line, 1, 1);
}

static void put_heading(GtkGrid *grid, const char *text, uint32_t column) {
  GtkWidget *label = gtk_label_new(text);
  gtk_widget_add_css_class(label, "head");
  put(grid, label, column, 0);
}

/* Rules lie behind the cells, so that a pair without a game needs no widget. */
static void put_rule(GtkGrid *grid, const char *css_class, GdkRectangle cells) {
  GtkWidget *rule = g_object_new(ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                 "css-classes", (const char *[]){css_class, NULL}, NULL);
  gtk_grid_attach(grid, rule, cells.x, cells.y, cells.width, cells.height);
}

static void put_rules(DamaCrossTableView *self) {
  const int players = (int)self->table->rows->len;
  for (int i = 1; i <= players; i++) {
    put_rule(self->players, "across", (GdkRectangle){0, i, 3, 1});
    put_rule(self->results, "across", (GdkRectangle){0, i, players + 2, 1});
    put_rule(self->results, "down", (GdkRectangle){i - 1, 0, 1, players + 1});
  }
}

static void put_player(DamaCrossTableView *self, uint32_t index) {
  const DamaTableRow *row = row_at(self, index);
  g_autofree char *line = dama_one_line(row->name);
  GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", line, "xalign", 0.0, "ellipsize",
                                 PANGO_ELLIPSIZE_END, NULL);
  *button_at(self, 0, index) = button_new(self, row, name, dama_table_row_text(row));
  const bool shared = (index > 0 && row[-1].rank == row->rank) ||
                      (index + 1 < self->table->rows->len && row[1].rank == row->rank);
  put(self->players, figure_new(g_strdup_printf("%u%s", row->rank, shared ? "=" : ""), "rank"), 0,
      index + 1);
  put(self->players, *button_at(self, 0, index), 1, index + 1);
  put(self->players, figure_new(dama_quarters_text(2 * row->score), "points"), 2, index + 1);
  put(self->results, figure_new(NULL, "diagonal"), index, index + 1);
}

static void put_results(DamaCrossTableView *self, uint32_t index) {
  const DamaTableRow *row = row_at(self, index);
  const uint32_t players = self->table->rows->len;
  for (uint32_t i = 0, count = 0; i < row->encounters->len; i += count) {
    const DamaEncounter *games = &g_array_index(row->encounters, DamaEncounter, i);
    count = count_run(row, games);
    GtkWidget *cell =
        button_new(self, row, figure_new(dama_encounters_figures(games, count), "numeric"),
                   dama_encounters_text(self->table, row, games, count));
    g_object_set_data(G_OBJECT(cell), GAMES_KEY, (void *)games);
    *button_at(self, games->opponent + 1, index) = cell;
    put(self->results, cell, games->opponent, index + 1);
  }
  put(self->results, figure_new(g_strdup_printf("%u", row->finished), "total"), players, index + 1);
  put(self->results, figure_new(dama_quarters_text(row->tie_break), "total"), players + 1,
      index + 1);
}

static void put_headings(DamaCrossTableView *self) {
  const uint32_t players = self->table->rows->len;
  put_heading(self->players, _("Player"), 1);
  gtk_widget_set_halign(gtk_grid_get_child_at(self->players, 1, 0), GTK_ALIGN_START);
  /* Translators: a narrow column's heading, for "Points". */
  put_heading(self->players, _("Pts"), 2);
  for (uint32_t i = 0; i < players; i++) {
    g_autofree char *name = dama_one_line(row_at(self, i)->name);
    GtkWidget *number = figure_new(g_strdup_printf("%u", i + 1), "head");
    gtk_widget_set_tooltip_text(number, name);
    put(self->results, number, i, 0);
  }
  put_heading(self->results, _("Games"), players);
  put_heading(self->results, _("Tie-Break"), players + 1);
}

static void fit_names(DamaCrossTableView *self) {
  gboolean narrow = FALSE;
  g_object_get(self->frame, "narrow", &narrow, NULL);
  for (uint32_t i = 0; self->table && i < self->table->rows->len; i++) {
    GtkLabel *name = GTK_LABEL(gtk_button_get_child(*button_at(self, 0, i)));
    const int chars = narrow ? NARROW_NAME_CHARS : WIDE_NAME_CHARS;
    gtk_label_set_max_width_chars(name, chars);
    gtk_label_set_width_chars(name, MIN(chars, (int)g_utf8_strlen(gtk_label_get_text(name), -1)));
  }
}

/* From the front, which is several times quicker for thousands of cells. */
static void empty(GtkGrid *grid) {
  for (GtkWidget *cell = NULL; (cell = gtk_widget_get_first_child(GTK_WIDGET(grid)));)
    gtk_grid_remove(grid, cell);
}

static void show_none(DamaCrossTableView *self, const char *cause) {
  g_autofree char *markup = g_markup_escape_text(cause, -1);
  adw_status_page_set_description(self->none, markup);
  gtk_stack_set_visible_child_name(self->stack, "none");
}

/* Takes `table`, which may be NULL. */
static void set_table(DamaCrossTableView *self, DamaCrossTable *table) {
  if (self->filling)
    gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->filling);
  self->filling = 0;
  self->filled = 0;
  g_ptr_array_set_size(self->buttons, 0);
  empty(self->players);
  empty(self->results);
  g_clear_pointer(&self->table, dama_cross_table_free);
  self->table = table;
}

/* A large table has thousands of cells, so each frame adds a few rows of them. */
static gboolean fill_rows(GtkWidget *widget, GdkFrameClock *clock, void *data) {
  DamaCrossTableView *self = DAMA_CROSS_TABLE_VIEW(widget);
  const uint32_t players = self->table->rows->len;
  for (uint32_t cells = 0; cells < CELLS_A_FRAME && self->filled < players; self->filled++) {
    put_results(self, self->filled);
    cells += MIN(row_at(self, self->filled)->encounters->len, players);
  }
  if (self->filled < players)
    return G_SOURCE_CONTINUE;
  self->filling = 0;
  return G_SOURCE_REMOVE;
}

static void build(DamaCrossTableView *self) {
  g_ptr_array_set_size(self->buttons, (int)(self->table->rows->len * count_columns(self)));
  put_rules(self);
  put_headings(self);
  for (uint32_t i = 0; i < self->table->rows->len; i++)
    put_player(self, i);
  if (fill_rows(GTK_WIDGET(self), NULL, NULL))
    self->filling = gtk_widget_add_tick_callback(GTK_WIDGET(self), fill_rows, NULL, NULL);
  fit_names(self);
  g_autofree char *legend = dama_cross_table_legend(self->table);
  gtk_label_set_text(self->legend, legend);
  gtk_stack_set_visible_child_name(self->stack, "table");
}

static void on_read(GObject *library, GAsyncResult *result, void *data) {
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaCrossTable) table =
      dama_library_cross_table_finish(DAMA_LIBRARY(library), result, &error);
  DamaCrossTableView *self = data;
  /* One that is as it was keeps its focus and its place. */
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
      (table && self->table && dama_cross_table_equal(table, self->table)))
    return;
  set_table(self, g_steal_pointer(&table));
  g_autofree char *limits = g_strdup_printf(_("A cross-table has at most %u players and %u games"),
                                            DAMA_MAX_TABLE_PLAYERS, DAMA_MAX_TABLE_GAMES);
  if (error)
    show_none(self, error->message);
  else if (self->table->too_large)
    show_none(self, limits);
  else if (self->table->rows->len == 0)
    show_none(self, _("No game in this collection names both its players"));
  else
    build(self);
}

static void read_again(DamaCrossTableView *self) {
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    dama_library_cross_table_async(self->services->library, self->collection,
                                   dama_cancellable_renew(&self->asking), on_read, self);
}

/* Left alone, a table that reads from the right would begin at its end. */
static void on_width_changed(DamaCrossTableView *self) {
  const double hidden =
      gtk_adjustment_get_upper(self->sideways) - gtk_adjustment_get_page_size(self->sideways);
  gtk_widget_set_child_visible(self->scrollbar, hidden > 0);
  if (gtk_widget_get_direction(GTK_WIDGET(self)) == GTK_TEXT_DIR_RTL)
    gtk_adjustment_set_value(self->sideways, hidden);
}

/* Passes over the pairs without a game. Returns false at the table's edge. */
static bool move_focus(DamaCrossTableView *self, uint32_t from, int across, int down) {
  const uint32_t columns = count_columns(self);
  uint32_t column = from % columns + (uint32_t)across;
  uint32_t index = from / columns + (uint32_t)down;
  for (; column < columns && index < columns - 1;
       column += (uint32_t)across, index += (uint32_t)down)
    if (*button_at(self, column, index))
      return gtk_widget_grab_focus(*button_at(self, column, index));
  return false;
}

/* The arrow keys go from cell to cell, and Tab leaves the table. */
static gboolean dama_cross_table_view_focus(GtkWidget *widget, GtkDirectionType direction) {
  DamaCrossTableView *self = DAMA_CROSS_TABLE_VIEW(widget);
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(widget));
  guint from = 0;
  if (!focus || !g_ptr_array_find(self->buttons, focus, &from))
    return self->buttons->len > 0 && gtk_widget_grab_focus(self->buttons->pdata[0]);
  const int onward = gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL ? -1 : 1;
  const int across = onward * ((direction == GTK_DIR_RIGHT) - (direction == GTK_DIR_LEFT));
  const int down = (direction == GTK_DIR_DOWN) - (direction == GTK_DIR_UP);
  return (across || down) && (move_focus(self, from, across, down) || direction != GTK_DIR_UP);
}

GtkWidget *dama_cross_table_view_new(const DamaServices *services, int64_t collection) {
  DamaCrossTableView *self = g_object_new(DAMA_TYPE_CROSS_TABLE_VIEW, NULL);
  self->services = services;
  self->collection = collection;
  g_signal_connect_object(services->library, "changed", G_CALLBACK(read_again), self,
                          G_CONNECT_SWAPPED);
  return GTK_WIDGET(self);
}

static void dama_cross_table_view_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(dama_cross_table_view_parent_class)->map(widget);
  read_again(DAMA_CROSS_TABLE_VIEW(widget));
}

static void dama_cross_table_view_unmap(GtkWidget *widget) {
  dama_cancellable_clear(&DAMA_CROSS_TABLE_VIEW(widget)->asking);
  GTK_WIDGET_CLASS(dama_cross_table_view_parent_class)->unmap(widget);
}

static void dama_cross_table_view_finalize(GObject *object) {
  DamaCrossTableView *self = DAMA_CROSS_TABLE_VIEW(object);
  g_clear_pointer(&self->table, dama_cross_table_free);
  g_ptr_array_unref(self->buttons);
  G_OBJECT_CLASS(dama_cross_table_view_parent_class)->finalize(object);
}

static void dama_cross_table_view_class_init(DamaCrossTableViewClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = dama_cross_table_view_finalize;
  widget_class->map = dama_cross_table_view_map;
  widget_class->unmap = dama_cross_table_view_unmap;
  widget_class->focus = dama_cross_table_view_focus;
  signals[GAMES_WANTED] = dama_signal_new(class, "games-wanted", G_TYPE_STRV);
  g_type_ensure(DAMA_TYPE_NARROW_BIN);
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/games/cross-table-view.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaCrossTableView, frame);
  gtk_widget_class_bind_template_child(widget_class, DamaCrossTableView, stack);
  gtk_widget_class_bind_template_child(widget_class, DamaCrossTableView, players);
  gtk_widget_class_bind_template_child(widget_class, DamaCrossTableView, results);
  gtk_widget_class_bind_template_child(widget_class, DamaCrossTableView, sideways);
  gtk_widget_class_bind_template_child(widget_class, DamaCrossTableView, scrollbar);
  gtk_widget_class_bind_template_child(widget_class, DamaCrossTableView, legend);
  gtk_widget_class_bind_template_child(widget_class, DamaCrossTableView, none);
  gtk_widget_class_bind_template_callback(widget_class, fit_names);
  gtk_widget_class_bind_template_callback(widget_class, on_width_changed);
}

/* A scrolled window takes every turn of the wheel, also in a direction in which it cannot move. */
static void leave_wheel_to_parent(GtkWidget *scroller) {
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(scroller);
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) each = g_list_model_get_item(controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_SCROLL(each))
      gtk_event_controller_scroll_set_flags(GTK_EVENT_CONTROLLER_SCROLL(each),
                                            GTK_EVENT_CONTROLLER_SCROLL_HORIZONTAL |
                                                GTK_EVENT_CONTROLLER_SCROLL_KINETIC);
  }
}

static void dama_cross_table_view_init(DamaCrossTableView *self) {
  self->buttons = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  leave_wheel_to_parent(
      gtk_widget_get_ancestor(GTK_WIDGET(self->results), GTK_TYPE_SCROLLED_WINDOW));
  dama_keep_left_to_right(self->scrollbar); /* as the viewport counts */
}
