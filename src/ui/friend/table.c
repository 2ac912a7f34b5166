#include "ui/friend/table.h"

#include "base/i18n.h"

bool dama_table_is_in_play(const DamaServices *services) {
  return dama_host_is_open(services->host) && dama_host_is_joined(services->host) &&
         (dama_host_is_resting(services->host) ||
          dama_desk_is_live(dama_session_get_play(services->session)));
}

guint dama_table_find_address(const DamaServices *services, const GArray *addresses) {
  g_autofree char *chosen = g_settings_get_string(services->settings, "invitation-address");
  for (guint i = 0; i < addresses->len; i++)
    if (g_str_equal(g_array_index(addresses, DamaAddress, i).text, chosen))
      return i;
  return 0;
}

char *dama_table_dup_link(const DamaServices *services, DamaRole role) {
  g_autoptr(GArray) addresses = dama_addresses_list();
  const guint place = dama_table_find_address(services, addresses);
  return dama_host_dup_link(services->host, role,
                            g_array_index(addresses, DamaAddress, place).text);
}

static const char *guest_status(DamaHost *host) {
  if (dama_host_is_blocked(host))
    return _("The link does not work");
  if (dama_host_is_resting(host))
    return _("Your friend’s game is on hold");
  if (!dama_host_is_joined(host))
    return _("Waiting for your friend");
  return dama_host_is_present(host) ? _("Your friend is here") : _("Your friend is away");
}

char *dama_table_status(const DamaServices *services) {
  const uint32_t watchers = dama_host_count_watchers(services->host);
  if (watchers == 0)
    return g_strdup(guest_status(services->host));
  g_autofree char *watching =
      /* Translators: how many people follow a game over the network */
      g_strdup_printf(ngettext("%u watching", "%u watching", watchers), watchers);
  return g_strconcat(guest_status(services->host), " · ", watching, NULL);
}
