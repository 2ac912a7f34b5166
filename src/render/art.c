#include "render/art.h"

#include <math.h>
#include <pango/pangocairo.h>

/* Below this width in units, the details of a square or a piece would only blur. */
enum { DETAILED_CELL = 18 };
enum { GRAIN_SHADES = 6 };

static double channel(uint32_t rgb, uint32_t shift) {
  return ((rgb >> shift) & 0xffU) / 255.0;
}

void dama_art_set_color(cairo_t *cr, uint32_t rgb, double alpha) {
  cairo_set_source_rgba(cr, channel(rgb, 16), channel(rgb, 8), channel(rgb, 0), alpha);
}

static void set_gradient(cairo_t *cr, cairo_pattern_t *pattern, const uint32_t *stops, int count) {
  for (int i = 0; i < count; i++)
    cairo_pattern_add_color_stop_rgb(pattern, i / (count - 1.0), channel(stops[i], 16),
                                     channel(stops[i], 8), channel(stops[i], 0));
  cairo_set_source(cr, pattern);
  cairo_pattern_destroy(pattern);
}

static void circle(cairo_t *cr, double x, double y, double radius) {
  cairo_new_sub_path(cr);
  cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
}

static void fill_rectangle(cairo_t *cr, double x, double y, double width, double height) {
  cairo_rectangle(cr, x, y, width, height);
  cairo_fill(cr);
}

/* The board */

static void rounded_square(cairo_t *cr, double inset, double size, double radius) {
  const double near = inset + radius;
  const double far = size - near;
  cairo_new_sub_path(cr);
  cairo_arc(cr, far, near, radius, -G_PI_2, 0);
  cairo_arc(cr, far, far, radius, 0, G_PI_2);
  cairo_arc(cr, near, far, radius, G_PI_2, G_PI);
  cairo_arc(cr, near, near, radius, G_PI, 3 * G_PI_2);
  cairo_close_path(cr);
}

static void draw_frame(cairo_t *cr, const DamaGeometry *geometry, const DamaLook *look) {
  if (look->theme->paper) {
    const double near = geometry->frame - 0.5;
    cairo_rectangle(cr, near, near, geometry->size - 2 * near, geometry->size - 2 * near);
    dama_art_set_color(cr, 0, 1);
    cairo_stroke(cr);
    return;
  }
  const double radius = look->square ? 0 : MIN(geometry->frame * 1.5, 12);
  rounded_square(cr, 0, geometry->size, radius);
  dama_art_set_color(cr, look->high_contrast ? 0 : look->theme->frame, 1);
  cairo_fill(cr);
  if (geometry->frame < 3 || look->square)
    return;
  rounded_square(cr, 0.5, geometry->size, radius - 0.5);
  dama_art_set_color(cr, 0xffffff, look->high_contrast ? 1 : 0.12);
  cairo_stroke(cr);
}

/* Faint streaks along one axis, the same for a square each time: those of one shade. */
static void trace_grain(cairo_t *cr, int x, int y, int cell, bool upright, uint32_t seed,
                        uint32_t shade) {
  for (int at = 0; at < cell;) {
    seed = seed * 1664525U + 1013904223U;
    const int width = MIN(1 + (int)(seed >> 8 & 0xffU) * cell / 4096, cell - at);
    if ((seed >> 24) * GRAIN_SHADES / 256 == shade)
      cairo_rectangle(cr, upright ? x + at : x, upright ? y : y + at, upright ? width : cell,
                      upright ? cell : width);
    at += width;
  }
}

