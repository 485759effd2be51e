/* Every opcode, once: OP(NAME, (its operands), what it does).
 *
 * The VM runs the last part, and the native back end writes it out as C. In it the operands are a,
 * b, c and so on, and `machine` is the Machine. See OperandKind in interp/opcodes.h. */
/* clang-format off */

/* Numbers. A truth value is 0 or 1. */
OP(COPY_INT, (INT_OUT, INT), a = b)
OP(ADD, (INT_OUT, INT, INT), a = (int64_t)((uint64_t)b + (uint64_t)c))
OP(SUBTRACT, (INT_OUT, INT, INT), a = (int64_t)((uint64_t)b - (uint64_t)c))
OP(MULTIPLY, (INT_OUT, INT, INT), a = (int64_t)((uint64_t)b * (uint64_t)c))
OP(DIVIDE, (INT_OUT, INT, INT), a = floor_divide(b, c))
OP(REMAINDER, (INT_OUT, INT, INT), a = floor_remainder(b, c))
OP(MIN, (INT_OUT, INT, INT), a = b < c ? b : c)
OP(MAX, (INT_OUT, INT, INT), a = b > c ? b : c)
OP(EQUAL, (INT_OUT, INT, INT), a = b == c)
OP(LESS, (INT_OUT, INT, INT), a = b < c)
OP(BOTH, (INT_OUT, INT, INT), a = b & c)
OP(EITHER, (INT_OUT, INT, INT), a = b | c)
OP(NOT, (INT_OUT, INT), a = b ^ 1)
OP(OVERFLOWS, (INT_OUT, INT), a = b != (int32_t)b)
OP(SELECT_INT, (INT_OUT, INT, INT, INT), a = int_select(b, c, d))
OP(FIELD, (INT_OUT, INT, NUMBER, NUMBER), a = (int64_t)((uint64_t)b << (64 - c - d) >> (64 - d)))
OP(LOOK_UP_INT, (INT_OUT, INT, TABLE, NUMBER), a = (int64_t)c[table_index(b, d)])
OP(HASH_INT, (INT_OUT, INT, INT), a = (int64_t)hash_mix((uint64_t)b, (uint64_t)c))

/* From sets to numbers. */
OP(COUNT, (INT_OUT, SET), a = set_count(b))
OP(ANY, (INT_OUT, SET), a = set_any(b))
OP(SAME, (INT_OUT, SET, SET), a = !set_any(set_xor(b, c)))
OP(HAS, (INT_OUT, SET, INT), a = set_has(b, c))
OP(FIRST, (INT_OUT, SET), a = set_first(b))
OP(NTH, (INT_OUT, SET, INT), a = set_nth(b, c))
OP(HASH_SET, (INT_OUT, INT, SET), a = hash_set(b, c))

/* Sets. */
OP(COPY_SET, (SET_OUT, SET), a = b)
OP(OR, (SET_OUT, SET, SET), a = set_or(b, c))
OP(AND, (SET_OUT, SET, SET), a = set_and(b, c))
OP(MINUS, (SET_OUT, SET, SET), a = set_minus(b, c))
OP(SELECT_SET, (SET_OUT, INT, SET, SET), a = set_select(b, c, d))
OP(SINGLE, (SET_OUT, INT), a = set_single(b))
OP(NTH_SINGLE, (SET_OUT, SET, INT), a = set_nth_single(b, c))
OP(LOOK_UP_SET, (SET_OUT, INT, TABLE, NUMBER), a = set_load(c + table_index(b, d) * SET_WORDS))
OP(LOOK_UP_CELL, (SET_OUT, INT, TABLE), a = set_load(c + b * SET_WORDS))
OP(LOOK_UP_EACH, (SET_OUT, SET, TABLE), a = set_look_up_each(c, b))
OP(SHIFT, (SET_OUT, SET, SET, NUMBER), a = set_and(set_shift(b, d), c))
OP(STEP, (SET_OUT, SET, SHIFTS), a = set_step(b, c))
OP(RAY, (SET_OUT, SET, SET, SET, NUMBER, NUMBER), a = set_ray(b, set_and(c, d), e, f))
OP(FLOOD, (SET_OUT, SET, SET, SHIFTS), a = set_flood(b, d, c))
OP(RUN, (SET_OUT, SET, SET, NUMBER, NUMBER, NUMBER), a = set_and(set_narrow(set_narrow(set_narrow(b, d), e), f), c))
OP(SLIDE, (SET_OUT, INT, SET, TABLE), a = set_slide(d, b, c))
OP(SLIDE_EACH, (SET_OUT, SET, SET, TABLE), a = set_slide_each(d, b, c))

/* Per-cell variables. */
OP(LOAD, (INT_OUT, MEMORY, INT), a = ((const Element *)b)[c])
OP(STORE, (MEMORY, INT, INT), ((Element *)a)[b] = (int32_t)c)
OP(COPY_MEMORY, (MEMORY, MEMORY, NUMBER), copy_words(a, b, c))
OP(HASH_MEMORY, (INT_OUT, INT, MEMORY, NUMBER), a = hash_words(b, c, d))

