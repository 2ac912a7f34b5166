#include "ui/common/widgets.h"

#include "rules/rules.h"

void dama_keep_left_to_right(GtkWidget *widget) {
  gtk_widget_set_direction(widget, GTK_TEXT_DIR_LTR);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    dama_keep_left_to_right(child);
}

void dama_set_css_class(GtkWidget *widget, const char *name, bool on) {
  if (on)
    gtk_widget_add_css_class(widget, name);
  else
    gtk_widget_remove_css_class(widget, name);
}

void dama_label_set_sentence(GtkLabel *label, const char *text) {
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  for (guint i = 0; text[i]; i++) {
    if (i < 2 || text[i] != '-' || dama_square_parse(text + i + 1) == DAMA_NO_SQUARE)
      continue;
    PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);
    whole->start_index = i - 2;
    whole->end_index = i + 3;
    pango_attr_list_insert(attributes, whole);
  }
  gtk_label_set_text(label, text);
  gtk_label_set_attributes(label, attributes);
}
