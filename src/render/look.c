#include "render/look.h"

#include "base/i18n.h"

const DamaTheme dama_themes[DAMA_THEMES] = {
    /* Translators: this and the next three are looks of the board. */
    {"chequered", N_("Chequered"), 0xe9d0a6, 0xb98a5c, 0x53351f, true},
    {"traditional", N_("Traditional"), 0xd9b077, 0xd9b077, 0x5e2f1c, true},
    {"olive", N_("Olive"), 0xe0dfbf, 0x84a06c, 0x33452c, false},
    {"slate", N_("Slate"), 0xc3ced8, 0x7b92a8, 0x2c3a48, false},
};

const DamaTheme dama_paper_theme = {.light = 0xffffff, .dark = 0xd4d4d4, .paper = true};

const DamaTheme *dama_theme_find(const char *id) {
  for (size_t i = 0; i < DAMA_THEMES; i++)
    if (g_str_equal(dama_themes[i].id, id))
      return &dama_themes[i];
  return NULL;
}

PangoFontDescription *dama_look_font(const DamaLook *self) {
  return pango_font_description_from_string(self->font ? self->font : DAMA_DEFAULT_FONT);
}

uint32_t dama_look_lettering(const DamaLook *self) {
  if (self->theme->paper)
    return 0;
  return self->high_contrast ? 0xffffff : self->theme->light;
}
