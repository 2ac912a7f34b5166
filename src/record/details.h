/* The facts about a game that Dama keeps in tags of its own, so that they travel with an export. */
#pragma once

#include "record/record.h"

/* The user's notes, which may have several lines. */
#define DAMA_TAG_NOTES "Notes"
/* Only a game begun here has one: see dama_record_stamp(). */
#define DAMA_TAG_ID "DamaId"
/* These say whose a game is. */
#define DAMA_TAG_SENT "DamaSent"
#define DAMA_TAG_WHITE_PROFILE "DamaWhiteProfile"
#define DAMA_TAG_BLACK_PROFILE "DamaBlackProfile"

/* A game with an own side that names no profile is this one's. */
enum { DAMA_FIRST_PROFILE = 1 };

typedef enum {
  DAMA_MODE_IMPORTED, /* not played here */
  DAMA_MODE_COMPUTER,
  DAMA_MODE_TWO_PLAYERS,
  DAMA_MODE_WATCH,
  DAMA_MODE_ANALYSIS,
  DAMA_MODE_FRIEND, /* against someone at another screen */
} DamaMode;

/* Whether one side is the user's, and the other is not played at this screen. */
static inline bool dama_mode_has_own_side(DamaMode mode) {
  return mode == DAMA_MODE_COMPUTER || mode == DAMA_MODE_FRIEND;
}

static inline bool dama_mode_is_between_people(DamaMode mode) {
  return mode == DAMA_MODE_TWO_PLAYERS || mode == DAMA_MODE_FRIEND;
}

typedef enum {
  DAMA_ENDING_NONE, /* unfinished, or not known */
  DAMA_ENDING_NO_PIECES,
  DAMA_ENDING_ONE_EACH,
  DAMA_ENDING_BLOCKED,
  DAMA_ENDING_REPETITION,
  DAMA_ENDING_RESIGNATION,
  DAMA_ENDING_AGREEMENT,
  DAMA_ENDING_TIME,
} DamaEnding;

typedef enum {
  DAMA_HELP_HINT = 1 << 0,
  DAMA_HELP_LINES = 1 << 1,
  DAMA_HELP_TAKE_BACK = 1 << 2,
  DAMA_HELP_TRIAL = 1 << 3, /* moves were tried beside the game */
  DAMA_HELP_EVALUATION = 1 << 4,
  DAMA_HELP_PRACTICE = 1 << 5, /* begun with all help at hand */
} DamaHelp;

/* A strength of the computer's that is none of its levels. */
typedef struct {
  bool given;
  int32_t rating;
} DamaElo;

enum { DAMA_MAX_ELO = 9999 };

/* How the earlier games of an evening between two people ended, by their sides in this one. */
typedef struct {
  uint32_t wins[2];
  uint32_t draws;
} DamaScore;

typedef struct {
  DamaMode mode;
  DamaSide own_side;  /* against the computer or a friend */
  uint32_t levels[2]; /* the computer's level on each side, or 0 for a person */
  uint32_t help;      /* DamaHelp flags */
  int32_t handicap;   /* men that White (above 0) or Black (below 0) started without */
  bool touch_move;
  DamaSquare touched; /* the piece that touch-move obliges next, or DAMA_NO_SQUARE */
  bool starred;
  DamaEnding ending;
  int64_t base_ms; /* 0 without clocks */
  int64_t increment_ms;
  int64_t clocks_ms[2];      /* as they stood at the last save */
  DamaElo elos[2];           /* where given, the side's level is only the nearest to it */
  uint32_t draw_limit;       /* how many draws each side may offer, or 0 for any number */
  uint32_t draws_offered[2]; /* counted only under a limit */
  DamaScore score;
  int64_t profiles[2]; /* 0 for a guest or the computer */
  bool sent;           /* someone else played it, so `mode` is DAMA_MODE_IMPORTED */
} DamaDetails;

/* Where no tag gives the ending, the last position does, if it agrees with the result. */
DamaDetails dama_record_details(const DamaRecord *self);
void dama_record_set_details(DamaRecord *self, const DamaDetails *details);
/* Sets those tags alone. */
void dama_record_set_profiles(DamaRecord *self, const DamaDetails *details);

/* Marks a game as begun here and now: a new id tag, the date and the time. */
void dama_record_stamp(DamaRecord *self);

/* Whether the game was begun here so few hours ago that it belongs to this evening. */
bool dama_record_is_recent(const DamaRecord *self);

/* The evening's score with this game's result. */
DamaScore dama_record_score(const DamaRecord *self);

/* The ending and result that the board decides at `node`, or DAMA_ENDING_NONE. */
DamaEnding dama_node_ending(const DamaNode *node, DamaResult *result);

/* As files and messages have it, such as "one-each"; empty for DAMA_ENDING_NONE. */
const char *dama_ending_word(DamaEnding ending);
/* Translated, such as "Resignation"; empty for DAMA_ENDING_NONE. */
const char *dama_ending_name(DamaEnding ending);

/* Translated: "Computer, level 3", or by its strength if that is given. */
char *dama_computer_name(uint32_t level, DamaElo elo);

/* The name to show for a side: its tag, or else a translated "You", "Computer, level 3",
 * "Friend" or "White". */
char *dama_record_player_name(const DamaRecord *self, DamaSide side);
