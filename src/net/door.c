#include "net/door.h"

#include <libsoup/soup.h>

#define REFUSAL(status)                                                                            \
  "HTTP/1.1 " status "\r\n"                                                                        \
  "Content-Length: 0\r\n"                                                                          \
  "Cache-Control: no-store\r\n"                                                                    \
  "Connection: close\r\n\r\n"

static const char not_found[] = REFUSAL("404 Not Found");
static const char bad_request[] = REFUSAL("400 Bad Request");
static const char forbidden[] = REFUSAL("403 Forbidden");

/* Where the token would begin, or 0 if no request that is let in begins like this. */
static size_t token_offset(const char *bytes, size_t length) {
  static const char *const starts[] = {"GET /", "HEAD /"};
  for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
    if (memcmp(bytes, starts[i], MIN(length, strlen(starts[i]))) == 0)
      return strlen(starts[i]);
  return 0;
}

/* Up to the first empty line, or 0 if that has not come. */
static size_t head_length(const char *bytes, size_t length) {
  for (size_t i = 2; i < length; i++)
    if (bytes[i] == '\n' && bytes[i - (bytes[i - 1] == '\r' ? 2 : 1)] == '\n')
      return i + 1;
  return 0;
}

/* Messengers add a query to the links that they pass on. */
static bool find_role(const DamaSecret tokens[DAMA_ROLES], const char *path, size_t length,
                      DamaRole *role) {
  if (length <= DAMA_SECRET_LENGTH ||
      (path[DAMA_SECRET_LENGTH] != ' ' && path[DAMA_SECRET_LENGTH] != '?'))
    return false;
  const bool guest = dama_secret_matches(&tokens[DAMA_ROLE_GUEST], path, DAMA_SECRET_LENGTH);
  const bool watcher = dama_secret_matches(&tokens[DAMA_ROLE_WATCHER], path, DAMA_SECRET_LENGTH);
  *role = guest ? DAMA_ROLE_GUEST : DAMA_ROLE_WATCHER;
  return guest || watcher;
}

/* A browser names the page that asks; a program names none. */
static bool is_own_origin(SoupMessageHeaders *headers) {
  const char *origin = soup_message_headers_get_list(headers, "Origin");
  const char *host = soup_message_headers_get_list(headers, "Host");
  g_autofree char *own = g_strconcat("http://", host, NULL);
  return !origin || (host && g_ascii_strcasecmp(origin, own) == 0);
}

static const char *check_headers(const char *bytes, size_t length) {
  g_autoptr(SoupMessageHeaders) headers = soup_message_headers_new(SOUP_MESSAGE_HEADERS_REQUEST);
  if (memchr(bytes, '\0', length) ||
      soup_headers_parse_request(bytes, (int)length, headers, NULL, NULL, NULL) != SOUP_STATUS_OK)
    return bad_request;
  const char *body_length = soup_message_headers_get_list(headers, "Content-Length");
  if ((body_length && !g_str_equal(body_length, "0")) ||
      soup_message_headers_get_list(headers, "Transfer-Encoding") ||
      soup_message_headers_get_list(headers, "Expect"))
    return bad_request;
  return is_own_origin(headers) ? NULL : forbidden;
}

bool dama_door_judge(const DamaSecret tokens[DAMA_ROLES], const char *bytes, size_t length,
                     DamaAdmission *admission) {
  *admission = (DamaAdmission){.refusal = not_found};
  const size_t offset = token_offset(bytes, length);
  if (offset == 0)
    return true;
  admission->length = head_length(bytes, MIN(length, DAMA_MAX_REQUEST_BYTES));
  if (admission->length == 0)
    return length >= DAMA_MAX_REQUEST_BYTES;
  if (find_role(tokens, bytes + offset, admission->length - offset, &admission->role))
    admission->refusal = check_headers(bytes, admission->length);
  return true;
}
