/* A position as a square picture to send: the board, with a caption in its frame. */
#pragma once

#include "render/picture.h"

enum { DAMA_CARD_MIN_SIZE = 160, DAMA_CARD_MAX_SIZE = 4096, DAMA_CARD_SIZE = 1024 };

typedef struct {
  DamaPicture picture;
  DamaLook look;
  int size;
  char *title;  /* for the file's own description */
  char *status; /* whose move it is, or how the game ended */
  char *move;   /* the last one, or NULL */
  bool over;
} DamaCard;

/* Takes `picture`, which shows `node`. It keeps nothing of the record. */
DamaCard *dama_card_new(const DamaRecord *record, const DamaNode *node, DamaPicture picture,
                        const DamaLook *look, int size);
void dama_card_free(DamaCard *self);

void dama_card_draw(const DamaCard *self, cairo_t *cr);
bool dama_card_save_png(const DamaCard *self, const char *path, GError **error);
bool dama_card_save_svg(const DamaCard *self, const char *path, GError **error);

/* The parts, for an animation. */
DamaGeometry dama_card_geometry(int size, DamaSide bottom);
DamaLook dama_card_look(const DamaLook *look);
/* `text` is at the start of the frame's top, after a disc if `turn` is not NULL; `move` (which may
 * be NULL) is at its end. */
void dama_card_draw_caption(cairo_t *cr, const DamaGeometry *geometry, const DamaLook *look,
                            const DamaSide *turn, const char *text, const char *move);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DamaCard, dama_card_free)
