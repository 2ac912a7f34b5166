#include "ui/people/profiles-dialog.h"

#include "base/i18n.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/people/chooser.h"

#define ID_KEY "dama-profile"

enum { AVATAR_SIZE = 32 };

#define DAMA_TYPE_PROFILES_FORM (dama_profiles_form_get_type())
G_DECLARE_FINAL_TYPE(DamaProfilesForm, dama_profiles_form, DAMA, PROFILES_FORM, AdwBin)

struct _DamaProfilesForm {
  AdwBin parent_instance;
  DamaProfiles *profiles;
  GArray *shown; /* the ids of the profiles that have a row */

  GtkListBox *rows;
  GtkEditable *new_name;
  GtkWidget *add;
  GtkLabel *refusal;
};

G_DEFINE_FINAL_TYPE(DamaProfilesForm, dama_profiles_form, ADW_TYPE_BIN)

static void set_id(void *widget, int64_t id) {
  g_object_set_data_full(widget, ID_KEY, g_memdup2(&id, sizeof id), g_free);
}

static int64_t id_of(void *widget) {
  const int64_t *id = g_object_get_data(widget, ID_KEY);
  return id ? *id : 0;
}

static void check_name(DamaProfilesForm *self, GtkEditable *row) {
  const DamaProfile *holder =
      dama_profile_with_name(dama_profiles_get_all(self->profiles), gtk_editable_get_text(row));
  const bool taken = holder && holder->id != id_of(row);
  if (taken && !gtk_widget_get_visible(GTK_WIDGET(self->refusal)))
    dama_announce(GTK_WIDGET(self), gtk_label_get_text(self->refusal));
  dama_set_css_class(GTK_WIDGET(row), "error", taken);
  gtk_widget_set_visible(GTK_WIDGET(self->refusal), taken);
  gtk_widget_set_sensitive(
      self->add, dama_profiles_is_free(self->profiles, gtk_editable_get_text(self->new_name), 0));
}

/* A name that cannot be used gives way to the one before. */
static void apply_name(GtkEditable *row) {
  GtkWidget *form = gtk_widget_get_ancestor(GTK_WIDGET(row), DAMA_TYPE_PROFILES_FORM);
  if (!form || gtk_widget_in_destruction(form))
    return;
  DamaProfiles *profiles = DAMA_PROFILES_FORM(form)->profiles;
  dama_profiles_rename(profiles, id_of(row), gtk_editable_get_text(row));
  const DamaProfile *profile = dama_profile_with_id(dama_profiles_get_all(profiles), id_of(row));
  if (profile && !g_str_equal(profile->name, gtk_editable_get_text(row)))
    gtk_editable_set_text(row, profile->name);
}

static void on_add(DamaProfilesForm *self) {
  const char *name = gtk_editable_get_text(self->new_name);
  if (!dama_profiles_is_free(self->profiles, name, 0))
    return;
  g_autofree char *text = g_strdup_printf(_("Profile added: %s"), name);
  gtk_widget_grab_focus(GTK_WIDGET(self->new_name));
  dama_profiles_add(self->profiles, name);
  gtk_editable_set_text(self->new_name, "");
  dama_announce(GTK_WIDGET(self), text);
}

static void on_delete(DamaProfilesForm *self, GtkWidget *button) {
  gtk_widget_grab_focus(GTK_WIDGET(self->new_name));
  dama_profiles_delete(self->profiles, id_of(button));
  GtkWidget *deleted = gtk_widget_get_last_child(GTK_WIDGET(self->rows));
  gtk_widget_grab_focus(adw_action_row_get_activatable_widget(ADW_ACTION_ROW(deleted)));
  dama_announce(GTK_WIDGET(self), adw_action_row_get_subtitle(ADW_ACTION_ROW(deleted)));
}

static void on_undo(DamaProfilesForm *self, GtkWidget *button) {
  gtk_widget_grab_focus(GTK_WIDGET(self->new_name));
  dama_profiles_restore(self->profiles, id_of(button));
}

static void limit_length(GtkEditable *row) {
  gtk_text_set_max_length(GTK_TEXT(gtk_editable_get_delegate(row)), DAMA_MAX_NAME_LENGTH);
}

static GtkWidget *profile_row_new(DamaProfilesForm *self, const DamaProfile *profile, bool alone) {
  GtkWidget *row = g_object_new(ADW_TYPE_ENTRY_ROW, "title", alone ? _("Your name") : _("Name"),
                                "text", profile->name, NULL);
  GtkWidget *avatar = dama_avatar_new(NULL, AVATAR_SIZE);
  set_id(row, profile->id);
  limit_length(GTK_EDITABLE(row));
  g_object_bind_property(row, "text", avatar, "text", G_BINDING_SYNC_CREATE);
  adw_entry_row_add_prefix(ADW_ENTRY_ROW(row), avatar);
  GtkEventController *focus = gtk_event_controller_focus_new();
  g_signal_connect_swapped(focus, "leave", G_CALLBACK(apply_name), row);
  gtk_widget_add_controller(row, focus);
  g_signal_connect(row, "entry-activated", G_CALLBACK(apply_name), NULL);
  g_signal_connect_object(row, "changed", G_CALLBACK(check_name), self, G_CONNECT_SWAPPED);
  if (alone)
    return row;

  /* Translators: %s is a person's name. */
  g_autofree char *name = g_strdup_printf(_("Delete Profile: %s"), profile->name);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "icon-name", "user-trash-symbolic", "has-frame",
                                   FALSE, "valign", GTK_ALIGN_CENTER, "tooltip-text", name, NULL);
  set_id(button, profile->id);
  dama_set_accessible_name(button, name);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_delete), self);
  adw_entry_row_add_suffix(ADW_ENTRY_ROW(row), button);
  return row;
}

