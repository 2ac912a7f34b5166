#include "base/i18n.h"
#include "cli/command.h"
#include "cli/io.h"
#include "learn/own-puzzles.h"
#include "learn/worksheet.h"
#include "record/export-names.h"
#include "render/animation.h"
#include "render/print.h"
#include "render/web-page.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

typedef enum { PNG, SVG, GIF, PDF, HTML, FORMATS } Format;

static const char *const endings[FORMATS] = {".png", ".svg", ".gif", ".pdf", ".html"};

enum { UNSET = G_MININT, DEFAULT_PUZZLES = 12, DEFAULT_RATING = 1000, MAX_RATING = 9999 };

typedef struct {
  char *output, *encoding, *theme, *paper;
  int game, ply, from, size, count, rating;
  gboolean flip, combination, worksheet, score_sheet;
} Options;

typedef struct {
  const DamaCommand *command;
  Options options;
  const char *input; /* or NULL */
  Format format;
  DamaLook look;
  DamaSide bottom;
  DamaPaper paper;
  DamaWatch watch;
  int64_t reported_at;
  bool reporting; /* a line of progress is on the terminal */

  uint32_t read;    /* good games so far */
  GPtrArray *games; /* of DamaRecord: those that are kept */
  DamaPages *pages; /* while games are printed as they are read */
} Job;

