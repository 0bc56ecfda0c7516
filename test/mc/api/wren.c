// The generated interface, on Wren.td. The bytes are worked out by hand from that file.
#include "wren_mc.h"
#include "wren_selector.h" // the two headers go together

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

enum { CAPACITY = 1 << 16, MOST_LABELS = 256 };

typedef struct Fixture {
  DagfoldCode code;
  uint8_t bytes[CAPACITY];
  DagfoldLabelPlace labels[MOST_LABELS];
  DagfoldFixup fixups[MOST_LABELS];
} Fixture;

static DagfoldCode *start(void **state) {
  Fixture *const fixture = *state;
  fixture->code = (DagfoldCode){.bytes = fixture->bytes,
                                .capacity = CAPACITY,
                                .labels = fixture->labels,
                                .label_capacity = MOST_LABELS,
                                .fixups = fixture->fixups,
                                .fixup_capacity = MOST_LABELS};
  return &fixture->code;
}

#define EXPECT_BYTES(code, text)                                                                   \
  (assert_int_equal((code)->size, sizeof(text) - 1),                                               \
   assert_memory_equal((code)->bytes, text, sizeof(text) - 1))

static void expect_refusal(DagfoldCode *code, bool result, DagfoldMcStatus status,
                           unsigned operand) {
  assert_false(result);
  assert_int_equal(code->error.status, status);
  assert_int_equal(code->error.operand, operand);
  assert_int_equal(code->size, 0);
  code->error.status = DAGFOLD_MC_OK;
}

// The copy has just the size that the decoder is told, for ASan to watch.
static DagfoldMcStatus decode(const DagfoldMc *mc, const void *bytes, size_t size,
                              DagfoldInst *inst) {
  uint8_t *const copy = malloc(size);
  memcpy(copy, bytes, size);
  const DagfoldMcStatus status = wren_decode(mc, copy, size, inst);
  free(copy);
  return status;
}

static void expect_text(const DagfoldMc *mc, const char *bytes, const char *wanted) {
  char letters[64];
  DagfoldText text = dagfold_text(letters, sizeof letters);
  DagfoldInst inst;
  assert_int_equal(decode(mc, bytes, 2, &inst), DAGFOLD_MC_OK);
  assert_int_equal(wren_print(mc, &inst, &text), DAGFOLD_MC_OK);
  assert_string_equal(letters, wanted);
}

static void encodes_each_kind_of_operand(void **state) {
  DagfoldCode *const code = start(state);
  wren_emit_ADD(code, WREN_REG_R1, WREN_REG_R2, WREN_REG_R15);
  wren_emit_SHL(code, WREN_REG_R0, WREN_REG_R0, 16);
  wren_emit_SCALE(code, WREN_REG_R0, WREN_REG_R0, -1);
  wren_emit_TEST(code, WREN_REG_R0, WREN_REG_R0, 64);
  wren_emit_LOAD(code, WREN_REG_R3, WREN_REG_R13, 124);
  wren_emit_ADDI(code, WREN_REG_R4, -128);
  wren_emit_ADDI(code, WREN_REG_R4, 128);
  wren_emit_RET(code);
  assert_true(wren_resolve(code));
  EXPECT_BYTES(code, "\x11\x2f\x30\x0f\x40\x03\x50\x06\x83\xbf\x74\x80\xf0\x04\0\0\0\x80\x90\xf0");
}

