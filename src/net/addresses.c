#include "net/addresses.h"

#include "base/i18n.h"

#include <arpa/inet.h>
#include <stdbool.h>

static bool begins_with_any(const char *name, const char *const *prefixes) {
  while (*prefixes && !g_str_has_prefix(name, *prefixes))
    prefixes++;
  return *prefixes != NULL;
}

/* The kernel does not say what a network is for, but the programs that make one name it so. */
static DamaNetwork network_of(const struct ifaddrs *interface, struct in_addr address) {
  static const char *const tunnels[] = {"tun", "tap", "wg", "tailscale", "zt", "ham", NULL};
  static const char *const guests[] = {"docker", "podman",  "br-", "veth", "virbr",
                                       "vmnet",  "vboxnet", "lx",  "cni",  NULL};
  if (begins_with_any(interface->ifa_name, guests))
    return DAMA_NETWORK_VIRTUAL;
  if (begins_with_any(interface->ifa_name, tunnels) || interface->ifa_flags & IFF_POINTOPOINT)
    return DAMA_NETWORK_VPN;
  if (ntohl(address.s_addr) >> 16 == (169 << 8 | 254))
    return DAMA_NETWORK_DIRECT;
  return g_str_has_prefix(interface->ifa_name, "wl") ? DAMA_NETWORK_WIFI : DAMA_NETWORK_WIRED;
}

static int compare(const void *a, const void *b) {
  return (int)((const DamaAddress *)a)->network - (int)((const DamaAddress *)b)->network;
}

GArray *dama_addresses_among(const struct ifaddrs *interfaces) {
  static const DamaAddress loopback = {"127.0.0.1", "lo", DAMA_NETWORK_LOOPBACK};
  GArray *addresses = g_array_new(FALSE, FALSE, sizeof(DamaAddress));
  for (const struct ifaddrs *each = interfaces; each; each = each->ifa_next) {
    if (!each->ifa_addr || each->ifa_addr->sa_family != AF_INET ||
        (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) != IFF_RUNNING)
      continue;
    const struct in_addr number = ((const struct sockaddr_in *)each->ifa_addr)->sin_addr;
    DamaAddress address = {.network = network_of(each, number)};
    inet_ntop(AF_INET, &number, address.text, sizeof address.text);
    g_strlcpy(address.interface, each->ifa_name, sizeof address.interface);
    g_array_append_val(addresses, address);
  }
  g_array_sort(addresses, compare);
  return g_array_append_val(addresses, loopback);
}

GArray *dama_addresses_list(void) {
  struct ifaddrs *interfaces = NULL;
  if (getifaddrs(&interfaces) != 0)
    return dama_addresses_among(NULL);
  GArray *addresses = dama_addresses_among(interfaces);
  freeifaddrs(interfaces);
  return addresses;
}

const char *dama_network_name(DamaNetwork network) {
  static const char *const names[] = {
      [DAMA_NETWORK_WIFI] = N_("Wi-Fi"),
      [DAMA_NETWORK_WIRED] = N_("Wired network"),
      [DAMA_NETWORK_VPN] = N_("VPN"),
      [DAMA_NETWORK_DIRECT] = N_("Direct connection"),
      [DAMA_NETWORK_VIRTUAL] = N_("Virtual network"),
      [DAMA_NETWORK_LOOPBACK] = N_("This computer only"),
  };
  return _(names[network]);
}
