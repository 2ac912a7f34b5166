#include "record/pdn/terms.h"

#include "base/fold.h"
#include "record/pdn/dress.h"
#include "record/pdn/words.h"

enum { MAX_WORD_BYTES = 40, MAX_CLAUSES = 4, MAX_LABEL_WORDS = 3 };

/* English, Turkish, Arabic and Greek, as dama_text_fold() leaves them. Whole words only: an ending
 * can turn "won" into "did not win". */
static const char *const words[] = {
    [DAMA_TERM_WHITE] = " white w beyaz beyazlar beyazin beyazlarin ابيض الابيض للابيض "
                        "λευκα λευκοσ λευκο λευκου λευκων ασπρα ασπροσ ασπρων ",
    [DAMA_TERM_BLACK] = " black b siyah siyahlar siyahin siyahlarin اسود الاسود للاسود "
                        "μαυρα μαυροσ μαυρο μαυρου μαυρων ",
    [DAMA_TERM_DATE] = " date tarih tarihi تاريخ التاريخ ημερομηνια ",
    [DAMA_TERM_EVENT] = " event tournament turnuva etkinlik organizasyon بطوله البطوله الحدث "
                        "المسابقه διοργανωση τουρνουα εκδηλωση ",
    [DAMA_TERM_SITE] = " site place venue location yer mekan مكان المكان τοποσ τοποθεσια ",
    [DAMA_TERM_ROUND] = " round tur raunt جوله الجوله γυροσ ",
    [DAMA_TERM_RULES] = " rules kural kurallar قواعد القواعد κανονεσ ",
    [DAMA_TERM_RESULT] = " result score sonuc sonucu skor netice نتيجه النتيجه αποτελεσμα σκορ ",
    [DAMA_TERM_MOVE] = " move moves hamle hamleler نقله النقله النقلات κινηση κινησεισ ",
    [DAMA_TERM_WIN] = " wins won win winner victory kazandi kazandilar kazanir kazanan galip "
                      "galibiyeti yendi فاز وفاز فوز الفوز بفوز يفوز فايز الفايز ربح انتصر κερδισε "
                      "κερδισαν κερδιζει κερδιζουν νικη νικησε νικησαν νικουν νικα νικητησ ",
    [DAMA_TERM_LOSS] = " resigns resigned resign lost loses forfeits forfeited gave gives terk pes "
                       "kaybetti kaybeder cekildi yenildi maglup abandone استسلم واستسلم يستسلم "
                       "استسلام انسحب انسحاب خسر خساره εγκατελειψε εγκατελειψαν εγκαταλειπει "
                       "εγκαταλειπουν παραιτηθηκε παραιτηθηκαν παραιτειται παραιτουνται εχασε "
                       "εχασαν χανει χανουν ",
    [DAMA_TERM_DRAW] = " draw drawn tie berabere beraberlik gayyim pata remi remis تعادل التعادل "
                       "بالتعادل تعادلا ισοπαλια ισοπαλη ισοπαλο ",
    [DAMA_TERM_FILLER] =
        " the a and by on in up for has is game player pieces time agreed agreement resignation "
        "forfeit repetition ends ended ve ile etti eder ettiler oldu geldi bitti oyun oyunu mac "
        "maci "
        "oyuncu oyuncusu taslar hukmen zamandan sureden anlasmali اللاعب لاعب المباراه انتهت "
        "بالوقت "
        "بالانسحاب بالاستسلام بالاتفاق τα ο οι του των και με στο χρονο παικτησ παρτιδα η "
        "εγκαταλειψη ",
};

const char *dama_scan_term(const char *text, DamaTerm *term) {
  *term = DAMA_TERM_NONE;
  const char *end = text;
  for (gunichar c; end - text <= MAX_WORD_BYTES &&
                   (g_unichar_isalpha(c = g_utf8_get_char(end)) || g_unichar_ismark(c));)
    end = g_utf8_next_char(end);
  uint32_t digit;
  /* One letter and a digit are a square. */
  if (end == text || (end == g_utf8_next_char(text) && dama_scan_digit(end, &digit)))
    return end;
  g_autofree char *word = g_strndup(text, end - text);
  g_autoptr(GString) key = g_string_new(" ");
  dama_text_fold(word, key);
  g_string_append_c(key, ' ');
  for (DamaTerm known = DAMA_TERM_WHITE; known <= DAMA_TERM_FILLER && !*term; known++)
    if (strstr(words[known], key->str))
      *term = known;
  return end;
}

