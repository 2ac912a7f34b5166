#include "render/web-page.h"

#include "base/i18n.h"
#include "render/output.h"
#include "render/web-parts.h"
#include "render/wording.h"
#include "web-files.h"

enum { STILL_SIZE = 400, MAX_INDENTS = 6 };

/* The policy lets no other script run, and nothing be fetched. */
static void append_head(GString *out, const DamaRecord *record, const DamaTheme *theme,
                        const GString *script) {
  g_autofree char *hash = dama_web_hash(script);
  g_autofree char *title = dama_wording_players(record);
  dama_web_append(
      out,
      "<!DOCTYPE html>\n<html lang=\"%s\" dir=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
      "img-src data:; style-src 'unsafe-inline'; script-src '%s'\">\n"
      "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n<style>\n",
      /* Translators: the code of your language, such as "tr". */
      C_("language code", "en"), dama_is_right_to_left() ? "rtl" : "ltr", hash, title);
  dama_web_append_board_style(out, theme);
  dama_web_append_source(out, dama_web_get_resource(), "/dama/web/replay.css");
  g_string_append(out, "</style>\n</head>\n");
}

static void append_header(GString *out, const DamaRecord *record) {
  g_string_append(out, "<header>\n<h1>\n");
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    g_autofree char *name = dama_wording_player(record, side);
    dama_web_append(out,
                    "<span><i data-piece=\"%c\" role=\"img\" aria-label=\"%s\"></i><bdi>%s</bdi> "
                    "<b>%s</b></span>\n",
                    dama_web_piece_letter(side, false),
                    side == DAMA_WHITE ? _("White") : _("Black"), name,
                    dama_wording_points(record, side));
  }
  g_string_append(out, "</h1>\n</header>\n");
}

/* For the previews of phones, which run no scripts. */
static void append_still(GString *out, const DamaRecord *record, DamaSide bottom,
                         const DamaLook *look) {
  const DamaGeometry geometry = dama_geometry(STILL_SIZE, STILL_SIZE, true, bottom);
  g_auto(DamaPicture) picture = dama_picture_of_node(dama_record_last(record), bottom);
  g_autoptr(cairo_surface_t) image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, STILL_SIZE, STILL_SIZE);
  g_autoptr(cairo_t) cr = cairo_create(image);
  dama_picture_draw(&picture, cr, &geometry, &(DamaLook){look->theme, look->font, true});
  dama_web_append(out, "<noscript><img alt=\"%s\" src=\"", _("Board"));
  dama_web_append_image(out, image);
  g_string_append(out, "\"></noscript>");
}

static void append_controls(GString *out) {
  const struct {
    const char *id, *label, *icon;
  } buttons[] = {
      {"first", _("Start of Game"), "M6 5v14M18 5l-7 7 7 7"},
      {"previous", _("Previous Move"), "M15 5l-7 7 7 7"},
      /* Translators: a button that plays the moves of a game one after another. */
      {"play", C_("web page", "Play the Moves"), "M8 5v14l11-7z"},
      {"next", _("Next Move"), "M9 5l7 7-7 7"},
      {"last", _("Last Move"), "M18 5v14M6 5l7 7-7 7"},
      {"flip", _("Flip Board"), "M7 19V5M3 9l4-4 4 4M17 5v14M13 15l4 4 4-4"},
  };
  g_string_append(out, "<nav dir=\"ltr\" hidden>\n");
  for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++)
    dama_web_append(out,
                    "<button id=\"%s\" title=\"%s\" aria-label=\"%s\"><svg viewBox=\"0 0 24 24\" "
                    "aria-hidden=\"true\"><path d=\"%s\"/></svg></button>\n",
                    buttons[i].id, buttons[i].label, buttons[i].label, buttons[i].icon);
  g_string_append(out, "</nav>\n");
}

static void append_squares(GString *out, const char *name, const DamaSquare *squares,
                           size_t count) {
  dama_web_append(out, " data-%s=\"", name);
  for (size_t i = 0; i < count; i++)
    g_string_append_printf(out, i > 0 ? " %u" : "%u", squares[i]);
  g_string_append_c(out, '"');
}

