// gettext for the page, which arrives with the translations of one language.
"use strict";
/* exported _, ngettext, fill */

/** @type {{plurals?: string, texts?: Record<string, string[]>}} */
const catalogue = JSON.parse(document.getElementById("words")?.textContent ?? "{}");

/** @param {string} text */
function _(text) {
  return catalogue.texts?.[text]?.[0] ?? text;
}

/**
 * Puts the values in the places of "%s" and "%d", or of "%2$s" where a translation reorders them.
 * @param {string} sentence
 * @param {(string | number)[]} values
 */
function fill(sentence, ...values) {
  let next = 0;
  return sentence.replace(/%(?:(\d)\$)?([sd])/g, (whole, place, kind) => {
    const value = values[place ? place - 1 : next++];
    // Without isolates, a name or a move in another script changes places with its neighbours.
    return kind === "s" ? `\u2068${value}\u2069` : String(value);
  });
}

/**
 * The sentence with `count` filled in.
 * @param {string} one
 * @param {string} many
 * @param {number} count Below 100.
 */
function ngettext(one, many, count) {
  const form = catalogue.texts?.[one]?.[Number(catalogue.plurals?.[count])];
  return fill(form ?? (count === 1 ? one : many), count);
}