static void refuses_what_does_not_fit(void **state) {
  DagfoldCode *const code = start(state);
  const unsigned r0 = WREN_REG_R0, r8 = WREN_REG_R8;
  const DagfoldMcStatus bad = DAGFOLD_MC_BAD_OPERAND;
  expect_refusal(code, wren_emit_ADD(code, r0, 0, r0), bad, 1);
  expect_refusal(code, wren_emit_ADD(code, r0, r0, WREN_REGS), bad, 2);
  expect_refusal(code, wren_emit_SHL(code, r0, r0, 0), bad, 2);
  expect_refusal(code, wren_emit_SHL(code, r0, r0, 17), bad, 2);
  expect_refusal(code, wren_emit_SHL(code, r0, r0, INT64_MIN), bad, 2);
  expect_refusal(code, wren_emit_SCALE(code, r0, r0, 4), bad, 2);
  expect_refusal(code, wren_emit_TEST(code, r0, r0, 6), bad, 2);
  expect_refusal(code, wren_emit_LOAD(code, r0, r0, 0), bad, 1);
  expect_refusal(code, wren_emit_LOAD(code, r0, r8, 2), bad, 2);
  expect_refusal(code, wren_emit_LOAD(code, r0, r8, -4), bad, 2);
  expect_refusal(code, wren_emit_ADDI(code, r0, INT64_C(1) << 31), bad, 2);
  const int64_t excepted[] = {0, WREN_REG_R7};
  expect_refusal(code, wren_encode(code, WREN_INSN_BRANCH, excepted, 2), bad, 1);
  const int64_t untied[] = {r0, r8, 1};
  expect_refusal(code, wren_encode(code, WREN_INSN_ADDI, untied, 3), bad, 1);
  expect_refusal(code, wren_encode(code, WREN_INSN_ADDI, untied, 2), DAGFOLD_MC_OPERAND_COUNT, 0);
  expect_refusal(code, wren_encode(code, WREN_INSN_HINT, NULL, 0), DAGFOLD_MC_NO_ENCODING, 0);
  expect_refusal(code, wren_encode(code, WREN_INSNS, NULL, 0), DAGFOLD_MC_NO_ENCODING, 0);
  code->capacity = 5;
  expect_refusal(code, wren_emit_ADDI(code, r0, 128), DAGFOLD_MC_NO_ROOM, 0);
}

static void keeps_the_first_error(void **state) {
  DagfoldCode *const code = start(state);
  wren_emit_RET(code);
  wren_emit_SHL(code, WREN_REG_R0, WREN_REG_R0, 0);
  wren_emit_ADD(code, 0, 0, 0);
  assert_false(wren_resolve(code));
  assert_int_equal(code->error.instruction, WREN_INSN_SHL);
  assert_int_equal(code->error.offset, 2);
}

static void follows_features(void **state) {
  DagfoldCode *const code = start(state);
  bool features[WREN_MC_FEATURES];
  code->mc.features = features;
  assert_null(wren_mc_choose_features("small", "", features, NULL));
  expect_refusal(code, wren_emit_MUL(code, WREN_REG_R1, WREN_REG_R1, WREN_REG_R1),
                 DAGFOLD_MC_LACKS_FEATURE, 0);
  assert_int_equal(wren_identify(&code->mc, (const uint8_t *)"\x21\x11", 2, NULL), 0);
  assert_null(wren_mc_choose_features("small", "+mul", features, NULL));
  assert_true(wren_emit_MUL(code, WREN_REG_R1, WREN_REG_R1, WREN_REG_R1));
  assert_int_equal(wren_identify(&code->mc, code->bytes, 2, NULL), WREN_INSN_MUL);
}

static void decodes_and_prints(void **state) {
  (void)state;
  const DagfoldMc plain = {0}, marked = {.register_prefix = "%", .immediate_prefix = "#"};
  expect_text(&plain, "\x11\x2f", "add r1, r2, r15");
  expect_text(&plain, "\x10\x00", "nop /* \"${}\" ?\?/");
  expect_text(&plain, "\x50\x06", "test r0, r0, 0x40");
  expect_text(&marked, "\x83\xbf", "load %r3, [%r13, #124]");
  expect_text(&marked, "\x74\x80", "addi %r4, #-128");
  DagfoldInst inst;
  assert_int_equal(decode(&plain, "\x83\xdf", 2, &inst), DAGFOLD_MC_INVALID); // r14 is not High
  assert_int_equal(decode(&plain, "\x40\x04", 2, &inst), DAGFOLD_MC_INVALID);
  assert_int_equal(decode(&plain, "\xf0\x04\0\0\0", 5, &inst), DAGFOLD_MC_INVALID);
  assert_int_equal(decode(&plain, "\xd0\0\0\x33", 4, &inst), DAGFOLD_MC_OK);
  assert_int_equal(decode(&plain, "\xd0\0\0\x31", 4, &inst), DAGFOLD_MC_INVALID);
  assert_int_equal(wren_identify(&plain, (const uint8_t *)"\xd0\0\0\x13", 4, NULL), 0);
  assert_int_equal(decode(&plain, "\x90\xf7", 2, &inst), DAGFOLD_MC_OK);
  assert_false(inst.is_soft_fail);
  assert_int_equal(decode(&plain, "\x90\x70", 2, &inst), DAGFOLD_MC_OK);
  assert_true(inst.is_soft_fail);
  char letters[4] = "?";
  DagfoldText text = dagfold_text(letters, 3);
  assert_int_equal(wren_print(&plain, &inst, &text), DAGFOLD_MC_NO_ROOM);
  assert_string_equal(letters, "");
  memcpy(letters, "abc", sizeof letters);
  text = dagfold_text(letters + 1, 0);
  dagfold_put_number(&text, -12);
  assert_int_equal(wren_print(&plain, &inst, &text), DAGFOLD_MC_NO_ROOM);
  assert_string_equal(letters, "abc");
}

