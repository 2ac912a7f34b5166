#include "net/visit-link.h"

#include "base/fold.h"
#include "base/i18n.h"

#include <gio/gio.h>

#define SCHEME "http://"

/* What breaking a line leaves behind, with the signs that quote a mail. */
#define GAP "[\\s>]*+"
#define NUMBERS "(?:(?:\\d" GAP "){1,3}\\." GAP "){3}(?:\\d" GAP "){1,3}"
#define IPV6 "\\[[0-9a-f:.\\s]{2,60}\\]"
/* Gaps within a name are not closed: that could join words into an address that nobody gave. */
#define NAME "[a-z0-9][a-z0-9.-]{0,252}+"
#define PORT GAP ":" GAP "((?:\\d" GAP "){1,5})/" GAP
#define TOKEN "((?:[0-9a-f]" GAP "){31}[0-9a-f])(?![0-9a-z])"

/* A command line's path has lost one of the slashes. */
#define WHOLE_START "https?" GAP ":" GAP "/" GAP "/?" GAP "(" NUMBERS "|" IPV6 "|" NAME ")" PORT
#define BARE_START "(?<![0-9a-z.@-])(" IPV6 "|" NAME ")" PORT

static char *dup_closed_up(const GMatchInfo *match, int group) {
  char *text = g_match_info_fetch(match, group);
  char *end = text;
  for (const char *at = text; *at; at++)
    if (g_ascii_isgraph(*at) && *at != '>')
      *end++ = *at;
  *end = '\0';
  return text;
}

/* Numbers must be an address as they stand: a resolver would make another of "1.5". */
static bool is_address(const char *host) {
  g_autofree char *inner = *host == '[' ? g_strndup(host + 1, strlen(host) - 2) : NULL;
  if (inner)
    return g_hostname_is_ip_address(inner);
  return host[strspn(host, "0123456789.")] || g_hostname_is_ip_address(host);
}

static char *match_link(const char *pattern, const char *text) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(regex, text, 0, &match))
    return NULL;
  g_autofree char *host = dup_closed_up(match, 1);
  g_autofree char *port = dup_closed_up(match, 2);
  g_autofree char *token = dup_closed_up(match, 3);
  if (!is_address(host) || !g_ascii_string_to_unsigned(port, 10, 1, G_MAXUINT16, NULL, NULL))
    return NULL;
  return g_strconcat(SCHEME, host, ":", port, "/", token, NULL);
}

/* Some services wrap a link in one of their own, with these signs escaped. */
static void unescape(GString *text) {
  static const char *const signs[][2] = {{"%3a", ":"}, {"%2f", "/"},  {"%5b", "["}, {"%5d", "]"},
                                         {"%20", " "}, {"=\r\n", ""}, {"=\n", ""}};
  for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
    g_string_replace(text, signs[i][0], signs[i][1], 0);
}

char *dama_link_find(const char *text, GError **error) {
  g_autoptr(GString) plain = g_string_new(NULL);
  if (strlen(text) <= DAMA_LINK_MAX_TEXT)
    dama_text_fold(text, plain);
  unescape(plain);

  const bool begun = g_regex_match_simple(WHOLE_START, plain->str, 0, 0);
  char *link = match_link(begun ? WHOLE_START TOKEN : BARE_START TOKEN, plain->str);
  if (!link && begun)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT,
                        _("A part of the link is missing or wrong. Copy the whole link again."));
  else if (!link)
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                        _("That is not a link to a game. Paste the link that your friend sent."));
  return link;
}

bool dama_link_is_meant(const char *text) {
  g_autoptr(GError) error = NULL;
  g_autofree char *link = dama_link_find(text, &error);
  if (link)
    return !g_regex_match_simple("\\[\\w+\\s*\"", text, G_REGEX_RAW, 0);
  return error->code == G_IO_ERROR_PARTIAL_INPUT && g_str_has_prefix(text, "http");
}

const char *dama_link_token(const char *link) {
  return strrchr(link, '/') + 1;
}

char *dama_link_dup_place(const char *link) {
  const char *place = link + strlen(SCHEME);
  return g_strndup(place, strcspn(place, "/"));
}
