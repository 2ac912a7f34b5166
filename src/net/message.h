/* What both ends of docs/protocol.md share: reading a message that a stranger may have written, and
 * the words for sides and offers. */
#pragma once

#include "session/game/player.h"

#include <json-glib/json-glib.h>

enum { DAMA_PROTOCOL_VERSION = 1 };

/* A new reference, or NULL unless the text is a JSON object in UTF-8. */
JsonObject *dama_message_parse(const char *text, size_t length);

/* Each fails unless the member is there and has that type. Text is valid UTF-8. All are lent. */
const char *dama_message_text(JsonObject *message, const char *key);
JsonArray *dama_message_array(JsonObject *message, const char *key);
bool dama_message_flag(JsonObject *message, const char *key, bool *value);
bool dama_message_number(JsonObject *message, const char *key, int64_t *value);

/* The one legal move that `text` means. A route's own text always means its move, whatever else it
 * could be read as. */
bool dama_message_find_move(const DamaPosition *position, const char *text, DamaMove *move);

/* A new message, to be filled and ended through base/json.h. */
GString *dama_message_begin(const char *type);

/* A new name that is safe to show and store: one line, with nothing that turns the text around it,
 * and no longer than one typed here. It may be empty. */
char *dama_message_clean_name(const char *name);

const char *dama_side_word(DamaSide side);
const char *dama_offer_word(DamaOffer offer);
/* DAMA_OFFER_NONE for any other word, and for NULL. */
DamaOffer dama_offer_from_word(const char *word);
