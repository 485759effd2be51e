#include "interp/opcodes.h"

#define KINDS(a, b, c, d, e, f, g, h)                                                              \
  {                                                                                                \
    OPERAND_##a, OPERAND_##b, OPERAND_##c, OPERAND_##d, OPERAND_##e, OPERAND_##f, OPERAND_##g,     \
        OPERAND_##h                                                                                \
  }

const OpcodeInfo opcode_infos[OPCODE_COUNT] = {
#define OP(name, operands, ...) {#name, #__VA_ARGS__, WITH_OPERANDS(KINDS, operands)},
#include "interp/vm/opcode_list.h"
#undef OP
};

int operand_count(Opcode opcode) {
  int count = 0;
  while (count < MAX_OPERANDS && opcode_infos[opcode].operands[count] != OPERAND_NONE) count++;
  return count;
}
