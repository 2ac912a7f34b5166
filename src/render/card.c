#include "render/card.h"

#include "base/i18n.h"
#include "render/output.h"
#include "render/wording.h"

#include <cairo-svg.h>
#include <math.h>
#include <pango/pangocairo.h>
#include <png.h>

DamaGeometry dama_card_geometry(int size, DamaSide bottom) {
  const int cell = (size - 2 * MAX(14, size / 18)) / 8;
  return (DamaGeometry){
      .size = size, .frame = (size - 8 * cell) / 2, .cell = cell, .bottom = bottom};
}

DamaLook dama_card_look(const DamaLook *look) {
  return (DamaLook){look->theme, look->font, .coordinates = true, .square = true};
}

DamaCard *dama_card_new(const DamaRecord *record, const DamaNode *node, DamaPicture picture,
                        const DamaLook *look, int size) {
  g_assert(size >= DAMA_CARD_MIN_SIZE && size <= DAMA_CARD_MAX_SIZE);
  char *outcome = node == dama_record_last(record) ? dama_wording_outcome(record) : NULL;
  const DamaCard card = {
      .picture = picture,
      .look = dama_card_look(look),
      .size = size,
      .title = dama_wording_players(record),
      .status = outcome ? outcome : g_strdup(dama_wording_turn(node->position.turn)),
      .move = node->parent ? dama_wording_move(node, true) : NULL,
      .over = outcome != NULL,
  };
  return g_memdup2(&card, sizeof card);
}

void dama_card_free(DamaCard *self) {
  dama_picture_clear(&self->picture);
  g_free(self->title);
  g_free(self->status);
  g_free(self->move);
  g_free(self);
}

/* Takes the width that it needs from one side of `room`. */
static void draw_words(cairo_t *cr, PangoLayout *layout, const char *text, DamaArea *room,
                       bool from_right) {
  pango_layout_set_text(layout, text, -1);
  pango_layout_set_width(layout, (int)room->width * PANGO_SCALE);
  PangoRectangle box;
  pango_layout_get_pixel_extents(layout, NULL, &box);
  /* Where the fonts of several scripts meet, only the baseline stays put. */
  cairo_move_to(cr, (from_right ? room->x + room->width - box.width : room->x) - box.x,
                round(room->height * 0.68) - PANGO_PIXELS(pango_layout_get_baseline(layout)));
  pango_cairo_show_layout(cr, layout);
  const double taken = box.width + room->height / 2;
  room->x += from_right ? 0 : taken;
  room->width = MAX(0, room->width - taken);
}

static void draw_disc(cairo_t *cr, DamaSide side, const DamaLook *look, DamaArea *room,
                      bool from_right) {
  const double radius = room->height * 0.22;
  cairo_new_path(cr);
  cairo_arc(cr, from_right ? room->x + room->width - radius : room->x + radius, room->height / 2,
            radius, 0, 2 * G_PI);
  dama_art_set_color(cr, side == DAMA_WHITE ? 0xffffff : 0x141216, 1);
  cairo_fill_preserve(cr);
  dama_art_set_color(cr, dama_look_lettering(look), 1);
  cairo_set_line_width(cr, MAX(1, radius / 7));
  cairo_stroke(cr);
  room->x += from_right ? 0 : 3 * radius;
  room->width -= 3 * radius;
}

