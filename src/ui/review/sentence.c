#include "ui/review/sentence.h"

#include "rules/rules.h"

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
