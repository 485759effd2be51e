/* The limits of a container, from mock files as the kernel's cgroup documents describe them. */
#include "support/resources.h"
#include "tests/support/support.h"

static const Resources MACHINE = {64, 500000};

/* In the commands, `put PATH TEXT` writes a file under /sys/fs/cgroup. */
static void assert_limits(const char *groups, const char *commands, int cores, int64_t megabytes) {
  const char *root = scratch_path("root");
  assert_status(run_shell("rm -rf '%1$s' && mkdir -p '%1$s/proc/self' '%1$s/sys/fs/cgroup' && "
                          "cd '%1$s/sys/fs/cgroup' && "
                          "put() { mkdir -p \"$(dirname \"$1\")\"; echo \"$2\" >\"$1\"; } && %2$s",
                          root, commands),
                0);
  scratch_file("root/proc/self/cgroup", groups);
  Resources found = resources_within_cgroups(MACHINE, root);
  assert_int_equal(found.cores, cores);
  assert_int_equal(found.megabytes, megabytes);
}

TEST(version_2_limits_hold_from_any_level) {
  assert_limits("0::/\n", "put cpu.max '150000 100000'; put memory.max 268435456", 2, 256);
  assert_limits("0::/jobs/a:b/step\n",
                "put jobs/a:b/step/cpu.max 'max 100000'; put jobs/a:b/step/memory.max max;"
                "put jobs/a:b/cpu.max '800000 100000'; put jobs/a:b/memory.high 1073741824;"
                "put jobs/cpu.max '150000 50000'; put jobs/memory.max 2147483648;"
                "put jobs/other/cpu.max '1000 100000'",
                3, 1024);
}

TEST(version_1_limits_hold_even_if_the_group_is_mounted_at_the_top) {
  assert_limits("5:cpuset:/\n4:cpuacct,cpu:/docker/f00\n3:memory:/docker/f00\n0::/\n",
                "put cpu/cpu.cfs_quota_us 10000; put cpu/cpu.cfs_period_us 100000;"
                "put memory/memory.limit_in_bytes 536870912",
                1, 512);
}

TEST(no_limit_and_no_sense_leave_the_machine_whole) {
  assert_limits("4:cpu:/\n3:memory:/\n",
                "put cpu/cpu.cfs_quota_us -1; put cpu/cpu.cfs_period_us 100000;"
                "put memory/memory.limit_in_bytes 9223372036854771712",
                64, 500000);
  assert_limits("nonsense\n\n0:\n0::/\n", "put cpu.max '5 0'; put memory.max ''", 64, 500000);
  assert_int_equal(resources_within_cgroups(MACHINE, scratch_path("nowhere")).cores, 64);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(version_2_limits_hold_from_any_level),
      cmocka_unit_test(version_1_limits_hold_even_if_the_group_is_mounted_at_the_top),
      cmocka_unit_test(no_limit_and_no_sense_leave_the_machine_whole),
  };
  return RUN_TESTS(tests);
}