static void draw_squares(cairo_t *cr, const DamaGeometry *geometry, const DamaLook *look) {
  const DamaTheme *theme = look->theme;
  const int cell = geometry->cell;
  const int inside = geometry->size - 2 * geometry->frame;
  const int count = inside / cell;
  const bool plain = theme->light == theme->dark;
  const bool grained = theme->wooden && !look->high_contrast && cell >= DETAILED_CELL;
  dama_art_set_color(cr, theme->light, 1);
  fill_rectangle(cr, 0, 0, inside, inside);
  for (int row = 0; row < count && !plain; row++)
    for (int column = 1 - row % 2; column < count; column += 2)
      cairo_rectangle(cr, column * cell, row * cell, cell, cell);
  dama_art_set_color(cr, theme->dark, 1);
  cairo_fill(cr);
  for (uint32_t shade = 1; grained && shade < GRAIN_SHADES; shade++) {
    dama_art_set_color(cr, 0x6b3d14, 0.06 * shade / (GRAIN_SHADES - 1));
    for (int row = 0; row < count; row++) {
      for (int column = 0; column < count; column++)
        trace_grain(cr, column * cell, row * cell, cell, !plain && (row + column) % 2 == 1,
                    plain ? row : row * 8 + column, shade);
      cairo_fill(cr);
    }
  }
  if (!plain && !look->high_contrast)
    return;
  const int width = 1 + cell / 64;
  dama_art_set_color(cr, theme->frame, cell < DETAILED_CELL ? 0.3 : look->high_contrast ? 1 : 0.7);
  for (int line = 1; line < count; line++) {
    const int at = line * cell - width / 2;
    cairo_rectangle(cr, at, 0, width, inside);
    cairo_rectangle(cr, 0, at, inside, width);
  }
  cairo_fill(cr);
}

static void draw_letter(cairo_t *cr, PangoLayout *layout, char letter, double x, double y) {
  PangoRectangle box;
  pango_layout_set_text(layout, &letter, 1);
  pango_layout_get_pixel_extents(layout, NULL, &box);
  cairo_move_to(cr, round(x - box.width / 2.0), floor(y - box.height / 2.0));
  pango_cairo_show_layout(cr, layout);
}

static void draw_coordinates(cairo_t *cr, const DamaGeometry *geometry, const DamaLook *look) {
  const bool paper = look->theme->paper;
  const double height =
      paper ? geometry->frame * 0.62 : MAX(10, MIN(geometry->frame * 0.56, geometry->cell * 0.28));
  g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cr);
  g_autoptr(PangoFontDescription) font = dama_look_font(look);
  pango_font_description_set_weight(font, paper ? PANGO_WEIGHT_NORMAL : PANGO_WEIGHT_BOLD);
  pango_font_description_set_absolute_size(font, height * PANGO_SCALE);
  pango_layout_set_font_description(layout, font);

  dama_art_set_color(cr, dama_look_lettering(look), 1);
  const double margin = geometry->frame / 2.0;
  for (int i = 0; i < 8; i++) {
    const DamaSquare square = dama_geometry_square(geometry, i, i);
    const double middle = geometry->frame + (i + 0.5) * geometry->cell;
    draw_letter(cr, layout, (char)('a' + dama_square_file(square)), middle,
                geometry->size - margin);
    draw_letter(cr, layout, (char)('1' + dama_square_rank(square)), margin, middle);
  }
}

void dama_art_board(cairo_t *cr, const DamaGeometry *geometry, const DamaLook *look) {
  cairo_save(cr);
  cairo_set_line_width(cr, 1);
  draw_frame(cr, geometry, look);
  if (look->coordinates)
    draw_coordinates(cr, geometry, look);
  cairo_translate(cr, geometry->frame, geometry->frame);
  draw_squares(cr, geometry, look);
  cairo_restore(cr);
}

/* The pieces, on a square one unit wide with the origin at its centre. */

typedef struct {
  uint32_t lit, shaded; /* the face */
  uint32_t wall, wall_shaded;
  uint32_t outline, glint, groove;
  uint32_t crown[2], crown_outline;
} Material;

static const Material materials[] = {
    [DAMA_WHITE] = {0xfffef9,
                    0xeadfc6,
                    0xdbc9a4,
                    0xa8926a,
                    0x6e5a3a,
                    0xffffff,
                    0xc7b48d,
                    {0xe0a526, 0xa86a08},
                    0x66400a},
    [DAMA_BLACK] = {0x55505a,
                    0x242127,
                    0x2d2a30,
                    0x0c0b0d,
                    0x050506,
                    0x8a8491,
                    0x121014,
                    {0xffe58f, 0xe2a42a},
                    0x0c0b0d},
};

