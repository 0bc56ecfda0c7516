// Names each number for C.
#include "emit/target/descriptions.h"

static const char *const kind_words[CONSTANT_KINDS] = {
    [DAGFOLD_OPCODES] = "OP",       [DAGFOLD_TYPES] = "TYPE",
    [DAGFOLD_CONDITIONS] = "COND",  [DAGFOLD_INTRINSICS] = "INTRINSIC",
    [DAGFOLD_FEATURES] = "FEATURE", [DAGFOLD_HOOKS] = "HOOK",
    [SUBREGISTER_NAMES] = "SUBREG", [INSTRUCTION_NAMES] = "INSN",
    [REGISTER_NAMES] = "REG",       [CLASS_NAMES] = "CLASS",
};

static const CSymbol *const predefined[CONSTANT_KINDS] = {
    [DAGFOLD_OPCODES] = (const CSymbol[]){C_SYMBOL(DAGFOLD_TOKEN_FACTOR), {0}},
    [INSTRUCTION_NAMES] = (const CSymbol[]){C_SYMBOL(DAGFOLD_COPY), {0}},
};

static bool names_def(const void *records, const char *word) { return records_def(records, word); }

static void add_numbered(CEnum *names, const Target *target, const Numbers *numbers) {
  VEC_EACH (name, &numbers->names) {
    const Symbol code =
        numbers->code.count ? numbers->code.items[name->number - 1].text : NO_SYMBOL;
    if (!name->is_hidden)
      c_enum_add(names, name->text, name->is_def, name->number,
                 code ? symbol_text(target->symbols, code) : NULL);
  }
}

// A member of RegisterTuples has a name that is not its record's.
static void add_def(CEnum *names, const Target *target, const Record *def, const char *name,
                    uint32_t number) {
  const bool is_own = strcmp(name, record_name(target->records, def)) == 0;
  if (!is_own || !record_is_anonymous(def))
    c_enum_add(names, name, is_own, number, NULL);
}

uint32_t record_limit(const Target *target, unsigned kind) {
  assert(kind >= NUMBERED_KINDS);
  return kind == INSTRUCTION_NAMES ? instruction_limit(target)
         : kind == REGISTER_NAMES  ? target->registers.count + 1
                                   : target->register_classes.count + 1;
}

static uint32_t limit_of(const Numbering *numbering, unsigned kind) {
  return kind < NUMBERED_KINDS ? numbering->kinds[kind].limit
                               : record_limit(numbering->target, kind);
}

static void start_enum(CEnum *names, const Numbering *numbering, unsigned kind,
                       const char *prefix) {
  *names = (CEnum){.limit = limit_of(numbering, kind),
                   .is_reserved = names_def,
                   .context = numbering->target->records,
                   .predefined = predefined[kind]};
  names->prefix = arena_format(&names->arena, "%s_%s_", prefix, kind_words[kind]);
  names->limit_name = arena_format(&names->arena, "%s_%s%s", prefix, kind_words[kind],
                                   kind == CLASS_NAMES ? "ES" : "S");
}

void constants_start(Constants *constants, const Numbering *numbering, const char *prefix) {
  const Target *const target = numbering->target;
  CEnum *const kinds = constants->kinds;
  constants->numbering = numbering;
  for (unsigned kind = 0; kind < CONSTANT_KINDS; kind++) {
    start_enum(&kinds[kind], numbering, kind, prefix);
    if (kind < NUMBERED_KINDS)
      add_numbered(&kinds[kind], target, &numbering->kinds[kind]);
  }
  VEC_EACH (each, &target->instructions)
    add_def(&kinds[INSTRUCTION_NAMES], target, (*each)->record, (*each)->name,
            instruction_number(*each));
  VEC_EACH (each, &target->registers)
    add_def(&kinds[REGISTER_NAMES], target, (*each)->record, (*each)->name, register_number(*each));
  VEC_EACH (each, &target->register_classes)
    add_def(&kinds[CLASS_NAMES], target, (*each)->record, (*each)->name, class_number(*each));
}

void constants_free(Constants *constants) {
  for (unsigned kind = 0; kind < CONSTANT_KINDS; kind++)
    c_enum_free(&constants->kinds[kind]);
}

void write_machine_names(CWriter *c, const Constants *constants, const char *prefix) {
  const Pruning *const pruning = constants->numbering->target->pruning;
  if (pruning) {
    c_comment(c, "For %s.", pruning->options);
    c_comment(c,
              "Instructions that this rules out keep their names and numbers, but nothing else.");
  }
  c_line(c, "#ifndef %s_GENERATED_NAMES", prefix);
  c_line(c, "#define %s_GENERATED_NAMES", prefix);
  c_blank_line(c);
  for (unsigned kind = SUBREGISTER_NAMES; kind < CONSTANT_KINDS; kind++)
    c_enum_write(c, &constants->kinds[kind]);
  c_line(c, "#endif");
  c_blank_line(c);
}
