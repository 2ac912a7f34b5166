/* The looks of the board. */
#pragma once

#include <pango/pango.h>
#include <stdbool.h>
#include <stdint.h>

#define DAMA_DEFAULT_FONT "Noto Sans,Noto Sans Arabic,Sans"

/* Colours are 0xRRGGBB. */
typedef struct {
  const char *id;   /* the value of the board-theme setting */
  const char *name; /* pass it through _() */
  uint32_t light;
  uint32_t dark; /* the same as `light` where lines divide the squares */
  uint32_t frame;
  bool wooden;
  bool paper; /* in black and greys, and without a frame */
} DamaTheme;

enum { DAMA_THEMES = 4 };

/* Those that the user chooses from. The first is the default. */
extern const DamaTheme dama_themes[DAMA_THEMES];
extern const DamaTheme dama_paper_theme;

/* NULL if there is none of that name. */
const DamaTheme *dama_theme_find(const char *id);

typedef struct {
  const DamaTheme *theme;
  const char *font; /* as Pango names one, in a string that lasts; NULL for the default */
  bool coordinates;
  bool high_contrast;
  bool square; /* the frame's corners are not rounded */
} DamaLook;

/* A new description, whose size is left to the caller. */
PangoFontDescription *dama_look_font(const DamaLook *self);
/* The colour of text on the frame. */
uint32_t dama_look_lettering(const DamaLook *self);
