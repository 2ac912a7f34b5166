#include "net/page.h"

#include "base/i18n.h"
#include "net/web/guest-files.h"
#include "render/web-parts.h"

#include <json-glib/json-glib.h>
#include <libsoup/soup.h>

struct DamaPage {
  GString *icon, *style, *script;
  char *policy;
  JsonNode *catalogues; /* as `build-aux/translations json` writes them */
};

static void append_file(GString *out, const char *name) {
  g_autofree char *path = g_strconcat("/dama/guest/", name, NULL);
  dama_web_append_source(out, dama_guest_get_resource(), path);
}

DamaPage *dama_page_new(void) {
  static const char *const scripts[] = {"words.js",     "line.js",   "sounds.js", "play-board.js",
                                        "sentences.js", "panels.js", "page.js"};
  DamaPage *self = g_new(DamaPage, 1);
  *self = (DamaPage){g_string_new(NULL), g_string_new(NULL), g_string_new(NULL)};

  g_autoptr(GString) icon = g_string_new(NULL);
  append_file(icon, "app.svg");
  dama_web_append_drawing(self->icon, icon->str);
  dama_web_append_board_style(self->style, &dama_themes[0]);
  append_file(self->style, "page.css");
  dama_web_append_board_script(self->script);
  for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++)
    append_file(self->script, scripts[i]);

  g_autofree char *style_hash = dama_web_hash(self->style);
  g_autofree char *script_hash = dama_web_hash(self->script);
  self->policy = g_strdup_printf("default-src 'none'; script-src '%s'; style-src '%s'; "
                                 "img-src data:; connect-src 'self'; base-uri 'none'; "
                                 "form-action 'none'; frame-ancestors 'none'",
                                 script_hash, style_hash);

  g_autoptr(GString) words = g_string_new(NULL);
  append_file(words, "words.json");
  self->catalogues = json_from_string(words->str, NULL);
  return self;
}

void dama_page_free(DamaPage *self) {
  g_string_free(self->icon, TRUE);
  g_string_free(self->style, TRUE);
  g_string_free(self->script, TRUE);
  g_free(self->policy);
  json_node_unref(self->catalogues);
  g_free(self);
}

const char *dama_page_policy(const DamaPage *self) {
  return self->policy;
}

/* That of the most wanted language that Dama speaks; NULL for English. */
static JsonNode *choose_catalogue(const DamaPage *self, const char *accept_language) {
  GSList *wanted = soup_header_parse_quality_list(accept_language ? accept_language : "", NULL);
  JsonNode *catalogue = NULL;
  for (const GSList *tag = wanted; tag && !catalogue; tag = tag->next) {
    g_autofree char *language = g_ascii_strdown(tag->data, (gssize)strcspn(tag->data, "-_"));
    if (g_str_equal(language, "en"))
      break;
    catalogue = json_object_get_member(json_node_get_object(self->catalogues), language);
  }
  soup_header_free_list(wanted);
  return catalogue;
}

/* `context` may be NULL. */
static const char *translate(JsonNode *catalogue, const char *context, const char *text) {
  if (!catalogue)
    return text;
  g_autofree char *key = context ? g_strconcat(context, "\004", text, NULL) : g_strdup(text);
  JsonObject *texts = json_object_get_object_member(json_node_get_object(catalogue), "texts");
  JsonNode *forms = json_object_get_member(texts, key);
  return forms ? json_array_get_string_element(json_node_get_array(forms), 0) : text;
}

/* As data for words.js. It is no script, so one policy serves every language. */
static void append_catalogue(GString *out, JsonNode *catalogue) {
  g_autofree char *json = json_to_string(catalogue, FALSE);
  g_autoptr(GString) safe = g_string_new(json);
  g_string_replace(safe, "<", "\\u003c", 0);
  g_string_append_printf(out, "<script id=\"words\" type=\"application/json\">%s</script>\n",
                         safe->str);
}

GBytes *dama_page_html(const DamaPage *self, const char *accept_language) {
  JsonNode *catalogue = choose_catalogue(self, accept_language);
  GString *out = g_string_new(NULL);
  dama_web_append(
      out,
      "<!DOCTYPE html>\n<html lang=\"%s\" dir=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>Dama</title>\n<meta name=\"description\" content=\"%s\">\n",
      translate(catalogue, "language code", NC_("language code", "en")),
      translate(catalogue, "text direction", NC_("text direction", "ltr")),
      /* Translators: under a link to a game, in the preview that a chat app shows. */
      translate(catalogue, NULL, N_("A game of Turkish draughts")));
  g_string_append_printf(out, "<link rel=\"icon\" href=\"%s\">\n<style>%s</style>\n</head>\n",
                         self->icon->str, self->style->str);
  dama_web_append(out, "<body>\n<noscript>%s</noscript>\n",
                  translate(catalogue, NULL, N_("This page needs JavaScript")));
  append_file(out, "page.html");
  if (catalogue)
    append_catalogue(out, catalogue);
  g_string_append_printf(out, "<script>%s</script>\n</body>\n</html>\n", self->script->str);
  return g_string_free_to_bytes(out);
}
