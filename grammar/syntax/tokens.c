/* Bytes to text, and the values of tokens. */
#include "grammar/syntax/tokens.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "grammar/syntax/parser.h"
#include "support/random.h"

static bool is_spelt(const void *word, const void *text) {
  return strcmp(((const Word *)word)->text, text) == 0;
}

Word *intern_word(Frontend *frontend, const char *text) {
  TableEntry *entry = table_find(&frontend->words, hash_string(0, text), is_spelt, text);
  if (!entry->item) {
    Word *word = NEW(Word);
    word->text = text;
    entry->item = word;
  }
  return entry->item;
}

static int next_character(const char *bytes, int length, int32_t *character) {
  return (int)utf8proc_iterate((const uint8_t *)bytes, length, character);
}

const Source *source_decode(const char *name, const char *bytes, size_t length,
                            Diagnostics *diagnostics) {
  const char *save_hint = "save it as UTF-8 text";
  if (length > MAX_FILE_BYTES) {
    diagnostics_error(diagnostics, (Place){0}, NULL, "%s is larger than the limit of 4 MB", name);
    return NULL;
  }
  if (memchr(bytes, 0, length)) {
    diagnostics_error(diagnostics, (Place){0}, save_hint,
                      "%s holds zero bytes: it is UTF-16, or not text at all", name);
    return NULL;
  }
  size_t mark = length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  char *text = collected_copy(bytes + mark, length - mark);
  Source *source = source_create(collected_format("%s", name), text, (int)(length - mark));
  for (int at = 0, size; at < source->length; at += size) {
    int32_t character;
    size = next_character(text + at, source->length - at, &character);
    if (size < 0) {
      source->length = at;
      text[at] = '\0';
      diagnostics_error(diagnostics, (Place){source, at, 0}, save_hint,
                        "the character here is not UTF-8");
      return NULL;
    }
    if (character == '\r' && text[at + 1] != '\n') text[at] = '\n';
  }
  return source;
}

static Token *add(Parse *parse, int kind, int length) {
  PUSH(parse->tokens, (Token){.kind = kind, .offset = parse->offset - length, .length = length});
  return &parse->tokens.items[parse->tokens.count - 1];
}

static const char *last_bytes(const Parse *parse, int length) {
  return parse->source->text + parse->offset - length;
}

void scan_mark(Parse *parse, int kind, int length) { add(parse, kind, length); }

void scan_mistake(Parse *parse, int length, const char *cause, const char *hint) {
  Place place = {parse->source, parse->offset - length, length};
  diagnostics_error(parse->frontend->diagnostics, place, hint, "%s", cause);
  add(parse, TOKEN_MISTAKE, length);
}

/* Word processors and web pages put look-alikes in the place of plain characters. */
static bool is_fit_for_a_name(Parse *parse, int32_t character, Place place) {
  Diagnostics *diagnostics = parse->frontend->diagnostics;
  utf8proc_category_t category = utf8proc_category(character);
  if (character == '_' || (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO))
    return true;
  if (category == UTF8PROC_CATEGORY_PI || category == UTF8PROC_CATEGORY_PF || character == 0x201e)
    diagnostics_error(diagnostics, place, "use the straight quote \"", "this is a curly quote");
  else if (category == UTF8PROC_CATEGORY_ZS)
    diagnostics_error(diagnostics, place, "type an ordinary space in its place",
                      "this is a no-break space or another special space (U+%04X)", character);
  else if (category == UTF8PROC_CATEGORY_PD || character == 0x2212)
    diagnostics_error(diagnostics, place, "use the plain hyphen -", "this is a typographic dash");
  else if (category == UTF8PROC_CATEGORY_CF)
    diagnostics_error(diagnostics, place, "delete it",
                      "there is an invisible character here (U+%04X)", character);
  else
    diagnostics_error(diagnostics, place, "outside texts and comments, use plain ASCII signs",
                      "the character U+%04X has no meaning in a rule file", character);
  return false;
}

/* An accented letter is the same however the editor composed it. */
static const char *composed(const char *text) {
  char *normal = heap_adopt((char *)utf8proc_NFC((const uint8_t *)text));
  text = collected_format("%s", normal);
  heap_free(normal);
  return text;
}

void scan_word(Parse *parse, int length) {
  const char *text = collected_copy(last_bytes(parse, length), (size_t)length);
  bool is_ascii = true;
  for (int at = 0, size; at < length; at += size) {
    int32_t character;
    size = next_character(text + at, length - at, &character);
    is_ascii &= size == 1;
    Place place = {parse->source, parse->offset - length + at, size};
    if (size > 1 && !is_fit_for_a_name(parse, character, place)) {
      add(parse, TOKEN_MISTAKE, length);
      return;
    }
  }
  Word *word = intern_word(parse->frontend, is_ascii ? text : composed(text));
  add(parse, TOKEN_NAME, length)->word = word;
}

void scan_number(Parse *parse, int length) {
  const char *digits = last_bytes(parse, length), *point = memchr(digits, '.', (size_t)length);
  int places = point ? (int)(digits + length - point - 1) : 3;
  if (places > 3 || length > 15) {
    scan_mistake(parse, length,
                 places > 3 ? "a decimal has at most three places" : "this number is too large",
                 places > 3 ? "round it" : "numbers go up to 2147483647");
    return;
  }
  int64_t number = 0;
  for (int i = 0; i < length; i++)
    if (digits[i] != '.') number = number * 10 + (digits[i] - '0');
  for (; places < 3; places++) number *= 10;
  add(parse, point ? TOKEN_DECIMAL : TOKEN_NUMBER, length)->number = number;
}

void scan_string(Parse *parse, int length, int quotes) {
  char *text = collected_copy(last_bytes(parse, length) + quotes, (size_t)(length - 2 * quotes));
  char *end = text;
  for (const char *at = text; *at; at++) {
    if (*at == '\\' && (at[1] == '"' || at[1] == '\\')) at++;
    /* Texts reach the terminal, which would obey a control character. */
    if (*at == '\n' || ((unsigned char)*at >= ' ' && *at != 0x7f))
      *end++ = *at;
    else if (*at != '\r')
      *end++ = ' ';
  }
  *end = '\0';
  const char *string = composed(text);
  add(parse, TOKEN_STRING, length)->string = string;
}