static GtkWidget *deleted_row_new(DamaProfilesForm *self, const DamaProfile *profile) {
  g_autofree char *title = g_markup_escape_text(profile->name, -1);
  GtkWidget *button =
      g_object_new(GTK_TYPE_BUTTON, "label", _("Undo"), "valign", GTK_ALIGN_CENTER, NULL);
  set_id(button, profile->id);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_undo), self);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "subtitle",
                                _("Profile deleted. Its games are kept."), NULL);
  GtkWidget *avatar = dama_avatar_new(profile->name, AVATAR_SIZE);
  gtk_widget_add_css_class(avatar, "dim-label");
  adw_action_row_add_prefix(ADW_ACTION_ROW(row), avatar);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), button);
  adw_action_row_set_activatable_widget(ADW_ACTION_ROW(row), button);
  return row;
}

static bool shows_all(DamaProfilesForm *self) {
  const GArray *all = dama_profiles_get_all(self->profiles);
  bool same = all->len == self->shown->len;
  for (uint32_t i = 0; same && i < all->len; i++)
    same = g_array_index(all, DamaProfile, i).id == g_array_index(self->shown, int64_t, i);
  return same;
}

static void fill(DamaProfilesForm *self) {
  if (shows_all(self))
    return;
  const GArray *all = dama_profiles_get_all(self->profiles);
  const GArray *deleted = dama_profiles_get_deleted(self->profiles);
  g_array_set_size(self->shown, 0);
  for (GtkListBoxRow *old = NULL; (old = gtk_list_box_get_row_at_index(self->rows, 0));) {
    set_id(old, 0); /* so that it renames nobody as the focus leaves it */
    gtk_list_box_remove(self->rows, GTK_WIDGET(old));
  }
  for (uint32_t i = 0; i < all->len; i++) {
    const DamaProfile *profile = &g_array_index(all, DamaProfile, i);
    g_array_append_val(self->shown, profile->id);
    gtk_list_box_append(self->rows, profile_row_new(self, profile, all->len == 1));
  }
  for (uint32_t i = 0; i < deleted->len; i++)
    gtk_list_box_append(self->rows, deleted_row_new(self, &g_array_index(deleted, DamaProfile, i)));
}

/* What is still being typed counts too. */
static void dama_profiles_form_unmap(GtkWidget *widget) {
  DamaProfilesForm *self = DAMA_PROFILES_FORM(widget);
  g_signal_handlers_disconnect_by_data(self->profiles, self);
  for (int i = 0; i < (int)self->shown->len; i++) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->rows, i);
    dama_profiles_rename(self->profiles, id_of(row), gtk_editable_get_text(GTK_EDITABLE(row)));
  }
  GTK_WIDGET_CLASS(dama_profiles_form_parent_class)->unmap(widget);
}

static void dama_profiles_form_map(GtkWidget *widget) {
  GTK_WIDGET_CLASS(dama_profiles_form_parent_class)->map(widget);
  g_signal_connect_swapped(DAMA_PROFILES_FORM(widget)->profiles, "changed", G_CALLBACK(fill),
                           widget);
}

static void dama_profiles_form_finalize(GObject *object) {
  g_array_unref(DAMA_PROFILES_FORM(object)->shown);
  G_OBJECT_CLASS(dama_profiles_form_parent_class)->finalize(object);
}

static void dama_profiles_form_class_init(DamaProfilesFormClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = dama_profiles_form_finalize;
  widget_class->map = dama_profiles_form_map;
  widget_class->unmap = dama_profiles_form_unmap;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/people/profiles-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, DamaProfilesForm, rows);
  gtk_widget_class_bind_template_child(widget_class, DamaProfilesForm, new_name);
  gtk_widget_class_bind_template_child(widget_class, DamaProfilesForm, add);
  gtk_widget_class_bind_template_child(widget_class, DamaProfilesForm, refusal);
  gtk_widget_class_bind_template_callback(widget_class, check_name);
  gtk_widget_class_bind_template_callback(widget_class, on_add);
}

static void dama_profiles_form_init(DamaProfilesForm *self) {
  self->shown = g_array_new(FALSE, FALSE, sizeof(int64_t));
  gtk_widget_init_template(GTK_WIDGET(self));
  limit_length(self->new_name);
}

void dama_profiles_dialog_present(GtkWidget *parent, DamaProfiles *profiles) {
  DamaProfilesForm *self = g_object_new(DAMA_TYPE_PROFILES_FORM, NULL);
  self->profiles = profiles;
  fill(self);
  const DamaDialogOptions options = {
      .title = _("Profiles"),
      .width = 440,
      .height = 460,
      .focus = *dama_profiles_get_name(profiles)
                   ? GTK_WIDGET(self->new_name)
                   : gtk_widget_get_first_child(GTK_WIDGET(self->rows)),
  };
  dama_dialog_present(parent, GTK_WIDGET(self), &options);
}