static const double RADIUS = 0.39;
static const double MAN_TOP = -0.035, MAN_FOOT = 0.025;
static const double KING_TOP = -0.078, KING_FOOT = 0.048;

static void draw_shadow(cairo_t *cr, double y) {
  cairo_pattern_t *shadow = cairo_pattern_create_radial(0, y, RADIUS - 0.06, 0, y, RADIUS + 0.05);
  cairo_pattern_add_color_stop_rgba(shadow, 0, 0.1, 0.05, 0, 0.55);
  cairo_pattern_add_color_stop_rgba(shadow, 0.55, 0.1, 0.05, 0, 0.17);
  cairo_pattern_add_color_stop_rgba(shadow, 1, 0.1, 0.05, 0, 0);
  cairo_set_source(cr, shadow);
  cairo_pattern_destroy(shadow);
  circle(cr, 0, y, 0.5);
  cairo_fill(cr);
}

/* The outline of a disc whose face is centred on `top` and whose foot on `foot`. */
static void trace_disc(cairo_t *cr, double top, double foot) {
  cairo_new_sub_path(cr);
  cairo_arc(cr, 0, top, RADIUS, G_PI, 0);
  cairo_arc(cr, 0, foot, RADIUS, 0, G_PI);
  cairo_close_path(cr);
}

static void draw_disc(cairo_t *cr, const Material *material, double top, double foot, double edge) {
  trace_disc(cr, top, foot);
  dama_art_set_color(cr, material->outline, 0.8);
  cairo_set_line_width(cr, 2 * edge);
  cairo_stroke_preserve(cr);
  set_gradient(cr, cairo_pattern_create_linear(-RADIUS, 0, RADIUS, 0),
               (uint32_t[]){material->wall_shaded, material->wall, material->wall_shaded}, 3);
  cairo_fill(cr);

  circle(cr, 0, top, RADIUS);
  set_gradient(cr, cairo_pattern_create_linear(-0.2, top - RADIUS, 0.2, top + RADIUS),
               (uint32_t[]){material->lit, material->shaded}, 2);
  cairo_fill(cr);
  circle(cr, 0, top, RADIUS - 0.008);
  set_gradient(cr, cairo_pattern_create_linear(0, top - RADIUS, 0, top + RADIUS),
               (uint32_t[]){material->glint, material->lit}, 2);
  cairo_set_line_width(cr, 0.016);
  cairo_stroke(cr);
}

/* A hollow turned into the face: lit from the side opposite to the face's. */
static void draw_hollow(cairo_t *cr, const Material *material, double y, double radius) {
  circle(cr, 0, y, radius);
  set_gradient(cr, cairo_pattern_create_linear(-0.1, y - radius, 0.15, y + 1.5 * radius),
               (uint32_t[]){material->shaded, material->lit}, 2);
  cairo_fill_preserve(cr);
  set_gradient(cr, cairo_pattern_create_linear(-0.1, y - radius, 0.1, y + 1.2 * radius),
               (uint32_t[]){material->groove, material->groove, material->glint}, 3);
  cairo_set_line_width(cr, 0.016);
  cairo_stroke(cr);
}

static void trace_crown(cairo_t *cr, double y) {
  static const double outline[][2] = {{-0.17, 0.085}, {-0.225, -0.11}, {-0.095, -0.015},
                                      {0, -0.175},    {0.095, -0.015}, {0.225, -0.11},
                                      {0.17, 0.085}};
  for (size_t i = 0; i < G_N_ELEMENTS(outline); i++)
    cairo_line_to(cr, outline[i][0], y + outline[i][1]);
  cairo_close_path(cr);
  for (size_t tip = 1; tip < G_N_ELEMENTS(outline); tip += 2)
    circle(cr, outline[tip][0], y + outline[tip][1] - 0.01, 0.036);
  cairo_rectangle(cr, -0.17, y + 0.115, 0.34, 0.05);
}

