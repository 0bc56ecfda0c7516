// Interns sets of types, and says what is known of each.
#include "patterns/target/type_sets.h"

unsigned bits_count(const TypeBits *bits) {
  unsigned count = 0;
  for (size_t i = 0; i < COUNT_OF(bits->words); i++)
    count += bits->words[i] ? (unsigned)__builtin_popcountll(bits->words[i]) : 0;
  return count;
}

TypeId bits_next(const TypeBits *bits, TypeId type) {
  for (unsigned from = type + 1U; from < MAX_TYPES; from = (from / 64 + 1) * 64) {
    const uint64_t rest = bits->words[from / 64] >> from % 64;
    if (rest)
      return (TypeId)(from + (unsigned)__builtin_ctzll(rest));
  }
  return NO_TYPE;
}

TypeBits open_set_in_mode(const OpenSet *open, unsigned mode) {
  if (open->modes >> mode & 1)
    return open->in[mode];
  return open->modes & ONLY_DEFAULT_MODE ? open->in[DEFAULT_MODE] : (TypeBits){0};
}

static SetFacts work_out_facts(TypeSets *sets, const OpenSet *open) {
  SetFacts facts = {.modes = open->modes, .is_settled = true, .is_concrete = true};
  TypeId *const first = ARENA_ARRAY(&sets->arena, TypeId, sets->target->modes.count);
  for (unsigned mode = 0; mode < sets->target->modes.count; mode++) {
    const TypeBits bits = open_set_in_mode(open, mode);
    first[mode] = bits_next(&bits, NO_TYPE);
    facts.typed_modes |= (ModeMask)(first[mode] != NO_TYPE) << mode;
  }
  EACH_MODE (mode, open->modes) {
    const unsigned count = bits_count(&open->in[mode]);
    facts.is_possible |= count > 0;
    facts.is_settled &= count <= 1;
    facts.is_concrete &= count == 1;
  }
  facts.first = first;
  return facts;
}

static TypeSet close_modes(TypeSets *sets, const OpenSet *open, ModeMask modes);

static TypeSet plain_form(TypeSets *sets, const OpenSet *open, ModeMask modes) {
  const TypeBits usual = open_set_in_mode(open, DEFAULT_MODE);
  ModeMask kept = modes & ONLY_DEFAULT_MODE;
  EACH_MODE (mode, modes)
    if (memcmp(&open->in[mode], &usual, sizeof usual) != 0)
      kept |= UINT64_C(1) << mode;
  return close_modes(sets, open, kept);
}

static TypeSet close_modes(TypeSets *sets, const OpenSet *open, ModeMask modes) {
  if (!modes)
    return UNKNOWN_TYPES;
  OpenSet packed;
  size_t count = 0;
  packed.modes = modes;
  EACH_MODE (mode, modes)
    packed.in[count++] = open->in[mode];
  const size_t size = offsetof(OpenSet, in) + count * sizeof(TypeBits);
  const TypeSet set = symbol_intern(&sets->encodings, (const char *)&packed, size);
  if (set == sets->facts.count) {
    type_set_open(sets, set, &packed);
    VEC_PUSH(&sets->facts, work_out_facts(sets, &packed));
    const TypeSet plain = plain_form(sets, open, modes);
    sets->facts.items[set].plain = plain;
  }
  return set;
}

TypeSet type_set_close(TypeSets *sets, const OpenSet *open) {
  assert(sets->target->modes.count == MAX_MODES || !(open->modes >> sets->target->modes.count));
  return close_modes(sets, open, open->modes);
}

void type_set_open(const TypeSets *sets, TypeSet set, OpenSet *open) {
  open->modes = 0;
  if (set == UNKNOWN_TYPES)
    return;
  const char *bytes = symbol_text(&sets->encodings, set);
  memcpy(&open->modes, bytes, sizeof open->modes);
  bytes += offsetof(OpenSet, in);
  EACH_MODE (mode, open->modes) {
    memcpy(&open->in[mode], bytes, sizeof(TypeBits));
    bytes += sizeof(TypeBits);
  }
}

// As in llvm-tblgen, a mode that is new to the set does not inherit the types added before it.
TypeSet type_set_add(TypeSets *sets, TypeSet set, TypeSet type) {
  const SetFacts added = *type_set_facts(sets, type);
  OpenSet open;
  type_set_open(sets, set, &open);
  EACH_MODE (mode, added.modes & ~open.modes)
    open.in[mode] = (TypeBits){0};
  open.modes |= added.modes;
  EACH_MODE (mode, open.modes)
    if (added.first[mode])
      bits_put(&open.in[mode], added.first[mode], true);
  return type_set_close(sets, &open);
}

void type_sets_init(TypeSets *sets, const Target *target) {
  assert(target->types.count <= MAX_TYPES && target->modes.count <= MAX_MODES);
  sets->target = target;
  const TypeId *const none = ARENA_ARRAY(&sets->arena, TypeId, target->modes.count);
  VEC_PUSH(&sets->facts, (SetFacts){.first = none, .is_settled = true});
  OpenSet open;
  open.modes = ONLY_DEFAULT_MODE;
  for (uint32_t type = 1; type < target->types.count; type++) {
    open.in[DEFAULT_MODE] = (TypeBits){0};
    bits_put(&open.in[DEFAULT_MODE], (TypeId)type, true);
    type_set_close(sets, &open);
  }
}

void type_sets_copy(TypeSets *copy, const TypeSets *sets) {
  *copy = (TypeSets){.legal = sets->legal, .capability_pointer = sets->capability_pointer};
  type_sets_init(copy, sets->target);
  OpenSet open;
  while (copy->facts.count < sets->facts.count) {
    type_set_open(sets, copy->facts.count, &open);
    type_set_close(copy, &open);
  }
  assert(copy->facts.count == sets->facts.count);
}

void type_sets_free(TypeSets *sets) {
  symbols_free(&sets->encodings);
  VEC_FREE(&sets->facts);
  VEC_FREE(&sets->outcomes);
  int_map_free(&sets->outcome_index);
  arena_free(&sets->arena);
}

static void print_bits(const TypeSets *sets, const TypeBits *bits, Buffer *out) {
  enum { MOST_SHOWN = 6 };
  const unsigned count = bits_count(bits);
  unsigned shown = 0;
  if (!count)
    buffer_text(out, "no type");
  EACH_TYPE (type, bits) {
    if (shown == MOST_SHOWN && count > MOST_SHOWN + 1) {
      buffer_format(out, " or %u others", count - shown);
      return;
    }
    buffer_text(out, !shown++ ? "" : shown == count ? " or " : ", ");
    buffer_text(out, sets->target->types.items[type].name);
  }
}

static void print_set(const TypeSets *sets, TypeSet set, Buffer *out) {
  OpenSet open;
  type_set_open(sets, type_set_facts(sets, set)->plain, &open);
  const TypeBits usual = open_set_in_mode(&open, DEFAULT_MODE);
  print_bits(sets, &usual, out);
  EACH_MODE (mode, open.modes & ~(ModeMask)ONLY_DEFAULT_MODE) {
    buffer_text(out, " (");
    print_bits(sets, &open.in[mode], out);
    buffer_format(out, " in %s)", sets->target->modes.items[mode]->name);
  }
}

const char *type_set_text(TypeSets *sets, TypeSet set) {
  SetFacts *const facts = &sets->facts.items[set];
  if (set != UNKNOWN_TYPES && !facts->text) {
    Buffer text = {0};
    print_set(sets, set, &text);
    facts->text = arena_text(&sets->arena, text.data, text.length);
    buffer_free(&text);
  }
  return facts->text ? facts->text : "unknown";
}
