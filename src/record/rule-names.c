#include "record/rule-names.h"

#include "base/i18n.h"

static const struct {
  const char *name;
  const char *title;
  const char *summary;
} words[] = {
    [DAMA_RULES_CASUAL] =
        {N_("Casual"), N_("Casual rules"),
         N_("A man that jumps onto the far rank is crowned at once and captures on as a king")},
    [DAMA_RULES_TOURNAMENT] =
        {N_("Tournament"), N_("Tournament rules"),
         N_("A man that jumps onto the far rank captures on as a man and is crowned afterwards")},
    [DAMA_RULES_LAST_CAPTURE] =
        {N_("Last capture"), N_("Last-capture rules"),
         N_("Tournament rules, but with one piece each a capture that is due is made, and wins")},
};
G_STATIC_ASSERT(G_N_ELEMENTS(words) == DAMA_RULE_SETS);

const char *dama_rules_short_title(DamaRules rules) {
  return _(words[rules].name);
}

const char *dama_rules_title(DamaRules rules) {
  return _(words[rules].title);
}

const char *dama_rules_summary(DamaRules rules) {
  return _(words[rules].summary);
}
