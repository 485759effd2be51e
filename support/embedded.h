/* Files built into the binary. embed.sh writes an array of them, closed by one with no name. */
#ifndef SUPPORT_EMBEDDED_H
#define SUPPORT_EMBEDDED_H

#include <stddef.h>

typedef struct {
  const char *name; /* without its folder */
  const char *text; /* closed by a zero byte */
  size_t length;
} EmbeddedFile;

#endif