static void job_clear(Job *self) {
  g_free(self->options.output);
  g_free(self->options.encoding);
  g_free(self->options.theme);
  g_free(self->options.paper);
  g_clear_pointer(&self->games, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, job_clear)

/* Interruptions wait for the next look at the watch, so that no half-written file stays behind. */

static const int interruptions[] = {SIGINT, SIGTERM, SIGHUP};

static void mask_interruptions(int how) {
  sigset_t set;
  sigemptyset(&set);
  for (size_t i = 0; i < G_N_ELEMENTS(interruptions); i++) {
    struct sigaction action;
    if (sigaction(interruptions[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      sigaddset(&set, interruptions[i]);
  }
  pthread_sigmask(how, &set, NULL);
}

static bool go_on(double fraction, void *data) {
  Job *self = data;
  if (g_get_monotonic_time() - self->reported_at > G_USEC_PER_SEC / 2) {
    self->reported_at = g_get_monotonic_time();
    self->reporting = isatty(STDERR_FILENO);
    if (self->reporting && self->pages)
      fprintf(stderr, "\r%u ", self->read);
    else if (self->reporting)
      fprintf(stderr, "\r%d%% ", (int)(fraction * 100));
  }
  sigset_t pending;
  sigpending(&pending);
  for (size_t i = 0; i < G_N_ELEMENTS(interruptions); i++)
    if (sigismember(&pending, interruptions[i]))
      return false;
  return true;
}

/* Reading */

static bool take_game(DamaRecord *record, void *data) {
  Job *self = data;
  self->read++;
  if (self->options.game > (int)self->read)
    return true;
  dama_record_drop_export_names(record);
  if (self->pages) {
    dama_print_game(self->pages, record, self->bottom);
    return dama_pages_go_on(self->pages) && self->options.game == UNSET;
  }
  g_ptr_array_add(self->games, dama_record_copy(record));
  return self->options.worksheet && self->games->len <= DAMA_MAX_WORKSHEET_PUZZLES;
}

/* A bad game fails the whole, since a file with one missing would look right. */
static DamaExit read_games(Job *self) {
  if (dama_read_games(self->input, self->options.encoding, take_game, self) > 0)
    return dama_command_failed(self->command, "%s", _("Nothing was written"));
  if (self->options.game > (int)self->read)
    return dama_report_range(self->command, "--game", 1, (int32_t)self->read);
  return DAMA_EXIT_OK;
}

/* Writing */

static DamaExit report(const Job *self, bool written, const GError *error) {
  if (self->reporting)
    fputs("\r\033[K", stderr);
  return written
             ? DAMA_EXIT_OK
             : dama_command_failed(self->command, "%s: %s", self->options.output, error->message);
}

static DamaExit write_pdf(Job *self) {
  const Options *options = &self->options;
  if (options->worksheet && !self->input) {
    g_autoptr(GRand) rand = g_rand_new();
    g_ptr_array_extend_and_steal(self->games,
                                 dama_worksheet_choose(options->rating, options->count, rand));
  } else if (options->worksheet && read_games(self) != DAMA_EXIT_OK) {
    return DAMA_EXIT_FAILURE;
  }
  if (self->games->len > DAMA_MAX_WORKSHEET_PUZZLES)
    return dama_command_failed(self->command,
                               _("Too many puzzles for a worksheet: the limit is %u"),
                               DAMA_MAX_WORKSHEET_PUZZLES);

  const bool games = !options->worksheet && !options->score_sheet;
  /* A pipe can keep the reader waiting, where only an interruption ends it. */
  if (!games || g_file_test(g_str_equal(self->input, "-") ? "/dev/stdin" : self->input,
                            G_FILE_TEST_IS_REGULAR))
    mask_interruptions(SIG_BLOCK);
  g_autoptr(GError) error = NULL;
  g_autoptr(DamaPages) pages =
      dama_pages_new_pdf(options->output, self->paper, &self->watch, &error);
  if (!pages)
    return report(self, false, error);
  self->pages = games ? pages : NULL;
  const DamaExit status = games ? read_games(self) : DAMA_EXIT_OK;
  if (status != DAMA_EXIT_OK)
    return status;
  if (options->worksheet)
    dama_print_worksheet(pages, self->games,
                         dama_record_tag(self->games->pdata[0], DAMA_TAG_PUZZLE_SET));
  else if (options->score_sheet)
    dama_print_score_sheet(pages);
  const bool written = dama_pages_finish(pages, &error);
  return report(self, written, error);
}

static DamaExit write_game(Job *self, const DamaRecord *record) {
  const Options *options = &self->options;
  const int32_t plies = (int32_t)dama_record_last(record)->ply;
  const int32_t ply = options->ply == UNSET ? plies : options->ply;
  if (ply > plies)
    return dama_report_range(self->command, "--ply", 0, plies);
  if (options->from > ply)
    return dama_report_range(self->command, "--from", 0, ply);
  DamaSpan span = {dama_record_node_at(record, MAX(options->from, 0)),
                   dama_record_node_at(record, ply)};
  if (options->combination && !dama_span_combination(span.end, &span))
    return dama_command_failed(self->command, "%s",
                               _("No capture is made at this point of the game"));

  mask_interruptions(SIG_BLOCK);
  g_autoptr(GError) error = NULL;
  bool written = false;
  if (self->format == HTML) {
    written = dama_web_page_save(record, self->bottom, &self->look, options->output, &error);
  } else if (self->format == GIF) {
    g_autoptr(DamaAnimation) animation =
        dama_animation_new(record, span, self->bottom, &self->look, options->size, &error);
    written = animation && dama_animation_save(animation, options->output, &self->watch, &error);
  } else {
    g_autoptr(DamaCard) card = dama_card_new(
        record, span.end, dama_picture_of_node(span.end, self->bottom), &self->look, options->size);
    written = (self->format == PNG ? dama_card_save_png : dama_card_save_svg)(card, options->output,
                                                                              &error);
  }
  return report(self, written, error);
}

/* The options */

static bool choose_format(Job *self) {
  const char *output = self->options.output;
  if (!output) {
    dama_command_misused(self->command, _("Missing argument: %s"), "--output OUT");
    return false;
  }
  g_autofree char *lower = g_ascii_strdown(output, -1);
  while (self->format < FORMATS && !g_str_has_suffix(lower, endings[self->format]))
    self->format++;
  if (self->format == FORMATS)
    dama_command_misused(self->command, _("The name “%s” must end in one of %s"), output,
                         ".png, .svg, .gif, .pdf, .html");
  return self->format < FORMATS;
}

/* An option that would have no effect is refused. */
static bool check_fit(const Job *self) {
  const Options *o = &self->options;
  const bool sheet = o->worksheet || o->score_sheet;
  const bool shipped = o->worksheet && !self->input;
  const struct {
    const char *name;
    bool given, fits;
  } uses[] = {
      {"--worksheet", o->worksheet, self->format == PDF},
      {"--score-sheet", o->score_sheet, self->format == PDF && !o->worksheet && !self->input},
      {"--game", o->game != UNSET, !sheet},
      {"--flip", o->flip, !sheet},
      {"--ply", o->ply != UNSET, self->format <= GIF},
      {"--size", o->size != UNSET, self->format <= GIF},
      {"--from", o->from != UNSET, self->format == GIF && !o->combination},
      {"--combination", o->combination, self->format == GIF},
      {"--theme", o->theme != NULL, self->format != PDF},
      {"--paper", o->paper != NULL, self->format == PDF},
      {"--count", o->count != UNSET, shipped},
      {"--rating", o->rating != UNSET, shipped},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(uses); i++)
    if (uses[i].given && !uses[i].fits) {
      /* Translators: %s is the name of an option. */
      dama_command_misused(self->command, _("%s does not apply to this output"), uses[i].name);
      return false;
    }
  if (!sheet && !self->input)
    dama_command_misused(self->command, _("Missing argument: %s"), "FILE");
  return sheet || self->input;
}

static bool check_numbers(Job *self) {
  Options *o = &self->options;
  const bool gif = self->format == GIF;
  const struct {
    const char *name;
    int *value;
    int32_t least, most, fallback;
  } numbers[] = {
      {"--game", &o->game, 1, INT32_MAX, UNSET},
      {"--ply", &o->ply, 0, INT32_MAX, UNSET},
      {"--from", &o->from, 0, INT32_MAX, UNSET},
      {"--size", &o->size, DAMA_CARD_MIN_SIZE, gif ? DAMA_ANIMATION_MAX_SIZE : DAMA_CARD_MAX_SIZE,
       gif ? DAMA_ANIMATION_SIZE : DAMA_CARD_SIZE},
      {"--count", &o->count, 1, DAMA_MAX_WORKSHEET_PUZZLES, DEFAULT_PUZZLES},
      {"--rating", &o->rating, 0, MAX_RATING, DEFAULT_RATING},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
    if (*numbers[i].value == UNSET) {
      *numbers[i].value = numbers[i].fallback;
    } else if (*numbers[i].value < numbers[i].least || *numbers[i].value > numbers[i].most) {
      dama_report_range(self->command, numbers[i].name, numbers[i].least, numbers[i].most);
      return false;
    }
  }
  return true;
}

static bool choose_look(Job *self, const char *themes) {
  const Options *o = &self->options;
  const bool letter = o->paper && !g_ascii_strcasecmp(o->paper, "letter");
  self->bottom = o->flip ? DAMA_BLACK : DAMA_WHITE;
  self->paper = letter ? DAMA_PAPER_LETTER : DAMA_PAPER_A4;
  self->look.theme = o->theme ? dama_theme_find(o->theme) : &dama_themes[0];
  if (!self->look.theme)
    /* Translators: the name of an option, and a list of words. */
    dama_command_misused(self->command, _("%s must be one of %s"), "--theme", themes);
  else if (o->paper && !letter && g_ascii_strcasecmp(o->paper, "a4") != 0)
    dama_command_misused(self->command, _("%s must be one of %s"), "--paper", "a4|letter");
  else
    return true;
  return false;
}

static DamaExit run(const DamaCommand *self, int argc, char **argv) {
  g_auto(Job) job = {
      self,
      {.game = UNSET, .ply = UNSET, .from = UNSET, .size = UNSET, .count = UNSET, .rating = UNSET}};
  g_autoptr(GString) themes = g_string_new(NULL);
  for (size_t i = 0; i < DAMA_THEMES; i++)
    g_string_append_printf(themes, "%s%s", i > 0 ? "|" : "", dama_themes[i].id);
  Options *o = &job.options;
  const GOptionEntry options[] = {
      {"output", 'o', 0, G_OPTION_ARG_FILENAME, &o->output,
       N_("The file to write; its ending chooses the format"), "OUT"},
      {"game", 0, 0, G_OPTION_ARG_INT, &o->game, N_("The number of the game in the file"), "N"},
      {"ply", 0, 0, G_OPTION_ARG_INT, &o->ply,
       N_("Show the position after this many plies, or end there"), "N"},
      {"from", 0, 0, G_OPTION_ARG_INT, &o->from, N_("Begin the animation after this many plies"),
       "N"},
      {"combination", 0, 0, G_OPTION_ARG_NONE, &o->combination,
       N_("Animate only the combination at that ply")},
      {"size", 0, 0, G_OPTION_ARG_INT, &o->size, N_("The width in pixels"), "N"},
      {"flip", 0, 0, G_OPTION_ARG_NONE, &o->flip, N_("Show Black at the bottom")},
      {"theme", 0, 0, G_OPTION_ARG_STRING, &o->theme, N_("The look of the board"), themes->str},
      {"paper", 0, 0, G_OPTION_ARG_STRING, &o->paper, N_("The size of the paper"), "a4|letter"},
      {"worksheet", 0, 0, G_OPTION_ARG_NONE, &o->worksheet,
       N_("Make a worksheet of the puzzles in the file, or of Dama’s own")},
      {"count", 0, 0, G_OPTION_ARG_INT, &o->count, N_("Number of puzzles"), "N"},
      {"rating", 0, 0, G_OPTION_ARG_INT, &o->rating, N_("Choose puzzles near this rating"), "N"},
      {"score-sheet", 0, 0, G_OPTION_ARG_NONE, &o->score_sheet, N_("Make a blank score sheet")},
      DAMA_ENCODING_OPTION(&o->encoding),
      {NULL},
  };
  if (!dama_command_parse(self, options, NULL, 0, 1, &argc, &argv))
    return DAMA_EXIT_USAGE;
  job.input = argc > 1 ? argv[1] : NULL;
  if (!choose_format(&job) || !check_fit(&job) || !check_numbers(&job) ||
      !choose_look(&job, themes->str))
    return DAMA_EXIT_USAGE;
  job.watch = (DamaWatch){go_on, &job};
  job.reported_at = g_get_monotonic_time();
  job.games = g_ptr_array_new_with_free_func((GDestroyNotify)dama_record_free);

  DamaExit status = job.format == PDF ? write_pdf(&job) : read_games(&job);
  if (job.format != PDF && status == DAMA_EXIT_OK)
    status = write_game(&job, job.games->pdata[0]);
  mask_interruptions(SIG_UNBLOCK);
  return status;
}

const DamaCommand dama_command_render = {
    "render", "[FILE] --output OUT",
    N_("Write a game as a picture, an animation, a PDF or a web page"), run};
