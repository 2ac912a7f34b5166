/* What syntax.c, which reads PDN, shares with prose.c, which reads what people write around it. */
#pragma once

#include "record/pdn/syntax.h"

/* Lines of free text, held until it is known which game they belong to. */
typedef struct {
  GString *text;
  uint32_t line;
  uint32_t moves;      /* that it mentions */
  uint32_t moves_line; /* of the first of them */
  size_t moves_offset;
  bool has_position;
  bool attached; /* it began right below a result */
} DamaProse;

struct DamaSyntax {
  DamaSource *source;
  DamaPdnGame game;
  DamaFault *fault;
  GArray *open; /* of guint: the tokens of the brackets still open */
  DamaProse prose;
  GString *sender; /* of the message being read, until its first move */
  uint32_t breaks; /* line ends since the last word */
  bool spaced;     /* a blank follows the last word */
  bool quoted;     /* the line begins with ">" */
  bool ornate;     /* ornaments were seen, so a star may close bold type */
  bool overrun;    /* the last game was left unfinished */

  /* Of the game being read. */
  uint32_t moves;
  uint32_t number;      /* waiting for its move, or 0 */
  uint32_t last_number; /* of the main line */
  uint32_t result_line;
  bool named_squares;
  bool has_sender;
  bool has_setup;
  bool lone_move; /* the last move began its line, without a number */
  bool after_variation;
  bool terminated;
  bool finished;
  bool bad_tag;
  guint sound_tokens; /* up to the source's mark, before which all is in tokens */
  GString *title;     /* free text that was held when the game began, until the mark is past it */
};

static inline uint32_t dama_syntax_line(const DamaSyntax *self) {
  return dama_source_line(self->source);
}

void dama_syntax_add_text(DamaSyntax *self, DamaTokenKind kind, const char *text, size_t length);
/* Sets the fault that `text` begins with no move, and returns the end of that word. */
const char *dama_syntax_refuse_word(DamaSyntax *self, const char *text, uint32_t line);

/* The end of the ornaments or the chat's margin at `text`, or NULL. They count as white space. */
const char *dama_prose_skip_dress(DamaSyntax *self, const char *text);
/* Whether the text before the first move, or at a number, is free text. */
bool dama_prose_is_heading(const DamaSyntax *self, const char *text);
bool dama_prose_begins_with_number(const DamaSyntax *self, const char *text);

/* Each reads free text, and returns its end: before the moves, among them, and after the result.
 * A remark in brackets gives NULL if there is none. */
const char *dama_prose_read_heading(DamaSyntax *self, const char *text);
const char *dama_prose_read_remark(DamaSyntax *self, const char *text);
const char *dama_prose_read_epilogue(DamaSyntax *self, const char *text);
const char *dama_prose_read_bracketed(DamaSyntax *self, const char *text);

/* Each settles the text that is held, as something comes next. */
void dama_prose_keep(DamaSyntax *self, DamaTokenKind kind);
void dama_prose_before_tag(DamaSyntax *self);
void dama_prose_before_move(DamaSyntax *self);
void dama_prose_at_end(DamaSyntax *self);
