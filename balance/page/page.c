#include "balance/page/page.h"

#include <stdlib.h>
#include <string.h>

#include "balance/page/scenes.h"
#include "support/embedded.h"

extern const EmbeddedFile page_files[];

static const char *file_named(const char *name, size_t length) {
  const EmbeddedFile *file = page_files;
  while (file->name && (strlen(file->name) != length || strncmp(file->name, name, length) != 0))
    file++;
  return file->text;
}

/* In JSON a "<" can only be inside a string. Without any, no text can end the script element. */
static int add_escaped(const char *bytes, size_t length, void *out) {
  for (size_t i = 0; i < length; i++)
    if (bytes[i] == '<')
      text_add(out, "\\u003c");
    else
      text_add_bytes(out, bytes + i, 1);
  return 0;
}

void page_write(const Plan *plan, const json_t *report, Text *out) {
  json_t *data = json_pack("{sO so}", "report", report, "scenes", scenes_json(plan, report));
  /* {{NAME}} stands for that file, and any other name for the data. */
  const char *rest = file_named("page.html", strlen("page.html"));
  for (const char *open; (open = strstr(rest, "{{"));) {
    const char *name = open + 2, *close = strstr(name, "}}");
    const char *file = file_named(name, (size_t)(close - name));
    text_add_bytes(out, rest, (size_t)(open - rest));
    if (file)
      text_add(out, file);
    else
      json_dump_callback(data, add_escaped, out, JSON_COMPACT | JSON_REAL_PRECISION(6));
    rest = close + 2;
  }
  text_add(out, rest);
  json_decref(data);
}
