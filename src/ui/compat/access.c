#include "ui/compat/compat.h"

#define ANNOUNCER_KEY "dama-announcer"
#define HIDDEN_KEY "dama-hidden"
#define NAMED_KEY "dama-named"

struct _DamaAnnouncer {
  GtkWidget parent_instance;
  GtkWidget *described; /* weak: the focused widget that carries the last announcement */
};

G_DEFINE_FINAL_TYPE(DamaAnnouncer, dama_announcer, GTK_TYPE_WIDGET)

static void describe(GtkWidget *widget, const char *text) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 text ? text : "", -1);
}

static void take_description_back(DamaAnnouncer *self) {
  if (self->described)
    describe(self->described, gtk_widget_get_tooltip_text(self->described));
  g_clear_weak_pointer(&self->described);
}

static void dama_announcer_root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(dama_announcer_parent_class)->root(widget);
  GtkRoot *root = gtk_widget_get_root(widget);
  g_object_set_data(G_OBJECT(root), ANNOUNCER_KEY, widget);
  g_signal_connect_swapped(root, "notify::focus-widget", G_CALLBACK(take_description_back), widget);
}

static void dama_announcer_unroot(GtkWidget *widget) {
  GtkRoot *root = gtk_widget_get_root(widget);
  g_signal_handlers_disconnect_by_data(root, widget);
  g_object_set_data(G_OBJECT(root), ANNOUNCER_KEY, NULL);
  g_clear_weak_pointer(&DAMA_ANNOUNCER(widget)->described);
  GTK_WIDGET_CLASS(dama_announcer_parent_class)->unroot(widget);
}

/* Older toolkits show screen readers the pages of a stack that are out of sight, and the contents
 * of a closed revealer. This runs as any widget is mapped or unmapped. */
static gboolean hide_what_is_out_of_sight(GSignalInvocationHint *hint, guint count,
                                          const GValue *values, gpointer data) {
  GtkWidget *widget = g_value_get_object(values);
  const gboolean hidden = !gtk_widget_get_child_visible(widget);
  if (hidden != GPOINTER_TO_INT(g_object_get_data(G_OBJECT(widget), HIDDEN_KEY))) {
    g_object_set_data(G_OBJECT(widget), HIDDEN_KEY, GINT_TO_POINTER(hidden));
    gtk_accessible_update_state(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_STATE_HIDDEN, hidden, -1);
  }
  return TRUE;
}

#if GTK_CHECK_VERSION(4, 22, 0)
/* This toolkit leaves the items of a menu without a name. */
static gboolean name_as_mapped(GSignalInvocationHint *hint, guint count, const GValue *values,
                               gpointer data) {
  GtkWidget *widget = g_value_get_object(values);
  if (!g_str_equal(G_OBJECT_TYPE_NAME(widget), "GtkModelButton"))
    return TRUE;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    if (GTK_IS_LABEL(child) && *gtk_label_get_text(GTK_LABEL(child))) {
      gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
      dama_set_accessible_name(widget, gtk_label_get_text(GTK_LABEL(child)));
      break;
    }
  return TRUE;
}
#else
static GtkWidget *first_label(GtkWidget *widget) {
  GtkWidget *label = GTK_IS_LABEL(widget) ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !label;
       child = gtk_widget_get_next_sibling(child))
    label = first_label(child);
  return label;
}

static void name_after_label(GtkWidget *button) {
  GtkWidget *label = first_label(button);
  if (label && !g_object_get_data(G_OBJECT(button), NAMED_KEY))
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   gtk_label_get_text(GTK_LABEL(label)), -1);
}

/* Older toolkits leave a button without a name when its text is in a label of its own. Only the
 * calls meant for tests tell whether it has one. */
