#include "support/json.h"

#include <utf8proc.h>

#include "support/text.h"

json_t *string_json(const char *text) {
  if (!text) return json_null();
  Text mended = {0};
  while (*text) {
    utf8proc_int32_t letter = 0;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &letter);
    if (size > 0)
      text_add_bytes(&mended, text, (size_t)size);
    else
      text_add(&mended, "\xef\xbf\xbd");
    text += size > 0 ? size : 1;
  }
  json_t *string = json_string(text_string(&mended));
  text_free(&mended);
  return string;
}

json_t *scaled_json(int64_t number, int32_t scale) {
  return number % scale ? json_real((double)number / scale) : json_integer(number / scale);
}
