#include "ui/play/move-pair.h"

#include "ui/common/widgets.h"
#include "ui/compat/compat.h"

struct _DamaMovePair {
  GtkBox parent_instance;
  DamaDesk *desk;
  DamaMoveRow *row;

  GtkWidget *white, *black;
  GtkLabel *number;
};

G_DEFINE_FINAL_TYPE(DamaMovePair, dama_move_pair, GTK_TYPE_BOX)

static void on_cell_clicked(DamaMovePair *self, GtkWidget *button) {
  const DamaNode *node = self->row->cells[button == self->black].node;
  if (node)
    dama_desk_show(self->desk, node);
}

/* Few moves have a mark or signs, so their labels are made when needed. */
static void add_label(GtkWidget *box, const char *text, const char *style, const char *other) {
  if (!*text)
    return;
  GtkWidget *label = gtk_label_new(text);
  gtk_widget_set_css_classes(label, (const char *[]){style, other, NULL});
  gtk_widget_set_direction(label, GTK_TEXT_DIR_LTR);
  gtk_box_append(GTK_BOX(box), label);
}

static void show_cell(GtkWidget *button, const DamaMoveCell *cell) {
  gtk_widget_set_child_visible(button, cell->node != NULL);
  if (!cell->node)
    return;
  GtkWidget *box = gtk_button_get_child(GTK_BUTTON(button));
  GtkWidget *move = gtk_widget_get_first_child(box);
  gtk_label_set_text(GTK_LABEL(move), cell->text);
  while (gtk_widget_get_last_child(box) != move)
    gtk_box_remove(GTK_BOX(box), gtk_widget_get_last_child(box));
  add_label(box, cell->mark.text, "mark", cell->mark.style);
  add_label(box, cell->signs, "signs", "numeric");

  g_autoptr(GString) name = g_string_new(cell->text);
  const char *const parts[] = {cell->mark.meaning, cell->signs_meaning};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    if (parts[i])
      g_string_append_printf(name, ", %s", parts[i]);
  const bool needs_tooltip = parts[0] || parts[1] || cell->long_capture;
  gtk_widget_set_tooltip_text(button, needs_tooltip ? name->str : NULL);
  dama_set_accessible_name(button, name->str);
}

void dama_move_pair_show(DamaMovePair *self, DamaMoveRow *row, const DamaNode *current) {
  dama_set_css_class(self->white, "current", row->cells[DAMA_WHITE].node == current);
  dama_set_css_class(self->black, "current", row->cells[DAMA_BLACK].node == current);
  if (row == self->row)
    return;
  g_clear_pointer(&self->row, dama_move_row_unref);
  self->row = dama_move_row_ref(row);
  g_autofree char *number = g_strdup_printf("%u", row->number);
  gtk_label_set_text(self->number, number);
  show_cell(self->white, &row->cells[DAMA_WHITE]);
  show_cell(self->black, &row->cells[DAMA_BLACK]);
}

static void dama_move_pair_finalize(GObject *object) {
  g_clear_pointer(&DAMA_MOVE_PAIR(object)->row, dama_move_row_unref);
  G_OBJECT_CLASS(dama_move_pair_parent_class)->finalize(object);
}

static void dama_move_pair_class_init(DamaMovePairClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = dama_move_pair_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/play/move-pair.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaMovePair, white);
  gtk_widget_class_bind_template_child(widget_class, DamaMovePair, black);
  gtk_widget_class_bind_template_child(widget_class, DamaMovePair, number);
  gtk_widget_class_bind_template_callback(widget_class, on_cell_clicked);
}

static void dama_move_pair_init(DamaMovePair *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  dama_keep_left_to_right(GTK_WIDGET(self));
}

GtkWidget *dama_move_pair_new(DamaDesk *desk) {
  DamaMovePair *self = g_object_new(DAMA_TYPE_MOVE_PAIR, NULL);
  self->desk = desk;
  return GTK_WIDGET(self);
}
