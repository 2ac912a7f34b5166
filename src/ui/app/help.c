#include "ui/app/help.h"

#include "base/i18n.h"
#include "learn/help.h"
#include "ui/board/diagram.h"
#include "ui/compat/compat.h"

enum { DIAGRAM_SIZE = 264 };

static GtkWidget *paragraph_new(const char *text, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "wrap-mode",
                                  PANGO_WRAP_WORD_CHAR, "xalign", 0.0, NULL);
  gtk_widget_add_css_class(label, style);
  return label;
}

static GtkWidget *diagram_new(const DamaHelpTopic *topic, GSettings *settings) {
  g_auto(DamaPicture) picture = {.bottom = DAMA_WHITE};
  g_autoptr(GArray) routes = dama_help_diagram(topic, &picture.position);
  for (size_t i = 0; i < routes->len; i++) {
    const DamaRoute *route = &g_array_index(routes, DamaRoute, i);
    dama_picture_add_route(&picture, DAMA_SIGN_ARROW, DAMA_INK_GREEN, route);
    dama_picture_add_squares(&picture, DAMA_SIGN_CIRCLE, DAMA_INK_RED,
                             dama_route_taken(route, route->length));
  }
  return dama_illustration_new(settings, DIAGRAM_SIZE, &picture, _(topic->caption));
}

/* A row, so that the keyboard and a screen reader can go from topic to topic. */
static GtkWidget *topic_new(const DamaHelpTopic *topic, GSettings *settings) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  gtk_box_append(GTK_BOX(box), paragraph_new(_(topic->title), "heading"));
  gtk_box_append(GTK_BOX(box), paragraph_new(_(topic->text), "body"));
  if (topic->fen) {
    GtkWidget *diagram = diagram_new(topic, settings);
    GtkWidget *caption = paragraph_new(_(topic->caption), "caption");
    gtk_widget_add_css_class(diagram, "help-diagram");
    g_object_set(caption, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
    gtk_box_append(GTK_BOX(box), diagram);
    gtk_box_append(GTK_BOX(box), caption);
  }
  GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "child", box, NULL);
  gtk_widget_add_css_class(row, "help-topic");
  g_autofree char *spoken =
      g_strjoin("\n", _(topic->title), _(topic->text), topic->fen ? _(topic->caption) : NULL, NULL);
  gtk_accessible_update_property(GTK_ACCESSIBLE(row), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken, -1);
  return row;
}

static GtkWidget *chapter_new(const DamaHelpChapter *chapter, GSettings *settings) {
  GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, "valign",
                                 GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class(list, "boxed-list");
  gtk_widget_add_css_class(list, "help-chapter");
  for (const DamaHelpTopic *topic = chapter->topics; topic->title; topic++)
    gtk_list_box_append(GTK_LIST_BOX(list), topic_new(topic, settings));
  GtkWidget *viewport =
      g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, "child", list, NULL);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "child",
                      viewport, NULL);
}

void dama_help_show(GtkWidget *parent, GSettings *settings) {
  GtkWidget *stack = g_object_new(ADW_TYPE_VIEW_STACK, "vexpand", TRUE, NULL);
  size_t count;
  const DamaHelpChapter *chapters = dama_help_chapters(&count);
  for (size_t i = 0; i < count; i++)
    adw_view_stack_add_titled_with_icon(ADW_VIEW_STACK(stack), chapter_new(&chapters[i], settings),
                                        chapters[i].title, _(chapters[i].title), chapters[i].icon);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append(GTK_BOX(box), stack);
  gtk_box_append(GTK_BOX(box),
                 g_object_new(ADW_TYPE_VIEW_SWITCHER_BAR, "stack", stack, "reveal", TRUE, NULL));
  dama_dialog_present(parent, box,
                      &(DamaDialogOptions){.title = _("Help"), .width = 520, .height = 700});
}
