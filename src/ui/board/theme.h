/* The looks of the board. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>
#include <stdint.h>

/* Colours are 0xRRGGBB. */
typedef struct {
  const char *id;   /* the value of the board-theme setting */
  const char *name; /* pass it through _() */
  uint32_t light;
  uint32_t dark; /* the same as `light` where lines divide the squares */
  uint32_t frame;
  bool wooden;
} DamaTheme;

/* The theme that the settings name, or else the default. */
const DamaTheme *dama_theme_chosen(GSettings *settings);

/* For Preferences: a named preview of each theme, bound to the board-theme setting. */
GtkWidget *dama_theme_chooser_new(GSettings *settings);
