/* How much of the machine this process may use, which in a container or a batch job is less than
 * all of it. It is for choosing defaults: what a user asks for is obeyed. Nothing here allocates.
 */
#ifndef SUPPORT_RESOURCES_H
#define SUPPORT_RESOURCES_H

#include <stdint.h>

typedef struct {
  int cores; /* at least 1 */
  int64_t megabytes;
} Resources;

/* The least of what the machine has and of what the affinity mask, the control groups, RLIMIT_AS
 * and RLIMIT_DATA allow. */
Resources resources_available(void);
/* `most`, cut to the limits of this process's control groups, of version 1 or 2, and of those above
 * them. /proc and /sys are looked for in the folder `root`. Part of a core counts as a whole one.
 */
Resources resources_within_cgroups(Resources most, const char *root);

/* The size for each of `copies` tables: `wanted`, or less if together they would take more than
 * half of the memory. At least 1. */
int affordable_megabytes(int wanted, int copies);
/* One thread for each core, or fewer if their stacks and tables would take more than half of the
 * memory. At least 1. */
int affordable_threads(int table_megabytes_each);

#endif
