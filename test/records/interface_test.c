// What a back end can learn through records.h alone.
#include "emit/records/writers.h"
#include "test/records/loading.h"

static const char *text(const Records *records, Symbol symbol) {
  return symbol_text(&records_session(records)->symbols, symbol);
}

static Symbol name(const Records *records, const char *spelling) {
  return symbol_of(&records_session(records)->symbols, spelling);
}

static Init field(const Records *records, const Record *record, const char *spelling) {
  return record_field(record, name(records, spelling));
}

static uint32_t line_of(const Records *records, Location at) {
  return sources_position(&records_session(records)->sources, at).line;
}

static void describe_bit(const Records *records, Init bit, Buffer *out) {
  BitReference reference;
  int64_t number;
  if (init_integer(records, bit, &number))
    buffer_format(out, "%d ", (int)number);
  else if (init_bit_of(records, bit, &reference))
    buffer_format(out, "%s.%u ", text(records, init_variable(records, reference.whole)),
                  reference.position);
  else if (init_variable(records, bit))
    buffer_format(out, "%s ", text(records, init_variable(records, bit)));
  else
    buffer_text(out, "? ");
}

TEST(an_encoding_is_read_bit_by_bit) {
  Records *const records = load("class I<bits<2> op> {\n"
                                "  bits<10> Inst; bits<4> rd; bits<8> imm; bit s;\n"
                                "  let Inst{3-0} = rd; let Inst{5-4} = op;\n"
                                "  let Inst{7-6} = imm{2-3}; let Inst{8} = s;\n"
                                "}\n"
                                "def ADD : I<0b10>; def RET : I<1> { let rd = 14; }",
                                true);
  const char *const defs[] = {"ADD", "RET"};
  const char *const encodings[] = {"rd.0 rd.1 rd.2 rd.3 0 1 imm.3 imm.2 s ? ",
                                   "0 1 1 1 1 0 imm.3 imm.2 s ? "};
  for (size_t i = 0; i < COUNT_OF(defs); i++) {
    Buffer out = {0};
    const InitList bits =
        init_items(records, field(records, records_def(records, defs[i]), "Inst"));
    VEC_EACH (bit, &bits) {
      describe_bit(records, *bit, &out);
    }
    assert_string_equal(buffer_string(&out), encodings[i]);
    buffer_free(&out);
  }
  unload(records);
}

TEST(fields_are_listed_in_order_with_their_types) {
  Records *const records = load("class A; class B { int n = 1; }\n"
                                "def X : B { field list<bits<3>> l = []; A a; }\n"
                                "def Y : B; def Z : A, B { let n = 2; }",
                                true);
  const Record *const x = records_def(records, "X");
  const char *const names[] = {"n", "l", "a"};
  assert_int_equal(record_field_count(x), COUNT_OF(names));
  for (uint32_t slot = 0; slot < COUNT_OF(names); slot++) {
    assert_string_equal(text(records, record_field_at(x, slot).name), names[slot]);
    assert_int_equal(record_field_at(x, slot).may_stay_unresolved, slot == 1);
    assert_int_equal(record_find_field(x, name(records, names[slot])), slot);
    assert_int_equal(record_values(x).items[slot], field(records, x, names[slot]));
  }
  assert_int_equal(record_find_field(x, name(records, "absent")), NOT_FOUND);
  assert_int_equal(record_field_at(x, 0).type, TYPE_INT);
  const InitTypeParts list = type_parts(records, record_field_at(x, 1).type);
  assert_int_equal(list.kind, TYPE_LIST);
  assert_int_equal(list.width + list.class_count, 0);
  assert_int_equal(type_parts(records, list.element).kind, TYPE_BITS);
  assert_int_equal(type_parts(records, list.element).width, 3);
  const InitTypeParts reference = type_parts(records, record_field_at(x, 2).type);
  assert_int_equal(reference.kind, TYPE_RECORD);
  assert_int_equal(reference.class_count, 1);
  assert_int_equal(reference.class_ids[0], record_id(records_class(records, "A")));
  const Record *const y = records_def(records, "Y");
  const Record *const z = records_def(records, "Z");
  assert_true(record_layout_id(y) == record_layout_id(z) &&
              record_layout_id(y) != record_layout_id(x));
  assert_true(record_ancestry_id(y) == record_ancestry_id(x) &&
              record_ancestry_id(y) != record_ancestry_id(z));
  unload(records);
}

TEST(a_class_has_parameters_and_direct_parents) {
  Records *const records =
      load("class A; class B : A; class C;\n"
           "class D<int n, string s = \"x\"> : B, C { int m = n; } def X : D<1>;",
           true);
  const Record *const class = records_class(records, "D");
  const ParameterList parameters = record_parameters(class);
  assert_true(record_is_class(class));
  assert_int_equal(parameters.count, 2);
  assert_string_equal(text(records, parameters.items[0].name), "n");
  assert_false(parameters.items[0].is_optional);
  assert_int_equal(init_variable(records, field(records, class, "m")),
                   parameters.items[0].field.name);
  assert_true(parameters.items[1].is_optional);
  assert_string_equal(text(records, init_string(parameters.items[1].default_value)), "x");
  assert_int_equal(record_parameters(records_def(records, "X")).count, 0);
  uint32_t parents[3];
  assert_int_equal(record_parents(class, parents), 2);
  assert_int_equal(parents[0], record_id(records_class(records, "B")));
  assert_int_equal(parents[1], record_id(records_class(records, "C")));
  unload(records);
}