// Each word that decodes is encoded as itself, but for the bits that RET does not care about.
static void every_word_survives(void **state) {
  unsigned valid = 0;
  for (unsigned word = 0; word <= UINT16_MAX; word++) {
    DagfoldCode *const code = start(state);
    const uint8_t bytes[] = {(uint8_t)(word >> 8), (uint8_t)word};
    DagfoldInst inst;
    if (decode(&code->mc, bytes, 2, &inst) != DAGFOLD_MC_OK || inst.instruction == WREN_INSN_RET)
      continue;
    valid++;
    assert_true(wren_encode(code, inst.instruction, inst.operands, inst.operand_count));
    assert_memory_equal(code->bytes, bytes, 2);
  }
  assert_int_equal(valid, 5 * 4096 + 4096 / 4 + 4096 * 6 / 8 + 256);
}

static bool encode_port(DagfoldMcCall *call) {
  call->field = (uint64_t)call->operands[call->first] - 80;
  return true;
}

static bool decode_port(DagfoldMcCall *call) {
  call->operands[call->first] = (int64_t)call->field + 80;
  return true;
}

static bool print_port(DagfoldMcCall *call) {
  dagfold_put_text(call->text, call->mc->host);
  dagfold_put_number(call->text, call->operands[call->first]);
  return true;
}

static void names_a_missing_hook(void **state) {
  DagfoldCode *const code = start(state);
  DagfoldInst inst;
  expect_refusal(code, wren_emit_IN(code, WREN_REG_R0, WREN_REG_R0, 1), DAGFOLD_MC_MISSING_HOOK, 2);
  assert_string_equal(code->error.hook, "encodePort");
  assert_int_equal(decode(&code->mc, "\x60\x01", 2, &inst), DAGFOLD_MC_MISSING_HOOK);
  assert_string_equal(inst.missing_hook, wren_mc_hook_name(WREN_MC_HOOK_decodePort));
  DagfoldMcHook *const hooks[WREN_MC_HOOKS] = {[WREN_MC_HOOK_encodePort] = encode_port,
                                               [WREN_MC_HOOK_decodePort] = decode_port,
                                               [WREN_MC_HOOK_printPort] = print_port};
  char mark[] = "port";
  code->mc = (DagfoldMc){.hooks = hooks, .host = mark};
  expect_refusal(code, wren_emit_IN(code, WREN_REG_R0, WREN_REG_R0, 96), DAGFOLD_MC_BAD_OPERAND, 2);
  assert_true(wren_emit_IN(code, WREN_REG_R0, WREN_REG_R0, 81));
  EXPECT_BYTES(code, "\x60\x01");
  expect_text(&code->mc, "\x60\x01", "in r0, r0, port81");
}

static void refers_to_labels_and_symbols(void **state) {
  DagfoldCode *const code = start(state);
  code->address = 0x1000;
  const DagfoldLabel top = dagfold_new_label(code), outside = dagfold_new_label(code);
  dagfold_bind(code, top);
  dagfold_bind_address(code, outside, 0x2000);
  wren_emit_JUMP(code, outside);
  wren_emit_JUMP(code, top);
  wren_encode_label(code, WREN_INSN_CALL, (const int64_t[]){2}, 1, 0, top);
  assert_true(wren_resolve(code));
  EXPECT_BYTES(code, "\xa1\0\x0f\xfc\xa0\xfe\xb0\0\0\0\x10\x02");
  const DagfoldLabel distant = dagfold_new_label(code);
  dagfold_bind_address(code, distant, 0x20000);
  wren_emit_JUMP(code, distant);
  assert_false(wren_resolve(code));
  assert_int_equal(code->error.status, DAGFOLD_MC_OUT_OF_RANGE);
  start(state);
  wren_emit_JUMP(code, dagfold_new_label(code));
  assert_false(wren_resolve(code));
  assert_int_equal(code->error.status, DAGFOLD_MC_UNBOUND_LABEL);
}

