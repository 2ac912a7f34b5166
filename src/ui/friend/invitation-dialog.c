#include "ui/friend/invitation-dialog.h"

#include "base/i18n.h"
#include "ui/common/widgets.h"
#include "ui/compat/compat.h"
#include "ui/friend/qr-code.h"
#include "ui/friend/table.h"

#define FORM_KEY "dama-invitation-form"

/* Whoever reads that the computer is on no network will connect it with this dialog open. */
enum { ADDRESS_CHECK_SECONDS = 2 };

#define DAMA_TYPE_INVITATION_FORM (dama_invitation_form_get_type())
G_DECLARE_FINAL_TYPE(DamaInvitationForm, dama_invitation_form, DAMA, INVITATION_FORM, AdwBin)

struct _DamaInvitationForm {
  AdwBin parent_instance;
  const DamaServices *services;
  GtkWidget *window;
  GArray *addresses;
  guint address_check;

  GtkToggleButton *watching;
  AdwBin *code;
  GtkLabel *status, *warning, *link, *purpose;
  GtkButton *copy;
  AdwComboRow *address;
  AdwActionRow *firewall;
};

G_DEFINE_FINAL_TYPE(DamaInvitationForm, dama_invitation_form, ADW_TYPE_BIN)

static DamaRole role_of(DamaInvitationForm *self) {
  return gtk_toggle_button_get_active(self->watching) ? DAMA_ROLE_WATCHER : DAMA_ROLE_GUEST;
}

static const char *warning_for(DamaInvitationForm *self, const DamaAddress *address) {
  if (dama_host_is_blocked(self->services->host))
    return _("Another program uses the link’s port. Close that program, or send a new link.");
  if (self->addresses->len == 1)
    return _("This computer is on no network, so the link works only here.");
  return address->network == DAMA_NETWORK_LOOPBACK
             ? _("With this address the link works only on this computer.")
             : NULL;
}

static void show_link(DamaInvitationForm *self, const DamaAddress *address) {
  DamaHost *host = self->services->host;
  g_autofree char *link = dama_host_dup_link(host, role_of(self), address->text);
  if (g_str_equal(link, gtk_label_get_text(self->link)))
    return;
  gtk_label_set_text(self->link, link);
  adw_bin_set_child(self->code, dama_qr_code_new(link));
  gtk_widget_set_visible(GTK_WIDGET(self->code), adw_bin_get_child(self->code) != NULL);
  gtk_button_set_label(self->copy, _("_Copy Link"));
  gtk_label_set_text(self->purpose,
                     role_of(self) == DAMA_ROLE_GUEST
                         ? _("Your friend opens it in any browser, or in Dama. The first to open "
                             "it takes the seat.")
                         : _("Whoever opens it sees the game, and can do nothing else."));
  g_autofree char *firewall = g_strdup_printf(
      _("A firewall on this computer must let TCP port %u in."), dama_host_get_port(host));
  adw_action_row_set_subtitle(self->firewall, firewall);
}

static void update(DamaInvitationForm *self) {
  if (!dama_host_is_open(self->services->host))
    return;
  const DamaAddress *address = &g_array_index(
      self->addresses, DamaAddress, dama_table_find_address(self->services, self->addresses));
  const char *warning = warning_for(self, address);
  g_autofree char *status = dama_table_status(self->services);
  gtk_label_set_text(self->status, status);
  dama_label_set_optional(self->warning, warning);
  show_link(self, address);
}

/* Addresses */

static void on_address_chosen(DamaInvitationForm *self) {
  const guint place = adw_combo_row_get_selected(self->address);
  /* The best one is not remembered, since another may be the best tomorrow. */
  g_settings_set_string(self->services->settings, "invitation-address",
                        place == 0 ? "" : g_array_index(self->addresses, DamaAddress, place).text);
  update(self);
}

static bool are_same(const GArray *these, const GArray *those) {
  bool same = these && these->len == those->len;
  for (guint i = 0; same && i < these->len; i++)
    same = g_str_equal(g_array_index(these, DamaAddress, i).text,
                       g_array_index(those, DamaAddress, i).text);
  return same;
}

static gboolean list_addresses(void *data) {
  DamaInvitationForm *self = data;
  g_autoptr(GArray) addresses = dama_addresses_list();
  if (are_same(self->addresses, addresses))
    return G_SOURCE_CONTINUE;
  g_autoptr(GtkStringList) names = gtk_string_list_new(NULL);
  for (guint i = 0; i < addresses->len; i++) {
    const DamaAddress *address = &g_array_index(addresses, DamaAddress, i);
    gtk_string_list_take(
        names, g_strconcat(dama_network_name(address->network), " · ", address->text, NULL));
  }
  g_clear_pointer(&self->addresses, g_array_unref);
  self->addresses = g_array_ref(addresses);
  g_signal_handlers_block_by_func(self->address, on_address_chosen, self);
  adw_combo_row_set_model(self->address, G_LIST_MODEL(names));
  adw_combo_row_set_selected(self->address, dama_table_find_address(self->services, addresses));
  g_signal_handlers_unblock_by_func(self->address, on_address_chosen, self);
  update(self);
  return G_SOURCE_CONTINUE;
}

/* The buttons */

static void activate(GtkWidget *window, const char *action) {
  g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
}

/* A toast may lie behind the dialog. */
static void on_copy(DamaInvitationForm *self) {
  gdk_clipboard_set_text(gtk_widget_get_clipboard(self->window), gtk_label_get_text(self->link));
  gtk_button_set_label(self->copy, _("Link copied"));
  dama_announce(self->window, _("Link copied"));
}

