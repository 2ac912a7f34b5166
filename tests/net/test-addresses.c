#include "net/addresses.h"

#include <arpa/inet.h>

static void test_best_first(void) {
  static const struct {
    const char *name;
    const char *address;
    unsigned flags;
  } given[] = {
      {"lo", "127.0.0.1", IFF_RUNNING | IFF_LOOPBACK},
      {"docker0", "192.0.2.1", IFF_RUNNING},
      {"office", "192.0.2.2", IFF_RUNNING | IFF_POINTOPOINT},
      {"enp1s0", "169.254.0.3", IFF_RUNNING},
      {"enp2s0", "192.0.2.4", IFF_UP},
      {"ztabc", "192.0.2.5", IFF_RUNNING},
      {"eth0", "192.0.2.6", IFF_RUNNING},
      {"wlp3s0", "192.0.2.7", IFF_RUNNING},
      {"tun0", NULL, IFF_RUNNING},
  };
  struct sockaddr_in numbers[G_N_ELEMENTS(given)];
  struct ifaddrs interfaces[G_N_ELEMENTS(given)];
  for (size_t i = 0; i < G_N_ELEMENTS(given); i++) {
    numbers[i].sin_family = AF_INET;
    numbers[i].sin_addr.s_addr = given[i].address ? inet_addr(given[i].address) : 0;
    interfaces[i] = (struct ifaddrs){
        .ifa_next = i + 1 < G_N_ELEMENTS(given) ? &interfaces[i + 1] : NULL,
        .ifa_name = (char *)given[i].name,
        .ifa_flags = given[i].flags,
        .ifa_addr = given[i].address ? (struct sockaddr *)&numbers[i] : NULL,
    };
  }
  g_autoptr(GArray) addresses = dama_addresses_among(interfaces);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < addresses->len; i++) {
    const DamaAddress *each = &g_array_index(addresses, DamaAddress, i);
    g_string_append_printf(text, "%s %s %s\n", each->interface, each->text,
                           dama_network_name(each->network));
  }
  g_assert_cmpstr(text->str, ==,
                  "wlp3s0 192.0.2.7 Wi-Fi\n"
                  "eth0 192.0.2.6 Wired network\n"
                  "office 192.0.2.2 VPN\n"
                  "ztabc 192.0.2.5 VPN\n"
                  "enp1s0 169.254.0.3 Direct connection\n"
                  "docker0 192.0.2.1 Virtual network\n"
                  "lo 127.0.0.1 This computer only\n");
}

static void test_this_computer(void) {
  g_autoptr(GArray) addresses = dama_addresses_list();
  for (guint i = 0; i < addresses->len; i++)
    g_assert_true(g_str_equal(g_array_index(addresses, DamaAddress, i).text, "127.0.0.1") ==
                  (i == addresses->len - 1));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/addresses/best-first", test_best_first);
  g_test_add_func("/addresses/this-computer", test_this_computer);
  return g_test_run();
}