static void refuses_misused_labels(void **state) {
  DagfoldCode *const code = start(state);
  const DagfoldLabel label = dagfold_new_label(code);
  const int64_t operands[] = {0, WREN_REG_R1};
  assert_true(dagfold_bind(code, label));
  expect_refusal(code, dagfold_bind(code, label), DAGFOLD_MC_BOUND_TWICE, 0);
  expect_refusal(code, dagfold_bind_address(code, label, 8), DAGFOLD_MC_BOUND_TWICE, 0);
  expect_refusal(code, dagfold_bind(code, (DagfoldLabel){2}), DAGFOLD_MC_UNBOUND_LABEL, 0);
  expect_refusal(code, wren_encode_label(code, WREN_INSN_BRANCH, operands, 2, 1, label),
                 DAGFOLD_MC_BAD_OPERAND, 1);
  assert_string_equal(dagfold_mc_status_text(DAGFOLD_MC_BOUND_TWICE), "label bound twice");
}

// JUMP holds a distance, and CALL an address.
static bool may_move(void **state, unsigned instruction, bool is_outside) {
  DagfoldCode *const code = start(state);
  const DagfoldLabel label = dagfold_new_label(code);
  assert_true(is_outside ? dagfold_bind_address(code, label, 0x40) : dagfold_bind(code, label));
  wren_encode_label(code, instruction, (const int64_t[]){0}, 1, 0, label);
  assert_true(wren_resolve(code));
  assert_true(wren_resolve(code));
  code->address = 0x20;
  const bool result = wren_resolve(code);
  assert_int_equal(code->error.status, result ? DAGFOLD_MC_OK : DAGFOLD_MC_MOVED);
  return result;
}

static void moves_only_what_stays_right(void **state) {
  assert_true(may_move(state, WREN_INSN_JUMP, false));
  assert_false(may_move(state, WREN_INSN_JUMP, true));
  assert_false(may_move(state, WREN_INSN_CALL, false));
  assert_true(may_move(state, WREN_INSN_CALL, true));
}

static void moves_data_with_the_code(void **state) {
  DagfoldCode *const code = start(state);
  const DagfoldLabel outside = dagfold_new_label(code), data = dagfold_new_label(code);
  dagfold_bind_address(code, outside, 0x1004);
  wren_emit_JUMP(code, outside);
  dagfold_bind(code, data);
  assert_true(dagfold_emit_data(code, "abc", 3));
  assert_true(wren_resolve(code));
  EXPECT_BYTES(code, "\xa1\0\x10\0abc");
  assert_int_equal(dagfold_label_address(code, data), 4);
  start(state)->capacity = 2;
  expect_refusal(code, dagfold_emit_data(code, "abc", 3), DAGFOLD_MC_NO_ROOM, 0);
}

static void extends_a_signed_field_for_its_method(void **state) {
  DagfoldCode *const code = start(state);
  DagfoldInst inst;
  expect_refusal(code, wren_emit_SKIP(code, 256), DAGFOLD_MC_BAD_OPERAND, 0);
  expect_refusal(code, wren_emit_SKIP(code, -258), DAGFOLD_MC_BAD_OPERAND, 0);
  assert_true(wren_emit_SKIP(code, -256));
  EXPECT_BYTES(code, "\xe0\0\0\x80");
  assert_int_equal(decode(&code->mc, code->bytes, 4, &inst), DAGFOLD_MC_OK);
  assert_int_equal(inst.operands[0], -256);
}

static void fixes_a_tied_operand(void **state) {
  DagfoldCode *const code = start(state);
  DagfoldInst inst;
  expect_refusal(code, wren_emit_SWAP(code, WREN_REG_R1), DAGFOLD_MC_BAD_OPERAND, 1);
  assert_true(wren_emit_SWAP(code, WREN_REG_R0));
  EXPECT_BYTES(code, "\xe1\0\0\0");
  assert_int_equal(decode(&code->mc, "\xe1\0\0\x01", 4, &inst), DAGFOLD_MC_INVALID);
}

static void describes_sizes(void **state) {
  (void)state;
  assert_int_equal(dagfold_instruction(&wren_mc_target, WREN_INSN_ADD).size, 2);
  assert_int_equal(dagfold_instruction(&wren_mc_target, WREN_INSN_CALL).size, 6);
  assert_int_equal(dagfold_instruction(&wren_mc_target, WREN_INSN_ADDI).size, 0); // 2 or 6
  assert_int_equal(dagfold_instruction(&wren_mc_target, WREN_INSN_HINT).size, 0);
}

static unsigned below(uint32_t *seed, unsigned limit) {
  *seed = *seed * 1664525 + 1013904223;
  return (*seed >> 8) % limit;
}

