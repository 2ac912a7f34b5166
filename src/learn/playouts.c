#include "learn/playouts.h"

#include "base/i18n.h"
#include "learn/lessons.h"

/* Translators: the endgame course. Each ending has a title and some advice. */
static const DamaPlayout endings[] = {
    {"two-kings-man", N_("Two Kings Against a Man"),
     N_("Keep one king on your first rank, so that the man cannot crown safely. Hunt it with the "
        "other."),
     "W:WKd4,Ke4:Bc7", "d4-d1", DAMA_PROOF_WIN},
    {"king-man-man", N_("King and Man Against a Man"),
     N_("Hold the man back with your king. A man cannot retreat, so it will run out of safe "
        "moves."),
     "W:Wd2,Kc3:Bh4", "c3-g3", DAMA_PROOF_WIN},
    {"race", N_("The Race to Crown"),
     N_("One man holds against two if it crowns in time. Do not waste a move."), "W:Wc3:Bg5,h6",
     "c3-c4", DAMA_PROOF_DRAW},
    {"opposition", N_("The Opposition"),
     N_("Face the man with one empty square between you, so that it cannot advance. Then bring up "
        "your second man."),
     "W:We3,b4:Ba6", "b4-a4", DAMA_PROOF_WIN},
    {"two-kings-king", N_("Two Kings Against One"),
     N_("This is usually a draw, but not here. Drive the king into a corner, and take away its "
        "last line."),
     "W:WKg8,Ka6:BKg1", "a6-a1", DAMA_PROOF_WIN},
    {"lone-king", N_("The Lone King"),
     N_("Keep off the lines on which you can be taken. If you take either king, it is a draw at "
        "once."),
     "W:WKa6:BKh6,Kd8", "a6-a8", DAMA_PROOF_DRAW},
    {"two-kings-two-men", N_("Two Kings Against Two Men"),
     N_("Take the men one at a time, and watch the one that is nearer to crowning."),
     "W:WKg2,Kg3:Ba4,h4", "g3-g5", DAMA_PROOF_WIN},
    {"two-men-man", N_("One Runs, One Waits"),
     N_("Run with one man to crown, and keep the other behind to hold the enemy man back."),
     "W:Wf2,d4:Ba7", "d4-d5", DAMA_PROOF_WIN},
    {"three-kings-king", N_("Three Kings Against One"),
     N_("Take the edges of the board away from the king, one by one. You can afford to give up a "
        "king to catch it."),
     "W:WKc3,Kc4,Ke4:BKc1", "e4-h4", DAMA_PROOF_WIN},
    {"two-kings-man-king", N_("Two Kings and a Man Against a King"),
     N_("Shelter your man on the edge. It can crown later, or be the bait of a trap."),
     "W:WKb3,g3,Kb4:BKb8", "g3-h3", DAMA_PROOF_WIN},
};

const DamaPlayout *dama_playouts(size_t *count) {
  *count = G_N_ELEMENTS(endings);
  return endings;
}

const DamaPlayout *dama_playout_after(const DamaPlayout *self) {
  return self + 1 < endings + G_N_ELEMENTS(endings) ? self + 1 : NULL;
}

DamaPuzzle dama_playout_task(const DamaPlayout *self) {
  return dama_lesson_step_puzzle(&(DamaLessonStep){.fen = self->fen, .line = self->first});
}