/* The attributes that web/replay.js reads. `numbers` holds those of the nodes so far. */
static void append_node(GString *out, const DamaNode *node, GHashTable *numbers) {
  char letters[DAMA_SQUARES + 1];
  dama_web_append(out, " data-pieces=\"%s\"", dama_web_pieces(&node->position, letters));
  g_hash_table_insert(numbers, (void *)node, GUINT_TO_POINTER(g_hash_table_size(numbers)));
  if (node->parent) {
    const DamaRoute route = dama_route(&node->parent->position, node->move);
    dama_web_append(out, " data-parent=\"%u\" data-from=\"%u\"",
                    GPOINTER_TO_UINT(g_hash_table_lookup(numbers, node->parent)), route.from);
    append_squares(out, "landings", route.landings, route.length);
    append_squares(out, "victims", route.victims, node->move.captured ? route.length : 0);
  }
  if (!node->shapes)
    return;
  g_string_append(out, " data-shapes=\"");
  for (guint i = 0; i < node->shapes->len; i++) {
    const DamaShape shape = g_array_index(node->shapes, DamaShape, i);
    dama_web_append(out, "%s%u,%u,#%06x", i > 0 ? " " : "", shape.from, shape.to,
                    dama_sign_from_shape(shape).ink);
  }
  g_string_append_c(out, '"');
}

static void append_notation(GString *out, const DamaRecord *record) {
  g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) passages = dama_wording_passages(record);
  g_autofree char *occasion = dama_wording_occasion(record);
  g_autofree char *outcome = dama_wording_outcome(record);
  dama_web_append(out, "<section id=\"moves\" aria-label=\"%s\"", _("Moves"));
  append_node(out, dama_record_root(record), numbers);
  dama_web_append(out, ">\n<p class=\"occasion\">%s</p>\n", occasion);
  for (guint i = 0; i < passages->len; i++) {
    const DamaPassage *passage = &g_array_index(passages, DamaPassage, i);
    dama_web_append(out, "<div class=\"%s%s\" style=\"--depth: %u\">",
                    passage->depth ? "variation" : "main", passage->opens ? " opens" : "",
                    MIN(passage->depth, MAX_INDENTS));
    if (passage->remark) {
      dama_web_append(out, "<p class=\"remark\" dir=\"auto\">%s</p></div>\n", passage->remark);
      continue;
    }
    g_string_append(out, "<p dir=\"ltr\">\n");
    for (const DamaNode *node = passage->first; node != passage->last->next; node = node->next) {
      g_autofree char *move = dama_wording_move(node, node == passage->first);
      g_string_append(out, "<button");
      append_node(out, node, numbers);
      dama_web_append(out, ">%s</button>\n", move);
    }
    g_string_append(out, "</p></div>\n");
  }
  if (outcome)
    dama_web_append(out, "<p class=\"outcome\">%s</p>\n", outcome);
  g_string_append(out, "</section>\n");
}

bool dama_web_page_save(const DamaRecord *record, DamaSide bottom, const DamaLook *look,
                        const char *path, GError **error) {
  g_autoptr(GString) script = g_string_new(NULL);
  dama_web_append_board_script(script);
  dama_web_append_source(script, dama_web_get_resource(), "/dama/web/replay.js");

  g_autoptr(GString) out = g_string_new(NULL);
  append_head(out, record, look->theme, script);
  g_string_append(out, "<body>\n<main>\n");
  append_header(out, record);
  dama_web_append(
      out, "<div id=\"board\" class=\"board\" role=\"group\" aria-label=\"%s\" data-bottom=\"%c\"",
      _("Board"), dama_web_piece_letter(bottom, false));
  dama_web_append(out, " data-names=\"%s|%s|%s|%s\">", _("%s, white man"), _("%s, white king"),
                  _("%s, black man"), _("%s, black king"));
  append_still(out, record, bottom, look);
  g_string_append(out, "</div>\n");
  append_controls(out);
  append_notation(out, record);
  g_string_append(out, "<p id=\"spoken\" role=\"status\"></p>\n</main>\n<script>");
  g_string_append(out, script->str);
  g_string_append(out, "</script>\n</body>\n</html>\n");
  return dama_output_save(path, out->str, out->len, error);
}