TEST(every_unresolved_form_opens) {
  Records *const records = load("class P<int a, int b = 0> { int v = !add(a, b); }\n"
                                "class C<P p, list<int> l, int n> {\n"
                                "  int access = p.v; P instance = P<7, b = n>; int item = l[n];\n"
                                "  list<int> loop = !foreach(x, l, n);\n"
                                "}",
                                true);
  const Record *const class = records_class(records, "C");
  FieldAccess access;
  assert_true(init_field_of(records, field(records, class, "access"), &access));
  assert_string_equal(text(records, init_variable(records, access.owner)), "C:p");
  assert_string_equal(text(records, access.name), "v");

  const Init value = field(records, class, "instance");
  ClassInstance instance;
  assert_false(init_is_resolved(value));
  assert_true(init_instance(records, value, &instance));
  assert_ptr_equal(instance.class, records_class(records, "P"));
  assert_int_equal(instance.argument_count, 2);
  assert_int_equal(init_argument(records, value, 0).value, value_of(records, "7"));
  const InstanceArgument named = init_argument(records, value, 1);
  assert_true(named.is_named && named.parameter == 1);

  OperatorCall call;
  assert_true(init_operation(records, field(records, class, "item"), &call));
  assert_string_equal(call.name, "[]");
  assert_int_equal(call.operands.items[1], named.value);
  assert_true(init_operation(records, field(records, class, "loop"), &call));
  assert_string_equal(call.name, "foreach");
  assert_string_equal(text(records, init_string(call.operands.items[0])), "x");
  assert_false(init_operation(records, value, &call) || init_operation(records, NO_INIT, &call));
  unload(records);
}

TEST(a_tested_type_is_no_operand) {
  Records *const records = load("class P; class C<string s> { int test = !exists<P>(s); }", true);
  OperatorCall call;
  assert_true(init_operation(records, field(records, records_class(records, "C"), "test"), &call));
  assert_int_equal(call.operands.count, 1);
  assert_string_equal(type_text(records, call.type_argument), "P");
  unload(records);
}

TEST(code_is_a_string_that_knows_its_spelling) {
  Records *const records = load("defvar z = [{x}]; defvar a = \"x\";", true);
  const GlobalList globals = records_globals(records, &records_session(records)->arena);
  assert_int_equal(globals.count, 2);
  assert_string_equal(text(records, globals.items[0].name), "a");
  assert_int_equal(init_string(globals.items[0].value), init_string(globals.items[1].value));
  assert_int_equal(init_type(records, globals.items[1].value), TYPE_STRING);
  assert_false(init_is_code(globals.items[0].value));
  assert_true(init_is_code(globals.items[1].value));
  unload(records);
}

TEST(a_tracked_field_knows_where_it_was_set) {
  Records *const records = records_create(session_create(NULL, NULL));
  records_track_fields(records);
  assert_true(records_load(
      records,
      source_of(records,
                "class A {\n int a; int b; int c; }\nlet b = 1 in\ndef X : A {\n let c = 2; }")));
  const uint32_t lines[] = {2, 3, 5};
  for (uint32_t slot = 0; slot < COUNT_OF(lines); slot++)
    assert_int_equal(
        line_of(records, record_field_location(records, records_def(records, "X"), slot)),
        lines[slot]);
  unload(records);
}

// The listing copies from its own output, over several megabytes; record_print does not.
TEST(the_listing_is_each_record_printed_alone) {
  Records *const records =
      load("class A<int i> { string s = !if(!and(i, 4), [{c}], \"s\" # !srl(i, 6)); field int n = "
           "i; bits<40> b = !srl(i, 3); }\n"
           "class Rare { int r = 1; }\n"
           "foreach i = 0...19999 in { def : A<i>; if !not(!and(i, 8191)) then def : Rare; }",
           true);
  Buffer listing = {0};
  Buffer model = {0};
  const Selection selection = {.defs = records_defs(records)};
  write_records(records, &selection, &listing);
  VEC_EACH (def, &selection.defs) {
    buffer_text(&model, "def ");
    record_print(records, *def, &model);
  }
  assert_true(model.length > 3 << 20);
  assert_true(strcmp(strstr(buffer_string(&listing), "def "), buffer_string(&model)) == 0);
  buffer_free(&listing);
  buffer_free(&model);
  unload(records);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_encoding_is_read_bit_by_bit),
      cmocka_unit_test(fields_are_listed_in_order_with_their_types),
      cmocka_unit_test(a_class_has_parameters_and_direct_parents),
      cmocka_unit_test(every_unresolved_form_opens),
      cmocka_unit_test(a_tested_type_is_no_operand),
      cmocka_unit_test(code_is_a_string_that_knows_its_spelling),
      cmocka_unit_test(a_tracked_field_knows_where_it_was_set),
      cmocka_unit_test(the_listing_is_each_record_printed_alone),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