/* Control. Setting a label operand takes the jump. */
OP(JUMP, (LABEL), a = true)
OP(IF_TRUE, (LABEL, INT), a = b)
OP(IF_FALSE, (LABEL, INT), a = !b)
OP(IF_EQUAL, (LABEL, INT, INT), a = b == c)
OP(IF_UNEQUAL, (LABEL, INT, INT), a = b != c)
OP(IF_LESS, (LABEL, INT, INT), a = b < c)
OP(IF_NOT_LESS, (LABEL, INT, INT), a = b >= c)
OP(IF_ANY, (LABEL, SET), a = set_any(b))
OP(IF_NONE, (LABEL, SET), a = !set_any(b))
OP(IF_MEET, (LABEL, SET, SET), a = set_any(set_and(b, c)))
OP(IF_APART, (LABEL, SET, SET), a = !set_any(set_and(b, c)))
OP(NEXT_CELL, (LABEL, INT_OUT, SET_BOTH), a = set_any(c); b = a ? set_take(&c) : 0)
OP(NEXT_NUMBER, (LABEL, INT_BOTH, INT), a = ++b <= c)
OP(RETURN, (INT), return a)
OP(GO_ON, (NUMBER), GO_ON_WITH(a))
OP(FAIL, (INT, NUMBER), FAIL_IF(true, b, a))
OP(CHECK_FIT, (INT, INT, NUMBER), FAIL_IF(a != (int32_t)a && b, c, a))
OP(SPEND, (INT, NUMBER), FAIL_IF((machine->fuel -= a) < 0, b, 0))

/* Moves. */
OP(EMIT, (INT), MAKE_ROOM(); emit_move(machine, a))
OP(EMIT_SET, (SET, INT, INT), MAKE_ROOM(); emit_bundle(machine, a, b, c))
OP(EMITTED, (INT_OUT), a = machine->emitted)
OP(GIVEN_MOVE, (INT_OUT), a = machine->move)
OP(PREFER, (INT_OUT, INT, INT), a = SERVE(PREFER, b, c, 0))
OP(TRAIL, (INT_OUT, INT, INT, NUMBER), a = SERVE(TRAIL, b, c, d))
OP(STORE_MOVE, (INT, NUMBER), SERVE(STORE_MOVE, a, b, 0))
OP(FETCH_MOVE, (INT), SERVE(FETCH_MOVE, a, 0, 0))
OP(FORGET_MOVES, (NONE), SERVE(FORGET_MOVES, 0, 0, 0))
OP(WATCH, (INT, NUMBER), SERVE(WATCH, a, b, 0))

/* The record, and the chains that keep their states by way of it. */
OP(PUT_INT, (INT, NUMBER), machine->record[b] = (uint64_t)a)
OP(PUT_SET, (SET, NUMBER), set_store(machine->record + b, a))
OP(PUT_MEMORY, (MEMORY, NUMBER, NUMBER), copy_words(machine->record + b, a, c))
OP(GET_INT, (INT_OUT, NUMBER), a = (int64_t)machine->record[b])
OP(GET_SET, (SET_OUT, NUMBER), a = set_load(machine->record + b))
OP(GET_MEMORY, (MEMORY, NUMBER, NUMBER), copy_words(a, machine->record + b, c))
OP(OPEN_CHAIN, (NUMBER, NUMBER), SERVE(OPEN_CHAIN, a, b, 0))
OP(PUSH_LINK, (NUMBER), SERVE(PUSH_LINK, a, 0, 0))
OP(POP_LINK, (INT_OUT, NUMBER), a = SERVE(POP_LINK, b, 0, 0))
OP(CHAIN_FINISHES, (INT_OUT, NUMBER), a = SERVE(CHAIN_FINISHES, b, 0, 0))

/* History, and what a learned evaluation sees. */
OP(REPEATS, (INT_OUT, INT), a = SERVE(REPEATS, b, 0, 0))
OP(REMEMBER, (INT), SERVE(REMEMBER, a, 0, 0))
OP(SIGNAL_SET, (SET, NUMBER), set_store(machine->signal_sets + 16 * b, a))
OP(SIGNAL_INT, (INT, NUMBER), machine->signal_numbers[b] = (int32_t)a)

/* Random games. */
OP(RANDOM, (INT_OUT, INT), a = random_index(machine, b))
OP(DRAW_MOVE, (INT_OUT), a = draw_move(machine))
OP(DRAW_AMONG, (INT_OUT, SET, SET, SET, SET, TABLE), a = draw_among(machine, b, c, d, e, f))
OP(END_PLY, (INT), machine->fuel = MAX_LOOP_ITERATIONS; if (--machine->plies_left == 0 || a) return 1)
