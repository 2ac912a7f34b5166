/* The IPv4 addresses at which others may reach this computer. Only the kernel is asked. */
#pragma once

#include <glib.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>

/* The likeliest to reach a friend come first. */
typedef enum {
  DAMA_NETWORK_WIFI,
  DAMA_NETWORK_WIRED,
  DAMA_NETWORK_VPN,
  DAMA_NETWORK_DIRECT,  /* an address that no router gave out */
  DAMA_NETWORK_VIRTUAL, /* of containers or virtual machines */
  DAMA_NETWORK_LOOPBACK,
} DamaNetwork;

typedef struct {
  char text[INET_ADDRSTRLEN];
  char interface[IF_NAMESIZE];
  DamaNetwork network;
} DamaAddress;

/* A new array of DamaAddress, best first. The last is always 127.0.0.1. */
GArray *dama_addresses_list(void);
/* The same among the given interfaces. */
GArray *dama_addresses_among(const struct ifaddrs *interfaces);

/* Translated, such as "Wi-Fi". */
const char *dama_network_name(DamaNetwork network);
