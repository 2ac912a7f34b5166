/* Says in words what a verdict holds. */
#include "review/verdict.h"

#include "base/i18n.h"

/* From this score on a game counts as won; and the plies after which a loss is not immediate. */
enum { WON_SCORE = 300, AT_ONCE_PLIES = 6 };

/* The moves and the square that sentences name. */
typedef struct {
  char best[DAMA_MOVE_TEXT_SIZE];
  char reply[DAMA_MOVE_TEXT_SIZE];
  char square[DAMA_SQUARE_TEXT_SIZE];
} Names;

/* Takes `sentence`. */
static char *add_counts(char *sentence, const DamaTrade *trade) {
  g_autofree char *first = sentence;
  /* Translators: %s is a sentence about a combination; the numbers count what its player gives and
   * takes in it. */
  return g_strdup_printf(_("%s Pieces given: %u. Pieces taken: %u."), first, trade->gives,
                         trade->takes);
}

static bool wins_king(const DamaTrade *trade) {
  return trade->takes_king && !trade->gives_king;
}

static char *tell_allowed(const DamaVerdict *self, const Names *names) {
  const DamaTrade *trade = &self->trade;
  const char *reply = names->reply;
  if (wins_king(trade))
    /* Translators: here and in the other verdicts, %s is a move, such as e3-e4. */
    return g_strdup_printf(_("This move allows %s, a combination that wins a king."), reply);
  if (trade->crowns)
    return g_strdup_printf(_("This move allows %s, a combination that crowns a man."), reply);
  if (self->square)
    /* Translators: the first %s is a move, and the second a square. */
    return g_strdup_printf(_("This move allows %s, a combination that breaks through to %s."),
                           reply, names->square);
  return g_strdup_printf(_("This move allows a combination that begins with %s."), reply);
}

static char *tell_missed(const DamaVerdict *self, const Names *names) {
  const DamaTrade *trade = &self->trade;
  const char *best = names->best;
  if (wins_king(trade))
    return g_strdup_printf(_("This move misses %s, a combination that wins a king."), best);
  if (trade->crowns)
    return g_strdup_printf(_("This move misses %s, a combination that crowns a man."), best);
  if (self->square)
    /* Translators: the first %s is a move, and the second a square. */
    return g_strdup_printf(_("This move misses %s, a combination that breaks through to %s."), best,
                           names->square);
  return g_strdup_printf(_("This move misses a combination that begins with %s."), best);
}

static char *tell_loss(const DamaVerdict *self) {
  const uint32_t men = self->trade.takes;
  if (self->trade.takes_king)
    return g_strdup(_("This move loses a king."));
  if (self->played.length > AT_ONCE_PLIES)
    return g_strdup_printf(ngettext("This move leads to the loss of %u man.",
                                    "This move leads to the loss of %u men.", men),
                           men);
  if (self->trade.crowns)
    return g_strdup_printf(ngettext("This move loses %u man and lets the opponent crown.",
                                    "This move loses %u men and lets the opponent crown.", men),
                           men);
  return g_strdup_printf(ngettext("This move loses %u man.", "This move loses %u men.", men), men);
}

static const char *tell_ending(const DamaVerdict *self) {
  if (self->best.proof != DAMA_PROOF_WIN)
    return _("This move turns a drawn ending into a loss.");
  return self->played.proof == DAMA_PROOF_LOSS ? _("This move turns a won ending into a loss.")
                                               : _("This move turns a won ending into a draw.");
}

static char *tell_repetition(const DamaVerdict *self, const char *best) {
  if (dama_verdict_proof(self) == &self->best)
    return g_strdup_printf(_("This move misses a draw by repetition with %s."), best);
  return g_strdup(self->best.score >= WON_SCORE
                      ? _("This move turns a win into a draw by repetition.")
                      : _("This move gives up the advantage for a draw by repetition."));
}

static char *tell_exchange(const DamaVerdict *self, const char *reply) {
  if (self->played.moves[0].captured || self->played.moves[1].captured)
    return g_strdup(_("This move makes an exchange that helps the opponent."));
  return g_strdup_printf(_("This move allows %s, and an exchange that helps the opponent."), reply);
}

