#include "support/resources.h"

#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20, STACK_MEGABYTES = 8, MOST_CORES = 8192 };

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

/* ---- Control groups ---- */

static FILE *open_in(const char *folder, const char *name) {
  char path[PATH_MAX];
  if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path) return NULL;
  return fopen(path, "re");
}

/* The file's number with this index. It is not above 0 if there is none, or no limit: version 2
 * writes that as "max", and version 1 as -1. */
static int64_t number_in(const char *folder, const char *name, int index) {
  FILE *file = open_in(folder, name);
  if (!file) return 0;
  char line[64];
  char *rest = fgets(line, sizeof line, file);
  (void)fclose(file);
  int64_t number = 0;
  for (int i = 0; rest && i <= index; i++) number = strtoll(rest, &rest, 10);
  return number;
}

static void limit_cores(Resources *resources, int64_t quota, int64_t period) {
  if (quota > 0 && period > 0)
    resources->cores = (int)least(resources->cores, (quota - 1) / period + 1);
}

static void limit_memory(Resources *resources, int64_t bytes) {
  if (bytes > 0) resources->megabytes = least(resources->megabytes, bytes / MEGABYTE);
}

/* A folder has the files of one version alone. */
static void limit_to_group(Resources *resources, const char *folder) {
  limit_cores(resources, number_in(folder, "cpu.max", 0), number_in(folder, "cpu.max", 1));
  limit_memory(resources, number_in(folder, "memory.max", 0));
  limit_memory(resources, number_in(folder, "memory.high", 0));
  limit_cores(resources, number_in(folder, "cpu.cfs_quota_us", 0),
              number_in(folder, "cpu.cfs_period_us", 0));
  limit_memory(resources, number_in(folder, "memory.limit_in_bytes", 0));
}

/* A container may have its own group mounted at the top, and none of the folders in `group`. */
static void limit_to_hierarchy(Resources *resources, const char *root, const char *controller,
                               const char *group) {
  for (const char *end = group + strlen(group); end;
       end = memrchr(group, '/', (size_t)(end - group))) {
    char folder[PATH_MAX];
    int length = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%.*s", root, controller,
                          (int)(end - group), group);
    if (length < (int)sizeof folder) limit_to_group(resources, folder);
  }
}

/* A line is "4:cpu,cpuacct:/group" in version 1, and "0::/group" in version 2. */
Resources resources_within_cgroups(Resources most, const char *root) {
  FILE *file = open_in(root, "proc/self/cgroup");
  if (!file) return most;
  char line[PATH_MAX];
  while (fgets(line, sizeof line, file)) {
    line[strcspn(line, "\n")] = '\0';
    char *group = line;
    strsep(&group, ":");
    char *controllers = strsep(&group, ":");
    while (group && controllers) {
      const char *controller = strsep(&controllers, ",");
      if (!*controller || !strcmp(controller, "cpu") || !strcmp(controller, "memory"))
        limit_to_hierarchy(&most, root, controller, group);
    }
  }
  (void)fclose(file);
  return most;
}

/* ---- All limits together ---- */

static int cores_in_affinity_mask(void) {
  cpu_set_t mask[MOST_CORES / CPU_SETSIZE];
  return sched_getaffinity(0, sizeof mask, mask) ? 1 : CPU_COUNT_S(sizeof mask, mask);
}

Resources resources_available(void) {
  Resources resources = {cores_in_affinity_mask(), INT64_MAX};
  limit_memory(&resources, (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  struct rlimit limit;
  if (!getrlimit(RLIMIT_AS, &limit) && limit.rlim_cur != RLIM_INFINITY)
    limit_memory(&resources, (int64_t)limit.rlim_cur);
  if (!getrlimit(RLIMIT_DATA, &limit) && limit.rlim_cur != RLIM_INFINITY)
    limit_memory(&resources, (int64_t)limit.rlim_cur);
  return resources_within_cgroups(resources, "");
}

static int within_half(Resources resources, int wanted, int64_t multiplier) {
  int64_t share = resources.megabytes / 2 / multiplier;
  return share < 1 ? 1 : (int)least(wanted, share);
}

int affordable_megabytes(int wanted, int copies) {
  return within_half(resources_available(), wanted, copies);
}

int affordable_threads(int table_megabytes_each) {
  Resources resources = resources_available();
  return within_half(resources, resources.cores, (int64_t)table_megabytes_each + STACK_MEGABYTES);
}
