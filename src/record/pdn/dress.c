#include "record/pdn/dress.h"

#include "record/date.h"
#include "record/pdn/terms.h"
#include "record/pdn/words.h"

enum {
  MAX_NAME_BYTES = 80,
  MAX_DATE_BYTES = 50,
  MAX_STAMP_BYTES = 100,
  MAX_MARKUP_BYTES = 120,
  MAX_NUMBERS = 8
};

/* Struck-out type is not among them: whether such a move was played is in doubt. */
static const char *scan_markup(const char *text) {
  static const char *const names[] = {
      "b",     "i",          "u",     "em",      "strong", "code",   "pre",   "tt",
      "quote", "blockquote", "color", "size",    "font",   "center", "list",  "ul",
      "ol",    "li",         "p",     "br",      "div",    "span",   "table", "tbody",
      "tr",    "td",         "th",    "spoiler", "pdn",    "pgn",    "*",     NULL};
  const char *name = text + 1 + (text[1] == '/');
  size_t length = *name == '*';
  while (g_ascii_isalpha(name[length]))
    length++;
  if (!name[length] || !strchr(*text == '[' ? "]=" : "> /", name[length]))
    return NULL;
  for (const char *const *known = names; *known; known++) {
    if (strlen(*known) != length || g_ascii_strncasecmp(name, *known, length) != 0)
      continue;
    for (const char *end = name + length; *end && *end != '\n' && end - text < MAX_MARKUP_BYTES;)
      if (*end++ == (*text == '[' ? ']' : '>'))
        return end;
  }
  return NULL;
}

static const char *scan_ornament(const char *text) {
  static const char *const signs[] = {"“", "”", "„", "«", "»", "‘",      "’",    "•",   "◦", "▪",
                                      "·", "،", "؛", "│", "─", "&nbsp;", "&gt;", "\\.", NULL};
  uint32_t nag;
  if (g_ascii_isalnum(*text) || !*text)
    return NULL;
  if (strchr("\"'`_,|#", *text) || (*text == '/' && !dama_scan_setup(text, NULL, NULL)))
    return text + 1;
  if (*text == '[' || *text == '<')
    return scan_markup(text);
  const size_t run = strspn(text, *text == '*' ? "*" : "=");
  if (*text == '*')
    return run > 1 || (text[1] && !strchr(" \t\n[{()", text[1])) ? text + run : NULL;
  if (run > 2 || (*text == ':' && text[1] == '-' && text[2] == '-'))
    return text + MAX(run, 1);
  const char *end = dama_scan_nag(text, &nag) ? NULL : dama_scan_dash(text);
  if (end)
    return end + (*end == ':');
  return dama_skip_any(text, signs);
}

const char *dama_skip_ornaments(const char *text) {
  for (const char *end; (end = scan_ornament(text = dama_skip_blanks(text)));)
    text = end;
  return text;
}

const char *dama_skip_emphasis(const char *text) {
  text = dama_skip_ornaments(text);
  return *text == '*' ? dama_skip_ornaments(text + 1) : text;
}

const char *dama_trim_ornaments(const char *text, const char *end) {
  const char *last = text;
  while (text < end) {
    const char *next = dama_skip_emphasis(text + (*text == ';'));
    if (next == text)
      next = last = g_utf8_next_char(text);
    text = next;
  }
  return last;
}

static const char *scan_digits(const char *text, size_t least, size_t most) {
  size_t count = 0;
  uint32_t digit;
  for (const char *next; count <= most && (next = dama_scan_digit(text, &digit)); count++)
    text = next;
  return count >= least && count <= most ? text : NULL;
}

/* Right-to-left text has invisible marks between the parts of a date. */
static const char *skip_separator(const char *text, const char *separators) {
  while (text && g_unichar_type(g_utf8_get_char(text)) == G_UNICODE_FORMAT)
    text = g_utf8_next_char(text);
  return text && *text && strchr(separators, *text) ? text + 1 : NULL;
}

static const char *scan_date(const char *text) {
  for (size_t part = 0; part < 2 && text; part++)
    text = skip_separator(scan_digits(text, 1, part == 0 ? 4 : 2), "./-");
  return text ? scan_digits(text, 2, 4) : NULL;
}

static const char *scan_time(const char *text, const char *separators) {
  const char *end = skip_separator(scan_digits(text, 1, 2), separators);
  end = end ? scan_digits(end, 2, 2) : NULL;
  const char *seconds = skip_separator(end, separators);
  seconds = seconds ? scan_digits(seconds, 2, 2) : NULL;
  return seconds ? seconds : end;
}

static const char *skip_half_of_day(const char *text) {
  static const char *const words[] = {"AM", "PM",   "am",   "pm", "a.m.", "p.m.", "ÖÖ", "ÖS", "öö",
                                      "ös", "π.μ.", "μ.μ.", "πμ", "μμ",   "ص",    "م",  NULL};
  const char *end = dama_skip_any(dama_skip_blanks(text), words);
  return end && !g_unichar_isalpha(g_utf8_get_char(end)) ? end : text;
}

static bool has_time(const char *text, const char *end) {
  for (; text < end; text = g_utf8_next_char(text))
    if (scan_time(text, ":") || scan_date(text))
      return true;
  return false;
}

/* "14 Mart 2026" or "Mar 14, 2026," before a time. */
static const char *scan_date_in_words(const char *text) {
  for (const char *at = text; *at && *at != '\n' && at - text < MAX_DATE_BYTES; at++) {
    if (*at != ' ' || !scan_time(at + 1, ":"))
      continue;
    g_autofree char *words = g_strndup(text, at - text);
    DamaDate date;
    return dama_date_parse(words, &date) && date.day > 0 ? at : NULL;
  }
  return NULL;
}

