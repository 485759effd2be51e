#!/bin/sh
# embed.sh ARRAY FILE...: writes C that defines ARRAY, as support/embedded.h describes.
set -eu
array=$1
shift
echo '#include "support/embedded.h"'
echo "const EmbeddedFile ${array}[] = {"
for file; do
  echo "{\"$(basename "$file")\", \"\""
  od -An -v -to1 "$file" | sed 's/ /\\/g; s/.*/"&"/'
  echo ", $(wc -c <"$file")},"
done
echo '{0}};'