void dama_card_draw_caption(cairo_t *cr, const DamaGeometry *geometry, const DamaLook *look,
                            const DamaSide *turn, const char *text, const char *move) {
  const bool rtl = dama_is_right_to_left();
  DamaArea room = {geometry->frame, 0, 8 * geometry->cell, geometry->frame};
  g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cr);
  g_autoptr(PangoFontDescription) font = dama_look_font(look);
  pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
  pango_font_description_set_absolute_size(font, geometry->frame * 0.48 * PANGO_SCALE);
  pango_layout_set_font_description(layout, font);
  pango_layout_set_auto_dir(layout, FALSE);

  cairo_save(cr);
  cairo_rectangle(cr, 0, 0, geometry->size, geometry->frame);
  cairo_clip(cr);
  dama_art_set_color(cr, dama_look_lettering(look), 1);
  if (move) {
    const double kept = room.width * 0.45;
    room.x += rtl ? 0 : kept;
    room.width -= kept;
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    draw_words(cr, layout, move, &room, !rtl);
    room.width += kept;
    room.x = geometry->frame + (rtl ? 8 * geometry->cell - room.width : 0);
  }
  if (turn)
    draw_disc(cr, *turn, look, &room, rtl);
  pango_context_set_base_dir(pango_layout_get_context(layout),
                             rtl ? PANGO_DIRECTION_RTL : PANGO_DIRECTION_LTR);
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  draw_words(cr, layout, text, &room, rtl);
  cairo_restore(cr);
}

void dama_card_draw(const DamaCard *self, cairo_t *cr) {
  const DamaGeometry geometry = dama_card_geometry(self->size, self->picture.bottom);
  dama_picture_draw(&self->picture, cr, &geometry, &self->look);
  dama_card_draw_caption(cr, &geometry, &self->look,
                         self->over ? NULL : &self->picture.position.turn, self->status,
                         self->move);
}

static void on_png_error(png_struct *png, const char *message) {
  png_longjmp(png, 1);
}

/* Through libpng, whose quickest settings take a fraction of the time that cairo's writer does.
 * Most rows of a board repeat the one above, or run in one colour. */
static bool write_png(FILE *file, cairo_surface_t *surface) {
  const int size = cairo_image_surface_get_width(surface);
  png_struct *png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_png_error, NULL);
  png_info *info = png_create_info_struct(png);
  if (!info || setjmp(png_jmpbuf(png))) {
    png_destroy_write_struct(&png, &info);
    return false;
  }
  png_init_io(png, file);
  png_set_IHDR(png, info, size, size, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter(png, 0, PNG_FILTER_UP);
  png_set_compression_level(png, 1);
  png_write_info(png, info);
  png_set_filler(png, 0, G_BYTE_ORDER == G_LITTLE_ENDIAN ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_bgr(png);
  for (int y = 0; y < size; y++)
    png_write_row(png, cairo_image_surface_get_data(surface) +
                           y * cairo_image_surface_get_stride(surface));
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return true;
}

bool dama_card_save_png(const DamaCard *self, const char *path, GError **error) {
  g_auto(DamaOutput) output = {0};
  if (!dama_output_open(&output, path, error))
    return false;
  g_autoptr(cairo_surface_t) surface =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, self->size, self->size);
  g_autoptr(cairo_t) cr = cairo_create(surface);
  dama_card_draw(self, cr);
  cairo_surface_flush(surface);
  if (!dama_check_cairo(cairo_status(cr), error))
    return false;
  if (!write_png(output.file, surface))
    return dama_fail_from_errno(error);
  return dama_output_commit(&output, error);
}

bool dama_card_save_svg(const DamaCard *self, const char *path, GError **error) {
  g_autoptr(GString) svg = g_string_new(NULL);
  g_autoptr(cairo_surface_t) surface =
      cairo_svg_surface_create_for_stream(dama_append_to_string, svg, self->size, self->size);
  cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
  g_autoptr(cairo_t) cr = cairo_create(surface);
  dama_card_draw(self, cr);
  cairo_surface_finish(surface);
  if (!dama_check_cairo(cairo_status(cr), error) ||
      !dama_check_cairo(cairo_surface_status(surface), error))
    return false;

  /* cairo draws letters as outlines, which screen readers and searches cannot read. */
  char fen[DAMA_FEN_SIZE];
  g_autofree char *words =
      g_markup_printf_escaped("\n<title>%s</title>\n<desc>%s\n%s</desc>", self->title, self->status,
                              dama_fen_format(&self->picture.position, fen));
  g_string_insert(svg, strchr(strstr(svg->str, "<svg"), '>') + 1 - svg->str, words);
  return dama_output_save(path, svg->str, svg->len, error);
}
