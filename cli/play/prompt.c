#include "cli/play/prompt.h"

#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "cli/interrupt.h"
#include "cli/terminal.h"

enum { REMEMBERED_LINES = 200, MOST_LISTED = 200 };

struct Prompt {
  FILE *screen;
  EditLine *editor; /* NULL unless both ends are a terminal */
  History *history;
  /* For the length of one prompt_read(). */
  const char *question;
  Strings words;
};

static Prompt *prompt_of(EditLine *editor) {
  void *prompt = NULL;
  el_get(editor, EL_CLIENTDATA, &prompt);
  return prompt;
}

static const char *give_question(EditLine *editor) { return prompt_of(editor)->question; }

static void list_words(const Prompt *prompt, Strings words) {
  Text list = {0}, out = {0};
  for (int i = 0; i < words.count && i < MOST_LISTED; i++)
    text_format(&list, "%s ", words.items[i]);
  if (words.count > MOST_LISTED) text_format(&list, "and %d more", words.count - MOST_LISTED);
  text_add(&out, "\n");
  text_wrap(&out, text_string(&list), 0, 0, terminal_width(prompt->screen) - 1);
  text_print(&out, prompt->screen);
  text_free(&list);
}

/* Adds what all the matching words share. If that is nothing, it lists them. */
static unsigned char complete(EditLine *editor, wint_t key) {
  (void)key;
  const Prompt *prompt = prompt_of(editor);
  const LineInfo *line = el_line(editor);
  size_t typed = (size_t)(line->cursor - line->buffer), shared = 0;
  Strings matches = {0};
  for (int i = 0; i < prompt->words.count; i++) {
    const char *word = prompt->words.items[i];
    if (strncasecmp(word, line->buffer, typed) != 0) continue;
    if (!matches.count) shared = strlen(word);
    while (matches.count && (strncasecmp(word, matches.items[0], shared) != 0 ||
                             (matches.items[0][shared] & 0xc0) == 0x80))
      shared--;
    PUSH(matches, word);
  }
  if (!matches.count) return CC_ERROR;
  if (shared > typed) {
    el_insertstr(editor, collected_copy(matches.items[0] + typed, shared - typed));
    return CC_REFRESH;
  }
  if (matches.count > 1) list_words(prompt, matches);
  return matches.count > 1 ? CC_REDISPLAY : CC_NORM;
}

static void open_editor(Prompt *prompt) {
  FILE *screen = prompt->screen;
  if (!isatty(STDIN_FILENO) || !terminal_is_live(screen)) return;
  /* libedit decodes keys by the locale, and our text is UTF-8 whatever the user's is. */
  setlocale(LC_CTYPE, "C.UTF-8");
  EditLine *editor = prompt->editor = el_init("gameplay", stdin, screen, stderr);
  HistEvent event;
  prompt->history = history_init();
  history(prompt->history, &event, H_SETSIZE, REMEMBERED_LINES);
  el_set(editor, EL_HIST, history, prompt->history);
  el_set(editor, EL_CLIENTDATA, prompt);
  el_set(editor, EL_PROMPT, give_question);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_SIGNAL, 1);
  el_source(editor, NULL);
  /* The narrow form of this call leaks its copies of the two texts. */
  el_wset(editor, EL_ADDFN, L"complete", L"Complete a move or a command", complete);
  el_set(editor, EL_BIND, "^I", "complete", NULL);
}

static void close_editor(Prompt *prompt) {
  if (!prompt->editor) return;
  el_end(prompt->editor);
  history_end(prompt->history);
  prompt->editor = NULL;
}

Prompt *prompt_open(FILE *screen) {
  Prompt *prompt = heap_allocate(1, sizeof *prompt);
  prompt->screen = screen;
  open_editor(prompt);
  return prompt;
}

void prompt_close(Prompt *prompt) {
  close_editor(prompt);
  heap_free(prompt);
}

/* Clearing the history would leave the text that was last cut. */
void prompt_forget(Prompt *prompt) {
  close_editor(prompt);
  open_editor(prompt);
}

static const char *trimmed(const char *line) {
  static const char blanks[] = " \t\r\n", byte_order_mark[] = "\xef\xbb\xbf";
  if (!strncmp(line, byte_order_mark, strlen(byte_order_mark))) line += strlen(byte_order_mark);
  line += strspn(line, blanks);
  size_t length = strlen(line);
  while (length && strchr(blanks, line[length - 1])) length--;
  return collected_copy(line, length);
}

static const char *read_edited(Prompt *prompt) {
  int count = 0;
  const char *typed = el_gets(prompt->editor, &count);
  if (!typed || interrupt_was_asked()) return NULL;
  const char *line = trimmed(typed);
  HistEvent event;
  if (*line) history(prompt->history, &event, H_ENTER, line);
  return line;
}

/* A caught signal would only restart the read, so Ctrl-C ends the program here as usual. */
static const char *read_plain(const Prompt *prompt) {
  fputs(prompt->question, prompt->screen);
  fflush(prompt->screen);
  interrupt_release();
  char *typed = NULL;
  size_t size = 0;
  const char *line = getline(&typed, &size, stdin) < 0 ? NULL : trimmed(typed);
  free(typed);
  interrupt_catch();
  if (line && !isatty(STDIN_FILENO)) fprintf(prompt->screen, "%s\n", line);
  return line;
}

const char *prompt_read(Prompt *prompt, const char *question, Strings words) {
  prompt->question = question;
  prompt->words = words;
  const char *line = prompt->editor ? read_edited(prompt) : read_plain(prompt);
  if (!line) fputc('\n', prompt->screen);
  return line;
}
