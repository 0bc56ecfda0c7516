// Properties of the rules that narrow sets of types, on seeded random sets.
#include "patterns/target/type_constraints.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

enum { I8 = 1, I32, I64, F32, V2I32, V4I32, V4F32, NXV4I32, POINTER, TYPE_COUNT };

typedef struct Fixture {
  Target target;
  TypeSets sets;
  unsigned seed;
} Fixture;

static void add_type(Fixture *fixture, uint32_t bits, uint32_t lanes, TypeId element) {
  const TypeId id = (TypeId)fixture->target.types.count;
  const TypeId scalar = element ? element : id;
  VEC_PUSH(&fixture->target.types, (ValueType){.bits = bits,
                                               .lanes = lanes,
                                               .element = scalar,
                                               .is_integer = scalar <= I64,
                                               .is_float = scalar == F32,
                                               .is_vector = element,
                                               .is_scalable = id == NXV4I32});
}

static int set_up(void **state) {
  static const uint32_t types[][3] = {{0, 1, 0},     {8, 1, 0},    {32, 1, 0},    {64, 1, 0},
                                      {32, 1, 0},    {64, 2, I32}, {128, 4, I32}, {128, 4, F32},
                                      {128, 4, I32}, {0, 1, 0}};
  Fixture *const fixture = *state = memory_zeroed(1, sizeof *fixture);
  for (size_t i = 0; i < COUNT_OF(types); i++)
    add_type(fixture, types[i][0], types[i][1], (TypeId)types[i][2]);
  fixture->target.pointer_type = POINTER;
  VEC_PUSH(&fixture->target.modes, NULL);
  VEC_PUSH(&fixture->target.modes, NULL);
  type_sets_init(&fixture->sets, &fixture->target);
  for (int type = I32; type < POINTER; type++)
    bits_put(&fixture->sets.legal, (TypeId)type, true);
  return 0;
}

static int tear_down(void **state) {
  Fixture *const fixture = *state;
  type_sets_free(&fixture->sets);
  VEC_FREE(&fixture->target.types);
  VEC_FREE(&fixture->target.modes);
  free(fixture);
  return 0;
}

static TypeRule rule_of(const char *class_name) {
  unsigned row = 0;
  while (!type_rules[row].class_name || strcmp(type_rules[row].class_name, class_name) != 0)
    assert_true(++row < type_rule_count);
  return (TypeRule)row;
}

static TypeSet set_of(Fixture *fixture, uint64_t members) {
  return type_set_close(&fixture->sets, &(OpenSet){ONLY_DEFAULT_MODE, {{{members}}}});
}

static uint64_t members_in(Fixture *fixture, TypeSet set, unsigned mode) {
  OpenSet open;
  type_set_open(&fixture->sets, set, &open);
  return open_set_in_mode(&open, mode).words[0];
}

// Without iPTR, and half the time with a second mode.
static TypeSet random_set(Fixture *fixture) {
  OpenSet open = {.modes = rand_r(&fixture->seed) % 2 ? 3 : 1};
  for (unsigned mode = 0; mode < 2; mode++)
    open.in[mode].words[0] = (unsigned)rand_r(&fixture->seed) & ((1U << POINTER) - 2);
  return type_set_close(&fixture->sets, &open);
}

static void rules_only_remove_types_mode_by_mode(void **state) {
  Fixture *const fixture = *state;
  for (int round = 0; round < 5000; round++) {
    const TypeRule rule = (TypeRule)((unsigned)round % type_rule_count);
    const TypeSet first = random_set(fixture);
    const TypePair before = {first, random_set(fixture)};
    const TypePair after = type_rule_apply(&fixture->sets, rule, before);
    for (unsigned mode = 0; mode < 2; mode++) {
      const uint64_t a = members_in(fixture, before.first, mode);
      const uint64_t b = members_in(fixture, before.second, mode);
      const TypePair alone =
          type_rule_apply(&fixture->sets, rule, (TypePair){set_of(fixture, a), set_of(fixture, b)});
      assert_int_equal(members_in(fixture, after.first, mode) & ~a, 0);
      assert_int_equal(members_in(fixture, after.second, mode) & ~b, 0);
      assert_int_equal(members_in(fixture, after.first, mode), members_in(fixture, alone.first, 0));
      if (rule == RULE_SAME)
        assert_int_equal(members_in(fixture, after.second, mode), a & b);
    }
  }
}

static void a_pointer_gives_way_to_one_integer_only(void **state) {
  Fixture *const fixture = *state;
  const TypeSet one = set_of(fixture, 1 << I64 | 1 << F32);
  const TypeSet two = set_of(fixture, 1 << I32 | 1 << I64);
  assert_int_equal(type_rule_apply(&fixture->sets, RULE_SAME, (TypePair){POINTER, one}).first, I64);
  assert_int_equal(type_rule_apply(&fixture->sets, RULE_SAME, (TypePair){two, POINTER}).first,
                   POINTER);
  const TypePair none = type_rule_apply(&fixture->sets, RULE_SAME, (TypePair){POINTER, F32});
  assert_true(type_set_is_contradictory(&fixture->sets, none.first));
}

static void an_unknown_value_starts_from_the_legal_types(void **state) {
  Fixture *const fixture = *state;
  const TypePair pair = type_rule_apply(&fixture->sets, RULE_INTEGER, (TypePair){0});
  assert_int_equal(members_in(fixture, pair.first, 0),
                   1 << I32 | 1 << I64 | 1 << V2I32 | 1 << V4I32 | 1 << NXV4I32);
  assert_int_equal(type_rule_apply(&fixture->sets, RULE_INTEGER, (TypePair){I8, 0}).first, I8);
}

static void scalable_and_fixed_vectors_do_not_mix(void **state) {
  Fixture *const fixture = *state;
  const TypeSet vectors = set_of(fixture, 1 << V2I32 | 1 << V4I32 | 1 << NXV4I32);
  const TypeRule rules[] = {rule_of("SDTCisSameNumEltsAs"), rule_of("SDTCisSameSizeAs")};
  for (size_t i = 0; i < COUNT_OF(rules); i++)
    assert_int_equal(type_rule_apply(&fixture->sets, rules[i], (TypePair){vectors, V4F32}).first,
                     V4I32);
  const TypePair part =
      type_rule_apply(&fixture->sets, rule_of("SDTCisSubVecOfVec"), (TypePair){vectors, vectors});
  assert_int_equal(part.first, V2I32);
  assert_int_equal(part.second, V4I32);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(rules_only_remove_types_mode_by_mode),
      cmocka_unit_test(a_pointer_gives_way_to_one_integer_only),
      cmocka_unit_test(an_unknown_value_starts_from_the_legal_types),
      cmocka_unit_test(scalable_and_fixed_vectors_do_not_mix),
  };
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
