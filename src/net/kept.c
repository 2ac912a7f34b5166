#include "net/kept.h"

#include "record/pdn.h"

static const char group[] = "Table";
static const char *const token_keys[] = {
    [DAMA_ROLE_GUEST] = "guest-link", [DAMA_ROLE_WATCHER] = "watcher-link"};

static bool read_secret(GKeyFile *keys, const char *key, DamaSecret *secret) {
  g_autofree char *text = g_key_file_get_string(keys, group, key, NULL);
  return dama_secret_parse(secret, text);
}

DamaKept dama_kept_read(GKeyFile *keys, DamaRecord **resting) {
  g_autofree char *pdn = g_key_file_get_string(keys, group, "resting", NULL);
  *resting = pdn ? dama_pdn_parse(pdn, NULL) : NULL;
  DamaKept kept = {
      .port = (uint16_t)g_key_file_get_uint64(keys, group, "port", NULL),
      .epoch = (uint32_t)g_key_file_get_uint64(keys, group, "epoch", NULL),
      .resting = *resting,
      .resting_id = g_key_file_get_int64(keys, group, "resting-id", NULL),
  };
  bool whole =
      kept.port != 0 && !pdn == !*resting &&
      (read_secret(keys, "seat", &kept.seat) || !g_key_file_has_key(keys, group, "seat", NULL));
  for (size_t role = 0; role < DAMA_ROLES; role++)
    whole &= read_secret(keys, token_keys[role], &kept.tokens[role]);
  return whole ? kept : (DamaKept){.port = kept.port};
}

void dama_kept_write(const DamaKept *self, GKeyFile *keys) {
  g_key_file_set_uint64(keys, group, "port", self->port);
  if (!*self->tokens[DAMA_ROLE_GUEST].text)
    return;
  for (size_t role = 0; role < DAMA_ROLES; role++)
    g_key_file_set_string(keys, group, token_keys[role], self->tokens[role].text);
  if (*self->seat.text)
    g_key_file_set_string(keys, group, "seat", self->seat.text);
  g_key_file_set_uint64(keys, group, "epoch", self->epoch);
  if (!self->resting)
    return;
  g_autofree char *pdn = dama_pdn_format(self->resting);
  g_key_file_set_string(keys, group, "resting", pdn);
  g_key_file_set_int64(keys, group, "resting-id", self->resting_id);
}
