#include "net/secret.h"

#include <errno.h>
#include <glib.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

DamaSecret dama_secret_new(void) {
  uint8_t bytes[DAMA_SECRET_LENGTH / 2];
  if (getentropy(bytes, sizeof bytes) != 0)
    g_error("the kernel gives no random bits: %s", g_strerror(errno));
  DamaSecret secret;
  for (size_t i = 0; i < sizeof bytes; i++)
    g_snprintf(secret.text + 2 * i, 3, "%02x", bytes[i]);
  return secret;
}

bool dama_secret_parse(DamaSecret *self, const char *text) {
  if (!text || strspn(text, "0123456789abcdef") != DAMA_SECRET_LENGTH || text[DAMA_SECRET_LENGTH])
    return false;
  memcpy(self->text, text, sizeof self->text);
  return true;
}

bool dama_secret_matches(const DamaSecret *self, const char *text, size_t length) {
  if (length != DAMA_SECRET_LENGTH || !*self->text)
    return false;
  /* Volatile, or the compiler might end the loop at the first difference. */
  volatile uint8_t difference = 0;
  for (size_t i = 0; i < DAMA_SECRET_LENGTH; i++)
    difference |= (uint8_t)(self->text[i] ^ text[i]);
  return difference == 0;
}