static void draw_crown(cairo_t *cr, const Material *material, double y) {
  trace_crown(cr, y);
  dama_art_set_color(cr, material->crown_outline, 1);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width(cr, 0.028);
  cairo_stroke_preserve(cr);
  set_gradient(cr, cairo_pattern_create_linear(0, y - 0.2, 0, y + 0.17), material->crown, 2);
  cairo_fill(cr);
}

static void draw_flat_piece(cairo_t *cr, DamaSide side, bool king, double cell, bool bold) {
  const uint32_t own = side == DAMA_WHITE ? 0xffffff : bold ? 0 : 0x242127;
  const uint32_t other = own ^ 0xffffffU;
  circle(cr, 0, 0, 0.4);
  dama_art_set_color(cr, own, 1);
  cairo_fill_preserve(cr);
  dama_art_set_color(cr, 0, bold ? 1 : 0.55);
  cairo_set_line_width(cr, MAX(0.7 / cell, bold ? 0.05 : 0));
  cairo_stroke(cr);

  dama_art_set_color(cr, other, 1);
  if (cell < DETAILED_CELL) {
    circle(cr, 0, 0, king ? 0.18 : 0);
    cairo_fill(cr);
    return;
  }
  circle(cr, 0, 0, 0.34);
  cairo_set_line_width(cr, side == DAMA_BLACK ? 0.025 : 0);
  cairo_stroke(cr);
  if (king)
    draw_crown(cr, &(Material){.crown = {other, other}, .crown_outline = own}, 0);
}

void dama_art_piece(cairo_t *cr, double cell, DamaSide side, bool king, bool high_contrast) {
  const Material *material = &materials[side];
  const double edge = MAX(0.7 / cell, 0.011);
  cairo_save(cr);
  cairo_scale(cr, cell, cell);
  cairo_translate(cr, 0.5, 0.5);
  if (high_contrast || cell < DETAILED_CELL) {
    draw_flat_piece(cr, side, king, cell, high_contrast);
  } else if (king) {
    draw_shadow(cr, 0.06);
    draw_disc(cr, material, -0.01, KING_FOOT, edge);
    draw_disc(cr, material, KING_TOP, -0.022, edge);
    circle(cr, 0, KING_TOP, 0.335);
    dama_art_set_color(cr, material->crown[1], 0.9);
    cairo_set_line_width(cr, 0.018);
    cairo_stroke(cr);
    draw_crown(cr, material, -0.07);
  } else {
    draw_shadow(cr, 0.05);
    draw_disc(cr, material, MAN_TOP, MAN_FOOT, edge);
    draw_hollow(cr, material, MAN_TOP, 0.275);
    draw_hollow(cr, material, MAN_TOP, 0.14);
  }
  cairo_restore(cr);
}

void dama_art_printed_piece(cairo_t *cr, double cell, DamaSide side, bool king) {
  const uint32_t own = side == DAMA_WHITE ? 0xffffff : 0;
  const uint32_t other = own ^ 0xffffffU;
  cairo_save(cr);
  cairo_scale(cr, cell, cell);
  cairo_translate(cr, 0.5, 0.5);
  circle(cr, 0, 0, 0.37);
  dama_art_set_color(cr, own, 1);
  cairo_fill_preserve(cr);
  dama_art_set_color(cr, 0, 1);
  cairo_set_line_width(cr, 0.045);
  cairo_stroke(cr);
  if (king) {
    trace_crown(cr, 0);
    dama_art_set_color(cr, other, 1);
    cairo_fill(cr);
  }
  cairo_restore(cr);
}

void dama_art_rim(cairo_t *cr, double cell, bool king, bool high_contrast) {
  cairo_save(cr);
  cairo_scale(cr, cell, cell);
  cairo_translate(cr, 0.5, 0.5);
  if (high_contrast || cell < DETAILED_CELL)
    circle(cr, 0, 0, 0.4);
  else
    trace_disc(cr, king ? KING_TOP : MAN_TOP, king ? KING_FOOT : MAN_FOOT);
  dama_art_set_color(cr, 0xffffff, 0.5);
  cairo_set_line_width(cr, 1 / cell);
  cairo_stroke(cr);
  cairo_restore(cr);
}
