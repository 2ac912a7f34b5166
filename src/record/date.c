#include "record/date.h"

#include "base/fold.h"

#include <string.h>

enum { MAX_DATE_BYTES = 100, MAX_PARTS = 3, CENTURY_PIVOT = 50 };

/* English, Turkish, Arabic (both sets of names), Greek, and German, French and Dutch where they
 * differ; in lower case, without accents. Three letters of a name are enough. */
static const char *const month_names[12] = {
    "january ocak يناير كانونالثاني ιανουαριου ιανουαριοσ januari janvier",
    "february subat فبراير شباط φεβρουαριου φεβρουαριοσ februari fevrier",
    "march mart مارس اذار μαρτιου μαρτιοσ marz mars maart",
    "april nisan ابريل نيسان απριλιου απριλιοσ avril",
    "may mayis مايو ايار μαιου μαιοσ mai mei",
    "june haziran يونيو حزيران ιουνιου ιουνιοσ juni juin",
    "july temmuz يوليو تموز ιουλιου ιουλιοσ juli juillet",
    "august agustos اغسطس اب αυγουστου αυγουστοσ augustus aout",
    "september eylul سبتمبر ايلول σεπτεμβριου σεπτεμβριοσ septembre",
    "october ekim اكتوبر تشرينالاول οκτωβριου οκτωβριοσ oktober octobre",
    "november kasim نوفمبر تشرينالثاني νοεμβριου νοεμβριοσ novembre",
    "december aralik ديسمبر كانونالاول δεκεμβριου δεκεμβριοσ dezember decembre",
};

/* Words that can stand in a date and add nothing to it. */
static const char fillers[] =
    "st nd rd th of the t monday tuesday wednesday thursday friday saturday sunday pazartesi sali "
    "carsamba persembe cuma cumartesi pazar";

typedef struct {
  int32_t value; /* 0 for question marks */
  size_t digits;
} Part;

typedef struct {
  Part parts[MAX_PARTS];
  size_t count;
  int32_t named_month;
} Parts;

/* With the Arabic names of two words made one. */
static char *simplify(const char *text) {
  GString *out = g_string_new(NULL);
  dama_text_fold(text, out);
  g_string_replace(out, " ال", "ال", 0);
  return g_string_free(out, FALSE);
}

static bool list_has(const char *list, const char *word, size_t length) {
  const bool may_abbreviate = g_utf8_strlen(word, (gssize)length) >= 3;
  while (*list) {
    const size_t size = strcspn(list, " ");
    if ((size == length || (may_abbreviate && size > length)) && !strncmp(list, word, length))
      return true;
    list += size + (list[size] == ' ');
  }
  return false;
}

static bool take_word(Parts *found, const char *word, size_t length) {
  for (int32_t month = 0; month < 12 && !found->named_month; month++)
    if (list_has(month_names[month], word, length)) {
      found->named_month = month + 1;
      return true;
    }
  return list_has(fillers, word, length);
}

static bool take_number(Parts *found, const char *text, size_t length) {
  if (length == 8 && found->count == 0)
    return take_number(found, text, 4) && take_number(found, text + 4, 2) &&
           take_number(found, text + 6, 2);
  if (found->count == MAX_PARTS || length > 4)
    return false;
  Part part = {0, length};
  for (size_t i = 0; i < length && *text != '?'; i++)
    part.value = part.value * 10 + text[i] - '0';
  found->parts[found->count++] = part;
  return true;
}

static bool split_parts(const char *text, Parts *found) {
  for (const char *p = text; *p;) {
    const char *end = p + strspn(p, *p == '?' ? "?" : "0123456789");
    if (end > p) {
      if (*end == ':')
        return true; /* the time of day follows */
      if (!take_number(found, p, end - p))
        return false;
    } else {
      while (g_unichar_isalpha(g_utf8_get_char(end)))
        end = g_utf8_next_char(end);
      if (end == p)
        end = g_utf8_next_char(p);
      else if (!take_word(found, p, end - p))
        return false;
    }
    p = end;
  }
  return true;
}

static bool arrange(const Parts *found, DamaDate *date) {
  const size_t wanted = found->named_month ? 2 : 3;
  if (found->count == 0 || found->count > wanted)
    return false;
  const bool year_first = found->parts[0].digits == 4;
  const Part year = found->parts[year_first ? 0 : found->count - 1];
  if (year.digits == 4)
    date->year = year.value;
  else if (year.digits == 2 && found->count == wanted)
    date->year = year.value + (year.value < CENTURY_PIVOT ? 2000 : 1900);

  const Part *rest = found->parts + year_first;
  const int32_t first = found->count > 1 ? rest[0].value : 0;
  const int32_t second = found->count > 2 ? rest[1].value : 0;
  if (found->named_month) {
    date->month = found->named_month;
    date->day = first;
  } else {
    const bool month_first = year_first ? first <= 12 : found->count < 3 || second > 12;
    date->month = month_first ? first : second;
    date->day = month_first ? second : first;
  }
  return date->year > 0 && date->month <= 12 && date->day <= 31 &&
         (!date->day || (date->month && g_date_valid_dmy(date->day, date->month, date->year)));
}

static bool read_date(const char *text, Parts *found, DamaDate *date) {
  if (!text || strlen(text) > MAX_DATE_BYTES)
    return false;
  g_autofree char *simple = text[strspn(text, "0123456789.?")] ? simplify(text) : NULL;
  return split_parts(simple ? simple : text, found) && arrange(found, date);
}

bool dama_date_parse(const char *text, DamaDate *date) {
  Parts found = {0};
  DamaDate read = {0};
  const bool valid = read_date(text, &found, &read);
  *date = valid ? read : (DamaDate){0};
  return valid;
}

bool dama_date_is_doubtful(const char *text) {
  Parts found = {0};
  DamaDate date = {0};
  if (!read_date(text, &found, &date) || found.parts[0].digits == 4)
    return false;
  const bool may_swap =
      !found.named_month && date.day > 0 && date.day <= 12 && date.day != date.month;
  return may_swap || found.parts[found.count - 1].digits != 4;
}

static void put_digits(char *text, size_t count, int32_t value) {
  for (int32_t rest = value; count > 0; rest /= 10)
    text[--count] = (char)(value ? '0' + rest % 10 : '?');
}

char *dama_date_format(DamaDate date, char text[DAMA_DATE_TEXT_SIZE]) {
  g_strlcpy(text, "????.??.??", DAMA_DATE_TEXT_SIZE);
  put_digits(text, 4, date.year);
  put_digits(text + 5, 2, date.month);
  put_digits(text + 8, 2, date.day);
  return text;
}
