// Finds the results that apply a sub-register index to a class of which no member has it.
#include "patterns/check/check.h"

#include "patterns/infer/operand_kinds.h"
#include "patterns/target/registers/layout.h"
#include "support/source/diagnostics.h"

typedef struct IndexSearch {
  const Target *target;
  const Pattern *pattern;
  Arena *arena;
  const Record *extract, *copy_to_class;
  IntMap verdicts; // by a class and an index: 1 if it lacks that, else 2
  bool has_layout;
  const SubRegisterList *layout; // null if the registers are faulty
} IndexSearch;

static bool has_as_part(const RegisterClass *class, const SubregisterIndex *index) {
  VEC_EACH (member, &class->members)
    VEC_EACH (part, &(*member)->part_indices)
      if (*part == index)
        return true;
  return false;
}

// Faults in the layout are for the generators to report.
static bool has_at_any_depth(IndexSearch *search, const RegisterClass *class,
                             const SubregisterIndex *index) {
  if (!search->has_layout) {
    Session *const session = records_session(search->target->records);
    const SavedDiagnostics saved = diagnostics_redirect(session, NULL, NULL);
    search->layout = find_sub_registers(search->target, search->arena);
    search->has_layout = true;
    diagnostics_restore(session, &saved);
  }
  if (!search->layout)
    return true;
  VEC_EACH (member, &class->members)
    VEC_EACH (sub, &search->layout[(*member)->index])
      if (sub->index == index->index + 1)
        return true;
  return false;
}

static bool has_index(IndexSearch *search, const RegisterClass *class,
                      const SubregisterIndex *index) {
  const uint64_t key = key_pair(class->index, index->index);
  if (!int_map_get(&search->verdicts, key))
    int_map_put(&search->verdicts, key,
                1U + (has_as_part(class, index) || has_at_any_depth(search, class, index)));
  return int_map_get(&search->verdicts, key) == 2;
}

static const RegisterClass *named_class(const Tree *tree) {
  return tree && tree->term->kind == TERM_REGISTER_CLASS ? tree->term->register_class : NULL;
}

// Null if the pattern does not say.
static const RegisterClass *class_of_value(const IndexSearch *search, const Tree *tree) {
  if (tree->term->kind != TERM_INSTRUCTION)
    return named_class(tree) || !tree->name
               ? named_class(tree)
               : named_class(find_binding(search->pattern->source, NULL, tree->name).tree);
  if (tree->term->role == ROLE_REG_SEQUENCE && tree->child_count)
    return named_class(tree->children[0]);
  if (tree->term->record == search->copy_to_class && tree->child_count == 2)
    return named_class(tree->children[1]);
  const Signature *const signature = tree->term->instruction->signature;
  return signature->out_count ? signature->operands.items[0].class->register_class : NULL;
}

static const char *check_use(IndexSearch *search, const Tree *user, const RegisterClass *class,
                             const Tree *leaf) {
  const SubregisterIndex *const index =
      target_subregister_index(search->target, leaf->term->record);
  if (!class || !index || has_index(search, class, index))
    return NULL;
  return arena_format(search->arena,
                      "this pattern gives %s the index %s, which no register of %s has",
                      user->term->name, index->name, class->name);
}

// LLVM copies a value to the class of its type, if its own has no such part.
static bool may_be_copied(IndexSearch *search, const Tree *value, const Tree *leaf) {
  const SubregisterIndex *const index =
      target_subregister_index(search->target, leaf->term->record);
  if (search->target->dialect->has_c_code || !value->type_count)
    return false;
  VEC_EACH (class, &search->target->register_classes)
    VEC_EACH (type, &(*class)->type_list)
      if (*type == value->types[0] && has_index(search, *class, index))
        return true;
  return false;
}

static const char *check_tree(IndexSearch *search, const Tree *tree) {
  const Term *const term = tree->term;
  const Tree *const *const children = tree->children;
  const char *fault = NULL;
  if (term->role == ROLE_REG_SEQUENCE)
    for (uint32_t i = 2; !fault && i < tree->child_count; i += 2)
      fault = check_use(search, tree, named_class(children[0]), children[i]);
  else if (tree->child_count > 1 &&
           (term->role == ROLE_INSERT_SUBREG || (term->record && term->record == search->extract)))
    fault = check_use(search, tree, class_of_value(search, children[0]),
                      children[tree->child_count - 1]);
  if (fault && term->role != ROLE_REG_SEQUENCE &&
      may_be_copied(search, children[0], children[tree->child_count - 1]))
    fault = NULL;
  for (uint32_t i = 0; !fault && i < tree->child_count; i++)
    fault = check_tree(search, children[i]);
  return fault;
}

void add_subregister_findings(const PatternSet *set, Findings *findings, Arena *arena) {
  const Target *const target = set->target;
  if (!target->subregister_indices.count)
    return;
  IndexSearch search = {target, NULL, arena, records_def(target->records, "EXTRACT_SUBREG"),
                        records_def(target->records, "COPY_TO_REGCLASS")};
  IntMap reported = {0};
  VEC_EACH (pattern, &set->patterns) {
    if (pattern->variant || int_map_get(&reported, record_id(pattern->record)))
      continue;
    search.pattern = pattern;
    const char *const reason = check_tree(&search, pattern->result);
    if (!reason)
      continue;
    VEC_PUSH(findings, (Finding){FINDING_MISSING_SUBREGISTER, pattern->record, pattern,
                                 .reason = reason, .is_worded = true});
    int_map_put(&reported, record_id(pattern->record), true);
  }
  int_map_free(&reported);
  int_map_free(&search.verdicts);
}
