/* Dates as people type them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A part that is not known is 0. */
typedef struct {
  int32_t year;
  int32_t month;
  int32_t day;
} DamaDate;

enum { DAMA_DATE_TEXT_SIZE = 11 };

/* Reads "2024.03.09", "2024-3-9", "9.3.2024", "09/03/24", "9 Mart 2024", "March 9, 2024",
 * "2024.??.??" and the like. The day comes before the month unless that is impossible. Returns
 * false, with all parts 0, if `text` is NULL or no date. */
bool dama_date_parse(const char *text, DamaDate *date);

/* Whether reading it takes a guess: at the century, or at which of two numbers is the month. */
bool dama_date_is_doubtful(const char *text);

/* In PDN's form, "2024.03.09" or "2024.??.??". Returns `text`. */
char *dama_date_format(DamaDate date, char text[DAMA_DATE_TEXT_SIZE]);