// Block i is an ADDI of i, some padding and a jump. One jump's growth may push others out of reach.
static void check_random_jumps(DagfoldCode *code, uint32_t seed, unsigned *long_count) {
  enum { BLOCKS = 100 };
  DagfoldLabel labels[BLOCKS];
  unsigned targets[BLOCKS];
  for (unsigned i = 0; i < BLOCKS; i++)
    labels[i] = dagfold_new_label(code);
  for (unsigned i = 0; i < BLOCKS; i++) {
    dagfold_bind(code, labels[i]);
    wren_emit_ADDI(code, WREN_REG_R0, i);
    for (unsigned padding = below(&seed, 4); padding--;)
      wren_emit_NOP(code);
    wren_emit_JUMP(code, labels[targets[i] = below(&seed, BLOCKS)]);
  }
  assert_true(wren_resolve(code));
  unsigned block = 0;
  DagfoldInst inst;
  for (size_t at = 0; at < code->size; at += inst.size) {
    assert_int_equal(wren_decode(&code->mc, code->bytes + at, code->size - at, &inst),
                     DAGFOLD_MC_OK);
    const bool is_long = inst.instruction == WREN_INSN_JUMP_FAR;
    if (!is_long && inst.instruction != WREN_INSN_JUMP)
      continue;
    const int64_t distance = inst.operands[0] + (is_long ? 4 : 0);
    assert_int_equal((int64_t)at + distance, dagfold_label_address(code, labels[targets[block]]));
    assert_int_equal(code->bytes[(int64_t)at + distance + 1], targets[block++]);
    assert_true(!is_long || distance < -256 || distance > 254);
    *long_count += is_long;
  }
  assert_int_equal(block, BLOCKS);
}

static void relaxes_only_what_does_not_reach(void **state) {
  unsigned long_count = 0;
  for (uint32_t seed = 1; seed <= 200; seed++)
    check_random_jumps(start(state), seed, &long_count);
  assert_in_range(long_count, 5000, 15000);
}

// The inline encoder leaves only the label's field to be filled in; the tables leave everything.
static void encode_branches(DagfoldCode *code, uint32_t seed, bool is_inline) {
  enum { BLOCKS = 200 };
  for (unsigned i = 0; i < BLOCKS; i++)
    dagfold_new_label(code);
  for (unsigned i = 1; i <= BLOCKS; i++) {
    const int64_t operands[] = {0, WREN_REG_R8 + below(&seed, 2)};
    const DagfoldLabel target = {1 + below(&seed, BLOCKS)};
    dagfold_bind(code, (DagfoldLabel){i});
    if (is_inline)
      wren_emit_BRANCH(code, target, (unsigned)operands[1]);
    else
      wren_encode_label(code, WREN_INSN_BRANCH, operands, 2, 0, target);
  }
  assert_true(wren_resolve(code));
}

static void fills_in_a_field_as_the_tables_do(void **state) {
  uint8_t wanted[2048];
  for (uint32_t seed = 1; seed <= 20; seed++) {
    DagfoldCode *const code = start(state);
    encode_branches(code, seed, false);
    const size_t size = code->size;
    assert_in_range(size, 4 * 200 + 2, 6 * 200 - 2); // some have grown, and some have not
    memcpy(wanted, code->bytes, size);
    encode_branches(start(state), seed, true);
    assert_int_equal(code->size, size);
    assert_memory_equal(code->bytes, wanted, size);
  }
}

static int allocate(void **state) { return !(*state = malloc(sizeof(Fixture))); }

static int release(void **state) {
  free(*state);
  return 0;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(encodes_each_kind_of_operand),
      cmocka_unit_test(refuses_what_does_not_fit),
      cmocka_unit_test(keeps_the_first_error),
      cmocka_unit_test(follows_features),
      cmocka_unit_test(decodes_and_prints),
      cmocka_unit_test(every_word_survives),
      cmocka_unit_test(names_a_missing_hook),
      cmocka_unit_test(refers_to_labels_and_symbols),
      cmocka_unit_test(refuses_misused_labels),
      cmocka_unit_test(moves_only_what_stays_right),
      cmocka_unit_test(moves_data_with_the_code),
      cmocka_unit_test(extends_a_signed_field_for_its_method),
      cmocka_unit_test(fixes_a_tied_operand),
      cmocka_unit_test(describes_sizes),
      cmocka_unit_test(relaxes_only_what_does_not_reach),
      cmocka_unit_test(fills_in_a_field_as_the_tables_do),
  };
  return cmocka_run_group_tests(tests, allocate, release);
}
