#include "ui/common/widgets.h"

#include "base/i18n.h"
#include "rules/rules.h"
#include "ui/compat/compat.h"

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

void dama_label_set_optional(GtkLabel *label, const char *text) {
  gtk_label_set_text(label, text ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(label), text != NULL);
}

void dama_list_box_truncate(GtkListBox *list, int count) {
  for (GtkListBoxRow *spare = NULL; (spare = gtk_list_box_get_row_at_index(list, count));)
    gtk_list_box_remove(list, GTK_WIDGET(spare));
}

GtkWidget *dama_cancel_button_new(void) {
  GtkWidget *button = gtk_button_new_with_mnemonic(_("_Cancel"));
  g_signal_connect(button, "clicked", G_CALLBACK(dama_dialog_close), NULL);
  return button;
}

GtkWidget *dama_wrapping_button_new(const char *label) {
  GtkWidget *text = g_object_new(GTK_TYPE_LABEL, "label", label, "wrap", TRUE, "wrap-mode",
                                 PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", text, NULL);
  dama_set_accessible_name(button, label);
  return button;
}

static void build_menu(GtkMenuButton *button, void *menu) {
  if (!gtk_menu_button_get_popover(button))
    gtk_menu_button_set_menu_model(button, menu);
}

void dama_menu_button_set_later(GtkWidget *button, GMenuModel *menu) {
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), build_menu, g_object_ref(menu),
                                        g_object_unref);
}
