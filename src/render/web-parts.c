#include "render/web-parts.h"

#include "render/output.h"
#include "render/picture.h"
#include "web-files.h"

#include <cairo-svg.h>

enum { PIECE_SIZE = 64, GRAIN_CELL = 40 };

void dama_web_append(GString *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_string_append(out, markup);
}

static char *without(const char *pattern, const char *text) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
  return g_regex_replace_literal(regex, text, -1, 0, "", 0, NULL);
}

void dama_web_append_source(GString *out, GResource *resource, const char *path) {
  g_autoptr(GBytes) bytes = g_resource_lookup_data(resource, path, 0, NULL);
  g_autofree char *lean =
      without("^\\s*(//.*\\n|/\\*(?s:.*?)\\*/\\n?)?", g_bytes_get_data(bytes, NULL));
  g_string_append(out, lean);
}

void dama_web_append_image(GString *out, cairo_surface_t *image) {
  g_autoptr(GString) png = g_string_new(NULL);
  cairo_surface_write_to_png_stream(image, dama_append_to_string, png);
  g_autofree char *text = g_base64_encode((const guchar *)png->str, png->len);
  g_string_append_printf(out, "data:image/png;base64,%s", text);
}

void dama_web_append_drawing(GString *out, const char *svg) {
  /* Nobody sees what a fourth decimal adds, and it is a fifth of the bytes. */
  g_autofree char *lean = without("\\.\\d+(?=%)|(?<=\\.\\d{3})\\d+", svg);
  g_strdelimit(g_strdelimit(lean, "\n", ' '), "\"", '\'');
  g_string_append(out, "data:image/svg+xml,");
  g_string_append_uri_escaped(out, lean, " '<>/=:;,()", FALSE);
}

void dama_web_append_board_script(GString *out) {
  dama_web_append_source(out, dama_web_get_resource(), "/dama/web/board.js");
}

char dama_web_piece_letter(DamaSide side, bool king) {
  return (side == DAMA_WHITE ? "wW" : "bB")[king];
}

const char *dama_web_pieces(const DamaPosition *position, char letters[DAMA_SQUARES + 1]) {
  for (size_t square = 0; square < DAMA_SQUARES; square++) {
    const DamaBitboard bit = dama_bit((DamaSquare)square);
    const DamaSide side = position->pieces[DAMA_WHITE] & bit ? DAMA_WHITE : DAMA_BLACK;
    letters[square] = dama_position_occupied(position) & bit
                          ? dama_web_piece_letter(side, position->kings & bit)
                          : '.';
  }
  letters[DAMA_SQUARES] = '\0';
  return letters;
}

static void append_squares(GString *out, const DamaTheme *theme) {
  const DamaGeometry geometry = {.size = 8 * GRAIN_CELL, .cell = GRAIN_CELL};
  g_autoptr(cairo_surface_t) image =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, geometry.size, geometry.size);
  g_autoptr(cairo_t) cr = cairo_create(image);
  dama_art_board(cr, &geometry, &(DamaLook){.theme = theme, .square = true});
  g_string_append(out, ".board .squares { background-image: url(");
  dama_web_append_image(out, image);
  g_string_append(out, "); }\n");
}

static void append_piece(GString *out, DamaSide side, bool king) {
  g_autoptr(GString) svg = g_string_new(NULL);
  g_autoptr(cairo_surface_t) surface =
      cairo_svg_surface_create_for_stream(dama_append_to_string, svg, PIECE_SIZE, PIECE_SIZE);
  g_autoptr(cairo_t) cr = cairo_create(surface);
  dama_art_piece(cr, PIECE_SIZE, side, king, false);
  cairo_surface_finish(surface);
  dama_web_append(out, "[data-piece=%c] { background-image: url(\"",
                  dama_web_piece_letter(side, king));
  dama_web_append_drawing(out, strstr(svg->str, "<svg"));
  g_string_append(out, "\"); }\n");
}

void dama_web_append_board_style(GString *out, const DamaTheme *theme) {
  dama_web_append_source(out, dama_web_get_resource(), "/dama/web/board.css");
  dama_web_append(out, ".board { --light: #%06x; --frame: #%06x; }\n", theme->light, theme->frame);
  append_squares(out, theme);
  for (DamaSide side = DAMA_WHITE; side <= DAMA_BLACK; side++) {
    append_piece(out, side, false);
    append_piece(out, side, true);
  }
}

char *dama_web_hash(const GString *source) {
  guint8 digest[32];
  gsize length = sizeof digest;
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  g_checksum_update(checksum, (const guchar *)source->str, (gssize)source->len);
  g_checksum_get_digest(checksum, digest, &length);
  g_autofree char *text = g_base64_encode(digest, length);
  return g_strconcat("sha256-", text, NULL);
}