static const char *scan_bare_stamp(const char *text) {
  static const char *const commas[] = {",", "،", "T", NULL};
  const char *date = scan_date(text);
  date = date ? date : scan_date_in_words(text);
  if (date) {
    const char *comma = dama_skip_any(dama_skip_blanks(date), commas);
    text = comma ? comma : date;
  }
  const char *time = scan_time(dama_skip_blanks(skip_half_of_day(text)), date ? ":." : ":");
  if (!time)
    return date;
  time = skip_half_of_day(time + (*time == 'Z' && time[1] == ' '));
  const char *late_date = date ? NULL : scan_date(dama_skip_blanks(time + (*time == ',')));
  return late_date ? late_date : time;
}

const char *dama_scan_stamp(const char *text) {
  if (*text != '[' && *text != '(')
    return scan_bare_stamp(text);
  const char *end = text + 1;
  while (*end && !strchr("[]()\"{\n", *end) && end - text < MAX_STAMP_BYTES)
    end++;
  return *end == (*text == '[' ? ']' : ')') && has_time(text, end) &&
                 !dama_has_move(text, end, false)
             ? end + 1
             : NULL;
}

const char *dama_scan_aside(const char *text) {
  const char *end = text;
  for (GUnicodeType type;
       (type = g_unichar_type(g_utf8_get_char(end))) == G_UNICODE_OTHER_SYMBOL ||
       (end > text && (type == G_UNICODE_MODIFIER_SYMBOL || type == G_UNICODE_NON_SPACING_MARK));)
    end = g_utf8_next_char(end);
  if (end > text)
    return end;
  end = scan_time(text, ":");
  return end ? skip_half_of_day(end) : NULL;
}

static bool set_name(DamaMargin *margin, const char *name, const char *name_end, const char *end) {
  /* WhatsApp puts a tilde before a name that is not among the contacts. */
  name = dama_skip_ornaments(name + (*name == '~'));
  name_end = dama_trim_ornaments(name, name_end);
  if (name >= name_end || dama_has_move(name, name_end, false))
    return false;
  margin->name = name;
  margin->name_length = name_end - name;
  margin->end = end;
  return true;
}

/* "Ali: " or "<Ali> ". */
static bool scan_sender(const char *text, DamaMargin *margin) {
  const bool angled = *text == '<' && !scan_markup(text);
  const char *end = text;
  while (*end && *end != (angled ? '>' : ':') && !strchr("{}\n", *end) &&
         end - text < MAX_NAME_BYTES)
    end++;
  uint32_t digit;
  return *end == (angled ? '>' : ':') && !dama_scan_position(end - (end > text)) &&
         !dama_scan_digit(end + 1, &digit) && set_name(margin, text + angled, end, end + 1);
}

/* "Ali, [14.03.2026 21:00]", "Ali — Today at 21:00" or "Ali  9:00 PM" above a message, or
 * "Ali (21:00):" before it. */
static bool scan_sender_first(const char *text, DamaMargin *margin) {
  const char *line_end = dama_line_end(text);
  for (const char *at = text; at < line_end && at - text < MAX_NAME_BYTES && !strchr(":{", *at);
       at++) {
    if (*at != ' ')
      continue;
    const char *end = strchr(" [(", at[1]) ? dama_scan_stamp(dama_skip_blanks(at)) : NULL;
    if (g_str_has_prefix(at, " — ") && line_end - at < MAX_STAMP_BYTES && has_time(at, line_end) &&
        !dama_has_move(at, line_end, false))
      end = line_end;
    if (end && (*end == ':' || dama_skip_blanks(end) >= line_end)) {
      margin->stamp_end = text;
      return set_name(margin, text, at, end + (*end == ':'));
    }
  }
  return false;
}

bool dama_scan_margin(const char *text, DamaMargin *margin) {
  *margin = (DamaMargin){NULL};
  const char *stamp = dama_scan_stamp(text);
  if (stamp) {
    margin->stamp_end = margin->end = dama_skip_ornaments(stamp + (*stamp == ':'));
    const bool has_moves = dama_begins_moves(margin->end) && *margin->end != '{';
    return has_moves ? dama_has_move(stamp, dama_line_end(stamp), false) || *text == '['
                     : scan_sender(margin->end, margin);
  }
  if (strchr("[({$%;", *text) || dama_begins_heading(text))
    return false;
  return scan_sender_first(text, margin) || scan_sender(text, margin);
}

/* Captions may follow the number too, as in "1. White: a3-a4". */
static const char *skip_to_move(const char *text) {
  text = dama_skip_emphasis(text);
  while (*text == ';')
    text = dama_skip_ornaments(text + 1);
  const char *end = dama_scan_caption(text);
  return end ? end : text;
}

bool dama_begins_moves(const char *text) {
  uint32_t number;
  DamaResult result;
  char move[DAMA_WORD_MOVE_SIZE];
  text = dama_skip_ornaments(text);
  for (size_t numbers = 0; numbers < MAX_NUMBERS; numbers++) {
    if (dama_scan_numbered_move(text))
      return !scan_time(text, ":") && !dama_scan_result(text, &result);
    const char *end = dama_scan_move_number(text, &number);
    if (!end)
      return dama_scan_move(text, move) || dama_looks_like_move(text) || *text == '{';
    text = skip_to_move(end);
    /* Dates begin like that too. */
    uint32_t digit;
    if (number > 0 && dama_scan_digit(text, &digit) &&
        (end[-1] != '.' || !dama_scan_numbered_move(text)))
      return false;
  }
  return false;
}