static char *tell_mistake(const DamaVerdict *self, const Names *names) {
  switch (self->kind) {
  case DAMA_MISTAKE_ALLOWS_COMBINATION:
    return add_counts(tell_allowed(self, names), &self->trade);
  case DAMA_MISTAKE_MISSES_COMBINATION:
    return add_counts(tell_missed(self, names), &self->trade);
  case DAMA_MISTAKE_LOSES_MAN:
    return tell_loss(self);
  case DAMA_MISTAKE_LETS_THROUGH:
    return g_strdup(_("This move lets a man through to crown."));
  case DAMA_MISTAKE_SPOILS_ENDING:
    return g_strdup(tell_ending(self));
  case DAMA_MISTAKE_MISSES_WIN:
    return self->best.proof == DAMA_PROOF_WIN
               ? g_strdup_printf(_("This move misses a forced win with %s."), names->best)
               : g_strdup_printf(_("This move misses a gain of material with %s."), names->best);
  case DAMA_MISTAKE_REPETITION:
    return tell_repetition(self, names->best);
  case DAMA_MISTAKE_OPENS_BACK_RANK:
    /* Translators: %s is a square. */
    return g_strdup_printf(_("This move opens the back rank: a man gets through to %s."),
                           names->square);
  case DAMA_MISTAKE_RUNAWAY:
    /* Translators: %s is a square. */
    return g_strdup_printf(_("After this move, nothing stops the man on %s from crowning."),
                           names->square);
  case DAMA_MISTAKE_SHUTS_IN:
    /* Translators: %s is a square. */
    return g_strdup_printf(_("This move lets the piece on %s be shut in."), names->square);
  case DAMA_MISTAKE_BAD_EXCHANGE:
    return tell_exchange(self, names->reply);
  case DAMA_MISTAKE_MISSES_CROWNING:
    return g_strdup_printf(_("This move misses a way to crown that begins with %s."), names->best);
  case DAMA_MISTAKE_CEDES_GROUND:
    /* Translators: %s is a square. */
    return g_strdup_printf(_("This move gives up ground: the opponent gets a man to %s."),
                           names->square);
  case DAMA_MISTAKE_ALLOWS_WIN:
    return g_strdup(_("After this move, the opponent has a forced win."));
  case DAMA_MISTAKE_MISSES_EXCHANGE:
    return g_strdup_printf(_("This move misses a good exchange that begins with %s."), names->best);
  case DAMA_MISTAKE_MISSES_ADVANCE:
    /* Translators: the first %s is a move, and the second a square. */
    return g_strdup_printf(_("This move misses an advance: %s leads to a man on %s."), names->best,
                           names->square);
  default:
    return g_strdup_printf(_("This move weakens the position; %s was better."), names->best);
  }
}

char *dama_verdict_sentence(const DamaVerdict *self, const DamaPosition *before) {
  if (self->judgement == DAMA_JUDGEMENT_ONLY_MOVE)
    return g_strdup(_("Every other move is much worse."));
  if (self->judgement == DAMA_JUDGEMENT_COMBINATION)
    return g_strdup(_("This move starts a sound combination."));
  if (!dama_judgement_is_bad(self->judgement))
    return NULL;
  Names names = {0};
  const DamaPosition after = dama_play(before, self->played.moves[0]);
  dama_move_format(before, self->best.moves[0], names.best);
  dama_square_format(self->square, names.square);
  if (self->played.length > 1)
    dama_move_format(&after, self->played.moves[1], names.reply);
  return tell_mistake(self, &names);
}

char *dama_verdict_refutation(const DamaVerdict *self, const DamaPosition *before) {
  if (!dama_judgement_is_bad(self->judgement))
    return NULL;
  if (dama_verdict_proof(self) == &self->played && self->kind != DAMA_MISTAKE_POSITIONAL)
    return dama_verdict_sentence(self, before);
  if (self->played.length < 2)
    return g_strdup(_("There is a stronger move."));
  char reply[DAMA_MOVE_TEXT_SIZE];
  const DamaPosition after = dama_play(before, self->played.moves[0]);
  return g_strdup_printf(_("This move is answered by %s. There is a stronger one."),
                         dama_move_format(&after, self->played.moves[1], reply));
}