const char *dama_scan_caption(const char *text) {
  DamaTerm term;
  const char *end = dama_scan_term(text, &term);
  if (term != DAMA_TERM_WHITE && term != DAMA_TERM_BLACK && term != DAMA_TERM_MOVE)
    return NULL;
  end = dama_skip_ornaments(end);
  return dama_skip_emphasis(end + (*end == ':'));
}

static bool is_label(DamaTerm term) {
  return term >= DAMA_TERM_WHITE && term <= DAMA_TERM_RESULT;
}

/* A comma that a space follows is a sentence's, and not a table's. */
static bool has_separator(const char *text, const char *end) {
  for (; text < end; text = g_utf8_next_char(text))
    if (strchr("\t|", *text) || (*text == ',' && text[1] != ' ') ||
        (*text == ' ' && dama_scan_dash(text + 1)))
      return true;
  return false;
}

const char *dama_scan_label(const char *text, DamaTerm *term) {
  *term = DAMA_TERM_NONE;
  text = dama_skip_emphasis(text);
  for (size_t count = 0; count < MAX_LABEL_WORDS; count++) {
    DamaTerm word;
    const char *end = dama_scan_term(text, &word);
    if (is_label(word) && !*term && end > text + 1)
      *term = word;
    else if (word != DAMA_TERM_FILLER)
      return NULL;
    text = dama_skip_emphasis(end);
    const bool marked = *text && strchr(":=;", *text);
    if (*term && (marked || has_separator(end, text)))
      return dama_skip_emphasis(text + marked);
  }
  return NULL;
}

bool dama_begins_heading(const char *text) {
  DamaTerm term;
  return dama_scan_label(text, &term) && term != DAMA_TERM_RESULT;
}

/* The languages put the side before or after the verb, so the nth side goes with the nth verb. */
static DamaResult judge(const DamaTerm *sides, const DamaTerm *verbs) {
  DamaResult result = DAMA_RESULT_NONE;
  for (size_t i = 0; i < MAX_CLAUSES && (sides[i] || verbs[i]); i++) {
    const bool white_wins = (sides[i] == DAMA_TERM_WHITE) == (verbs[i] == DAMA_TERM_WIN);
    const DamaResult told = white_wins ? DAMA_RESULT_WHITE : DAMA_RESULT_BLACK;
    if (!sides[i] || !verbs[i] || (result && result != told))
      return DAMA_RESULT_NONE;
    result = told;
  }
  return result;
}

bool dama_read_ending(const char *text, const char *end, DamaResult *result) {
  DamaTerm sides[MAX_CLAUSES] = {DAMA_TERM_NONE};
  DamaTerm verbs[MAX_CLAUSES] = {DAMA_TERM_NONE};
  size_t side_count = 0;
  size_t verb_count = 0;
  bool draw = false;
  *result = DAMA_RESULT_NONE;
  while (text < end) {
    DamaTerm term;
    const char *next = dama_scan_term(text, &term);
    /* A question, such as an offer of a draw, tells nothing. */
    if (*text == '?' || g_str_has_prefix(text, "؟") || *text == ';')
      return false;
    if (next == text)
      next = g_utf8_next_char(text);
    else if ((term == DAMA_TERM_WHITE || term == DAMA_TERM_BLACK) && side_count < MAX_CLAUSES)
      sides[side_count++] = term;
    else if ((term == DAMA_TERM_WIN || term == DAMA_TERM_LOSS) && verb_count < MAX_CLAUSES)
      verbs[verb_count++] = term;
    else if (term == DAMA_TERM_DRAW)
      draw = true;
    else if (term != DAMA_TERM_FILLER && term != DAMA_TERM_RESULT)
      return false;
    text = next;
  }
  if (!draw)
    *result = judge(sides, verbs);
  else if (verb_count == 0)
    *result = DAMA_RESULT_DRAW;
  return draw || verb_count > 0;
}
