#include "ui/people/chooser.h"

#include "base/i18n.h"
#include "ui/compat/compat.h"

#define ACTION_KEY "dama-action"
#define PROFILES_KEY "dama-profiles"

enum { NAME_WIDTH = 14 };

GtkWidget *dama_avatar_new(const char *name, int size) {
  return g_object_new(ADW_TYPE_AVATAR, "size", size, "text", name, "show-initials", TRUE, "valign",
                      GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
}

static void fill_menu(GMenu *menu, DamaProfiles *profiles) {
  const GArray *all = dama_profiles_get_all(profiles);
  g_menu_remove_all(menu);
  for (uint32_t i = 0; i < all->len; i++) {
    const DamaProfile *profile = &g_array_index(all, DamaProfile, i);
    g_autoptr(GString) label = g_string_new(profile->name);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, g_object_get_data(G_OBJECT(menu), ACTION_KEY), "x",
                                      (gint64)profile->id);
    g_menu_append_item(menu, item);
  }
}

GMenu *dama_profile_menu_new(DamaProfiles *profiles, const char *action) {
  GMenu *menu = g_menu_new();
  g_object_set_data_full(G_OBJECT(menu), ACTION_KEY, g_strdup(action), g_free);
  g_signal_connect_object(profiles, "changed", G_CALLBACK(fill_menu), menu, G_CONNECT_SWAPPED);
  fill_menu(menu, profiles);
  return menu;
}

static void show_if_several(GtkWidget *widget, DamaProfiles *profiles) {
  gtk_widget_set_visible(widget, dama_profiles_get_all(profiles)->len > 1);
}

void dama_show_with_profiles(GtkWidget *widget, DamaProfiles *profiles) {
  g_signal_connect_object(profiles, "changed", G_CALLBACK(show_if_several), widget,
                          G_CONNECT_SWAPPED);
  show_if_several(widget, profiles);
}

static void on_chosen(GSimpleAction *action, GVariant *id, GtkEditable *row) {
  const GArray *all = dama_profiles_get_all(g_object_get_data(G_OBJECT(row), PROFILES_KEY));
  const DamaProfile *profile = dama_profile_with_id(all, g_variant_get_int64(id));
  if (profile)
    gtk_editable_set_text(row, profile->name);
}

static void mark_typed(GSimpleAction *action, GtkEditable *row) {
  const GArray *all = dama_profiles_get_all(g_object_get_data(G_OBJECT(row), PROFILES_KEY));
  const DamaProfile *profile = dama_profile_with_name(all, gtk_editable_get_text(row));
  g_simple_action_set_state(action, g_variant_new_int64(profile ? profile->id : 0));
}

static void name_after_row(GtkWidget *button, GParamSpec *spec, AdwPreferencesRow *row) {
  /* Translators: %s names a field, such as "White’s name". */
  g_autofree char *name =
      g_strdup_printf(_("Choose a Profile: %s"), adw_preferences_row_get_title(row));
  gtk_widget_set_tooltip_text(button, name);
  dama_set_accessible_name(button, name);
}

void dama_profile_chooser_attach(AdwEntryRow *row, DamaProfiles *profiles) {
  g_object_set_data(G_OBJECT(row), PROFILES_KEY, profiles);
  g_autoptr(GSimpleAction) choose =
      g_simple_action_new_stateful("choose", G_VARIANT_TYPE_INT64, g_variant_new_int64(0));
  g_signal_connect_object(choose, "activate", G_CALLBACK(on_chosen), row, 0);
  g_signal_connect_object(row, "changed", G_CALLBACK(mark_typed), choose, G_CONNECT_SWAPPED);
  mark_typed(choose, GTK_EDITABLE(row));
  g_autoptr(GSimpleActionGroup) actions = g_simple_action_group_new();
  g_action_map_add_action(G_ACTION_MAP(actions), G_ACTION(choose));

  g_autoptr(GMenu) menu = dama_profile_menu_new(profiles, "seat.choose");
  GtkWidget *button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "avatar-default-symbolic",
                   "always-show-arrow", TRUE, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_insert_action_group(button, "seat", G_ACTION_GROUP(actions));
  gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(button), G_MENU_MODEL(menu));
  g_signal_connect_object(row, "notify::title", G_CALLBACK(name_after_row), button,
                          G_CONNECT_SWAPPED);
  name_after_row(button, NULL, ADW_PREFERENCES_ROW(row));
  dama_show_with_profiles(button, profiles);
  adw_entry_row_add_suffix(row, button);
}

/* The strip */

static GtkWidget *chip_new(void) {
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_box_append(GTK_BOX(content), dama_avatar_new(NULL, DAMA_SMALL_AVATAR));
  gtk_box_append(GTK_BOX(content), g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END,
                                                "max-width-chars", NAME_WIDTH, NULL));
  return g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", content, "has-frame", FALSE, NULL);
}

/* The buttons stay, so that the one that was pressed keeps the focus. */
static void fill_strip(GtkBox *row, DamaProfiles *profiles) {
  const GArray *all = dama_profiles_get_all(profiles);
  GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(row));
  for (uint32_t i = 0; i < all->len; i++, button = gtk_widget_get_next_sibling(button)) {
    const DamaProfile *profile = &g_array_index(all, DamaProfile, i);
    if (!button) {
      button = chip_new();
      gtk_box_append(row, button);
    }
    GtkWidget *content = gtk_button_get_child(GTK_BUTTON(button));
    adw_avatar_set_text(ADW_AVATAR(gtk_widget_get_first_child(content)), profile->name);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(content)), profile->name);
    dama_set_accessible_name(button, profile->name);
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "x", (gint64)profile->id);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.profile");
  }
  for (GtkWidget *next = NULL; button; button = next) {
    next = gtk_widget_get_next_sibling(button);
    gtk_box_remove(row, button);
  }
}

GtkWidget *dama_profile_strip_new(DamaProfiles *profiles) {
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", row, "scroll-to-focus", TRUE,
                                     "hscroll-policy", GTK_SCROLL_NATURAL, NULL);
  GtkWidget *strip = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "vscrollbar-policy",
                                  GTK_POLICY_NEVER, NULL);
  g_signal_connect_object(profiles, "changed", G_CALLBACK(fill_strip), row, G_CONNECT_SWAPPED);
  fill_strip(GTK_BOX(row), profiles);
  dama_show_with_profiles(strip, profiles);
  return strip;
}