static void on_renewal_answered(GtkWidget *form, const char *response, void *unused) {
  if (g_str_equal(response, "renew"))
    activate(DAMA_INVITATION_FORM(form)->window, "renew-invitation");
}

static void on_renew(DamaInvitationForm *self) {
  const DamaAlert alert = {
      _("Make a New Link?"),
      _("Your friend loses the seat. Whoever opens the new link goes on with the game."),
      .responses = {{"cancel", _("_Cancel")}, {"renew", _("_New Link"), ADW_RESPONSE_DESTRUCTIVE}}};
  if (role_of(self) == DAMA_ROLE_WATCHER)
    activate(self->window, "renew-watching");
  else if (dama_host_is_joined(self->services->host))
    dama_alert_present(GTK_WIDGET(self), &alert, on_renewal_answered, NULL, NULL);
  else
    activate(self->window, "renew-invitation");
}

static void on_closing_answered(GtkWidget *window, const char *response, void *unused) {
  if (g_str_equal(response, "close"))
    activate(window, "close-table");
}

/* This dialog goes first: GTK 4.8 cannot have it go from under an alert. */
static void on_close_table(DamaInvitationForm *self) {
  const DamaAlert alert = {_("Close the Table?"),
                           _("The links stop working. The game stays in Games, and you can invite "
                             "your friend again to finish it."),
                           .responses = {{"cancel", _("_Cancel")},
                                         {"close", _("Close _Table"), ADW_RESPONSE_DESTRUCTIVE}}};
  GtkWidget *window = self->window;
  if (dama_table_is_in_play(self->services)) {
    dama_dialog_close(GTK_WIDGET(self));
    dama_alert_present(window, &alert, on_closing_answered, NULL, NULL);
  } else {
    activate(window, "close-table");
  }
}

/* Its job is done when the table closes, or someone takes the seat. */
static void on_table_changed(DamaInvitationForm *self, GParamSpec *spec) {
  DamaHost *host = self->services->host;
  if (!dama_host_is_open(host) ||
      (g_str_equal(spec->name, "joined") && dama_host_is_joined(host))) {
    g_object_set_data(G_OBJECT(self->window), FORM_KEY, NULL);
    g_signal_handlers_disconnect_by_data(host, self);
    dama_dialog_close(GTK_WIDGET(self));
  } else {
    update(self);
  }
}

static void map(GtkWidget *widget) {
  DamaInvitationForm *self = DAMA_INVITATION_FORM(widget);
  g_object_set_data(G_OBJECT(self->window), FORM_KEY, self);
  self->address_check = g_timeout_add_seconds(ADDRESS_CHECK_SECONDS, list_addresses, self);
  GTK_WIDGET_CLASS(dama_invitation_form_parent_class)->map(widget);
}

static void unmap(GtkWidget *widget) {
  DamaInvitationForm *self = DAMA_INVITATION_FORM(widget);
  g_clear_handle_id(&self->address_check, g_source_remove);
  if (g_object_get_data(G_OBJECT(self->window), FORM_KEY) == self)
    g_object_set_data(G_OBJECT(self->window), FORM_KEY, NULL);
  GTK_WIDGET_CLASS(dama_invitation_form_parent_class)->unmap(widget);
}

static void finalize(GObject *object) {
  g_array_unref(DAMA_INVITATION_FORM(object)->addresses);
  G_OBJECT_CLASS(dama_invitation_form_parent_class)->finalize(object);
}

static void dama_invitation_form_class_init(DamaInvitationFormClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
  G_OBJECT_CLASS(klass)->finalize = finalize;
  widget_class->map = map;
  widget_class->unmap = unmap;
  gtk_widget_class_set_template_from_resource(widget_class, "/dama/friend/invitation-dialog.ui");
#define BIND(child) gtk_widget_class_bind_template_child(widget_class, DamaInvitationForm, child)
  BIND(watching);
  BIND(code);
  BIND(status);
  BIND(warning);
  BIND(link);
  BIND(purpose);
  BIND(copy);
  BIND(address);
  BIND(firewall);
#undef BIND
  gtk_widget_class_bind_template_callback(widget_class, on_copy);
  gtk_widget_class_bind_template_callback(widget_class, on_renew);
  gtk_widget_class_bind_template_callback(widget_class, on_close_table);
}

static void dama_invitation_form_init(DamaInvitationForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  dama_keep_left_to_right(GTK_WIDGET(self->link));
}

void dama_invitation_dialog_present(GtkWidget *window, const DamaServices *services) {
  if (g_object_get_data(G_OBJECT(window), FORM_KEY))
    return;
  DamaInvitationForm *self = g_object_new(DAMA_TYPE_INVITATION_FORM, NULL);
  self->services = services;
  self->window = window;
  g_signal_connect_swapped(self->address, "notify::selected", G_CALLBACK(on_address_chosen), self);
  g_signal_connect_swapped(self->watching, "toggled", G_CALLBACK(update), self);
  g_signal_connect_object(services->host, "notify", G_CALLBACK(on_table_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(services->host, "links-changed", G_CALLBACK(update), self,
                          G_CONNECT_SWAPPED);
  list_addresses(self);
  const DamaDialogOptions options = {
      .title = _("Invitation"), .width = 440, .height = 740, .focus = GTK_WIDGET(self->copy)};
  dama_dialog_present(window, GTK_WIDGET(self), &options);
}
