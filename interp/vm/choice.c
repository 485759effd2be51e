/* Chooses among the builds of vm.c. */
#include "interp/vm/vm.h"

#define WIDTHS(kind) vm_1_##kind, vm_2_##kind, vm_4_##kind, vm_8_##kind, vm_16_##kind
#define ADDRESSES(kind)                                                                            \
  { &vm_1_##kind, &vm_2_##kind, &vm_4_##kind, &vm_8_##kind, &vm_16_##kind }

extern const Vm WIDTHS(plain), WIDTHS(counting), WIDTHS(avx2);

const Vm *vm_for(int set_words) {
  int width = __builtin_ctz((unsigned)set_words);
#ifdef __x86_64__
  static const Vm *const avx2[] = ADDRESSES(avx2);
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt"))
    return avx2[width];
#endif
  static const Vm *const plain[] = ADDRESSES(plain);
  return plain[width];
}

const Vm *counting_vm_for(int set_words) {
  static const Vm *const counting[] = ADDRESSES(counting);
  return counting[__builtin_ctz((unsigned)set_words)];
}
