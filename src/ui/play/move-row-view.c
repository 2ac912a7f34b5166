#include "ui/play/move-row-view.h"

#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

enum { INDENT = 14, MAX_INDENTS = 6 };

#define DAMA_TYPE_MOVE_ROW_VIEW (dama_move_row_view_get_type())
G_DECLARE_FINAL_TYPE(DamaMoveRowView, dama_move_row_view, DAMA, MOVE_ROW_VIEW, GtkBox)

struct _DamaMoveRowView {
  GtkBox parent_instance;
  DamaSession *session;
  const DamaMoveRow *row;
  guint followed_link;
  guint follow_source;

  GtkWidget *pair, *white, *black;
  GtkLabel *number, *text;
};

G_DEFINE_FINAL_TYPE(DamaMoveRowView, dama_move_row_view, GTK_TYPE_BOX)

static void on_cell_clicked(DamaMoveRowView *self, GtkWidget *button) {
  const DamaNode *node = self->row ? self->row->cells[button == self->black].node : NULL;
  if (node)
    dama_session_show(self->session, node);
}

static gboolean follow_link(void *data) {
  DamaMoveRowView *self = data;
  self->follow_source = 0;
  if (self->row && self->row->links && self->followed_link < self->row->links->len)
    dama_session_show(self->session, self->row->links->pdata[self->followed_link]);
  return G_SOURCE_REMOVE;
}

/* The label still uses its link after this signal, so its text must not change yet. */
static gboolean on_link(DamaMoveRowView *self, const char *address) {
  self->followed_link = (guint)g_ascii_strtoull(address, NULL, 10);
  if (!self->follow_source)
    self->follow_source = g_idle_add(follow_link, self);
  return TRUE;
}

static void show_cell(GtkWidget *button, const DamaMoveCell *cell) {
  gtk_widget_set_child_visible(button, cell->node != NULL);
  if (!cell->node)
    return;
  GtkWidget *move = gtk_widget_get_first_child(gtk_button_get_child(GTK_BUTTON(button)));
  GtkWidget *mark = gtk_widget_get_next_sibling(move);
  gtk_label_set_text(GTK_LABEL(move), cell->text);
  gtk_label_set_text(GTK_LABEL(mark), cell->mark);
  gtk_widget_set_visible(mark, *cell->mark != '\0');
  gtk_widget_set_css_classes(mark, (const char *[]){"mark", cell->style, NULL});
  gtk_widget_set_css_classes(button,
                             (const char *[]){"flat", cell->current ? "current" : NULL, NULL});

  g_autofree char *name = g_strjoin(", ", cell->text, cell->meaning, NULL);
  const bool needs_tooltip = cell->meaning || dama_count(cell->node->move.captured) > 2;
  gtk_widget_set_tooltip_text(button, needs_tooltip ? name : NULL);
  dama_set_accessible_name(button, name);
}

void dama_move_row_view_set_row(GtkWidget *view, const DamaMoveRow *row) {
  DamaMoveRowView *self = DAMA_MOVE_ROW_VIEW(view);
  const bool same = self->row && row && dama_move_row_equal(self->row, row);
  self->row = row;
  if (!row || same)
    return;

  gtk_widget_set_visible(self->pair, !row->markup);
  gtk_widget_set_visible(GTK_WIDGET(self->text), row->markup != NULL);
  if (row->markup) {
    gtk_label_set_markup(self->text, row->markup->str);
    gtk_widget_set_css_classes(GTK_WIDGET(self->text),
                               (const char *[]){row->depth ? "variation" : "comment", NULL});
    gtk_widget_set_margin_start(GTK_WIDGET(self->text), INDENT * MIN((int)row->depth, MAX_INDENTS));
    return;
  }
  g_autofree char *number = g_strdup_printf("%u", row->number);
  gtk_label_set_text(self->number, number);
  show_cell(self->white, &row->cells[DAMA_WHITE]);
  show_cell(self->black, &row->cells[DAMA_BLACK]);
}

static void dama_move_row_view_dispose(GObject *object) {
  g_clear_handle_id(&DAMA_MOVE_ROW_VIEW(object)->follow_source, g_source_remove);
  G_OBJECT_CLASS(dama_move_row_view_parent_class)->dispose(object);
}

static void dama_move_row_view_class_init(DamaMoveRowViewClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->dispose = dama_move_row_view_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/move-row-view.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaMoveRowView, pair);
  gtk_widget_class_bind_template_child(widget_class, DamaMoveRowView, white);
  gtk_widget_class_bind_template_child(widget_class, DamaMoveRowView, black);
  gtk_widget_class_bind_template_child(widget_class, DamaMoveRowView, number);
  gtk_widget_class_bind_template_child(widget_class, DamaMoveRowView, text);
  gtk_widget_class_bind_template_callback(widget_class, on_cell_clicked);
  gtk_widget_class_bind_template_callback(widget_class, on_link);
}

static void dama_move_row_view_init(DamaMoveRowView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  dama_keep_left_to_right(GTK_WIDGET(self));
  dama_guard_links(GTK_WIDGET(self->text));
}

GtkWidget *dama_move_row_view_new(DamaSession *session) {
  DamaMoveRowView *self = g_object_new(DAMA_TYPE_MOVE_ROW_VIEW, NULL);
  self->session = session;
  return GTK_WIDGET(self);
}