static gboolean name_as_mapped(GSignalInvocationHint *hint, guint count, const GValue *values,
                               gpointer data) {
  GtkAccessible *widget = g_value_get_object(values);
  if (!GTK_IS_BUTTON(widget) ||
      gtk_test_accessible_has_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL) ||
      gtk_test_accessible_has_relation(widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY))
    return TRUE;
  GtkWidget *label = first_label(GTK_WIDGET(widget));
  if (!label)
    return TRUE;
  g_signal_connect_object(label, "notify::label", G_CALLBACK(name_after_label), widget,
                          G_CONNECT_SWAPPED);
  name_after_label(GTK_WIDGET(widget));
  return TRUE;
}
#endif

static void dama_announcer_class_init(DamaAnnouncerClass *class) {
  g_signal_add_emission_hook(g_signal_lookup("map", GTK_TYPE_WIDGET), 0, name_as_mapped, NULL,
                             NULL);
  const char *const signals[] = {"map", "unmap"};
  for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
    g_signal_add_emission_hook(g_signal_lookup(signals[i], GTK_TYPE_WIDGET), 0,
                               hide_what_is_out_of_sight, NULL, NULL);

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  widget_class->root = dama_announcer_root;
  widget_class->unroot = dama_announcer_unroot;
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
}

static void dama_announcer_init(DamaAnnouncer *self) {
  gtk_widget_set_can_target(GTK_WIDGET(self), FALSE);
}

void dama_announce(GtkWidget *widget, const char *text) {
  GtkRoot *root = gtk_widget_get_root(widget);
  if (!root)
    return;
  DamaAnnouncer *announcer = g_object_get_data(G_OBJECT(root), ANNOUNCER_KEY);
  if (announcer)
    dama_set_accessible_name(GTK_WIDGET(announcer), text);
#if GTK_CHECK_VERSION(4, 14, 0)
  gtk_accessible_announce(GTK_ACCESSIBLE(root), text, GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_MEDIUM);
#else
  /* Screen readers speak a change in the description of the widget that has the focus. */
  GtkWidget *focus = gtk_root_get_focus(root);
  if (announcer && focus) {
    describe(focus, text);
    g_set_weak_pointer(&announcer->described, focus);
  }
#endif
}

void dama_set_accessible_name(GtkWidget *widget, const char *name) {
  g_object_set_data(G_OBJECT(widget), NAMED_KEY, GINT_TO_POINTER(TRUE));
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 name ? name : "", -1);
  if (GTK_IS_MENU_BUTTON(widget) || GTK_IS_DROP_DOWN(widget)) {
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    GtkWidget *button = gtk_widget_get_first_child(widget);
    gtk_accessible_reset_relation(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    dama_set_accessible_name(button, name);
  }
}

static void name_after_tooltip(GtkWidget *widget) {
  dama_set_accessible_name(widget, gtk_widget_get_tooltip_text(widget));
}

static gboolean shows_label(GtkWidget *widget) {
  if (GTK_IS_BUTTON(widget))
    return gtk_button_get_label(GTK_BUTTON(widget)) != NULL;
  if (GTK_IS_MENU_BUTTON(widget))
    return gtk_menu_button_get_label(GTK_MENU_BUTTON(widget)) != NULL;
  if (GTK_IS_CHECK_BUTTON(widget))
    return gtk_check_button_get_label(GTK_CHECK_BUTTON(widget)) != NULL;
  return GTK_IS_LABEL(widget) || GTK_IS_LIST_BOX_ROW(widget);
}

static void name_control(GtkWidget *widget) {
  if (g_object_get_data(G_OBJECT(widget), NAMED_KEY) || shows_label(widget))
    return;
  if (gtk_widget_get_tooltip_text(widget)) {
    name_after_tooltip(widget);
    g_signal_connect(widget, "notify::tooltip-text", G_CALLBACK(name_after_tooltip), NULL);
  } else if (GTK_IS_ENTRY(widget) || GTK_IS_SEARCH_ENTRY(widget)) {
    g_autofree char *placeholder = NULL;
    g_object_get(widget, "placeholder-text", &placeholder, NULL);
    if (placeholder && *placeholder)
      dama_set_accessible_name(widget, placeholder);
  }
}

void dama_name_from_tooltips(GtkWidget *widget) {
  name_control(widget);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    dama_name_from_tooltips(child);
}
