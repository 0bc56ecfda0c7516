// Stands in for the description's code while a pattern is tried on a query. Where the code cannot
// be evaluated it says yes, has each ComplexPattern return what the pattern asks of it, and notes
// all that it thereby assumes.
#include "emit/isel/compile/constraints.h"
#include "emit/isel/compile/programs/compiler.h"
#include "emit/isel/explain/query/query.h"

// The def at the tree's root that has this code, or null.
static const Record *owner_at(Query *query, const Tree *tree, uint32_t hook) {
  Numbering *const numbering = &query->matcher->numbering;
  VEC_EACH (call, &tree->annotations->calls)
    if (call->predicate->code_kind != CODE_NONE &&
        predicate_hook(query->matcher, call->predicate) == hook)
      return call->predicate->record;
  const Term *const term = tree->term;
  const bool is_owner = (term->kind == TERM_COMPLEX || term->kind == TERM_TRANSFORM) &&
                        def_number(numbering, DAGFOLD_HOOKS, term->record) == hook;
  return is_owner ? term->record : NULL;
}

const Record *code_owner(Query *query, const Tree *tree, uint32_t hook) {
  const Record *owner = owner_at(query, tree, hook);
  for (uint32_t i = 0; !owner && i < tree->child_count; i++)
    owner = code_owner(query, tree->children[i], hook);
  return owner;
}

const char *short_place(Session *session, const Record *def) {
  Buffer place = {0};
  location_print(&session->sources, record_location(def), FILE_NAME_ONLY, &place);
  const char *const text = arena_text(&session->arena, place.data, place.length);
  buffer_free(&place);
  return text;
}

const char *code_name(const Query *query, const Record *def) {
  const Target *const target = query->matcher->set->target;
  const bool is_anonymous = record_is_anonymous(def);
  return arena_format(query->arena, "the %s %s %s", target->dialect->has_c_code ? "C" : "C++",
                      is_anonymous ? "at" : "of",
                      is_anonymous ? short_place(query->matcher->session, def)
                                   : record_name(target->records, def));
}

static bool is_served(const Query *query, const Tree *use) {
  VEC_EACH (served, &query->served)
    if (*served == use)
      return true;
  return false;
}

// A use of the called ComplexPattern, with operands, that meets the call's node; or null. Of two
// that meet the same node, each is found once.
static const Tree *find_use(Query *query, const Tree *tree, const QueryNode *node,
                            const DagfoldCall *call) {
  if (tree->term->kind == TERM_COMPLEX) {
    const bool is_it =
        node == call->value.node && tree->child_count && owner_at(query, tree, call->hook);
    return is_it ? tree : NULL;
  }
  const Tree *found = NULL;
  for (uint32_t i = 0; i < query_matched_children(tree, node); i++) {
    const Tree *const below =
        find_use(query, tree->children[i], query_operand_for(query, tree, node, i), call);
    found = below && (!found || is_served(query, found)) ? below : found;
  }
  return found;
}

// A use may also stand under another, and then it is the tree of an assumed node.
static const Tree *serve_use(Query *query, const DagfoldCall *call) {
  const QueryNode *const input = call->value.node;
  const Tree *use = find_use(query, query->pattern->source, query->root, call);
  if (!use && input && input->tree && query_is_assumed(query, input))
    use = find_use(query, input->tree, input, call);
  if (use)
    VEC_PUSH(&query->served, use);
  return use;
}

static bool is_constant(const Query *query, const Tree *tree) {
  const uint32_t opcode = tree->term->kind == TERM_NODE
                              ? opcode_number(&query->matcher->numbering, tree->term->node)
                              : 0;
  return opcode == DF_IMM || opcode == DF_TIMM;
}

// Whether this child of a ComplexPattern asks for a node of some one form.
static bool has_form(const Query *query, const Tree *child) {
  switch (child->term->kind) {
  case TERM_NODE:
    return !is_constant(query, child);
  case TERM_VALUE_TYPE:
    return !child->name;
  case TERM_LITERAL:
  case TERM_CONDITION:
  case TERM_ALL_ONES:
  case TERM_ALL_ZEROS:
    return true;
  default:
    return false;
  }
}

static void assume(Query *query, const QueryNode *result, const char *what) {
  if (strcmp(result->text, what) != 0)
    VEC_PUSH(&query->assumptions, (Assumption){.node = result, .value = what});
}

// What a ComplexPattern must return, as this result, to match this child of it.
static DagfoldOperand suit_child(Query *query, QueryNode *result, const Tree *child) {
  QueryNode *const wanted =
      has_form(query, child) ? query_add_tree(query, child) : query_find_named(query, child);
  if (wanted) {
    assume(query, result, wanted->text);
    return dagfold_use(dagfold_value(wanted, 0));
  }
  query_describe(query, result, child);
  if (is_constant(query, child) && !has_predicate_code(child)) // which would say more
    assume(query, result, "a constant");
  return dagfold_leaf(dagfold_value(result, 0));
}

// The child of a ComplexPattern's use that starts at this result, or null.
static const Tree *child_at(const Tree *use, uint32_t result) {
  for (uint32_t i = 0, first = 0; use && i < use->child_count;
       first += part_width(use->children[i++]))
    if (first == result)
      return use->children[i];
  return NULL;
}

static const char *call_text(const Query *query, const Hook *hook, const DagfoldCall *call) {
  const QueryNode *const input = call->value.node;
  const char *const name = record_name(query->matcher->set->target->records, hook->record);
  const char *const argument =
      input ? input->text : arena_format(query->arena, "%lld", (long long)call->immediate);
  return arena_format(query->arena, *argument == '(' ? "%s%s" : "%s(%s)", name, argument);
}

static void give_results(Query *query, const Hook *hook, const DagfoldCall *call,
                         const char *whole) {
  const Tree *const use = hook->kind == HOOK_COMPLEX ? serve_use(query, call) : NULL;
  for (uint32_t i = 0; i < hook->result_count; i++) {
    QueryNode *const result = query_add_node(
        query, hook->result_count > 1 ? arena_format(query->arena, "%s.%u", whole, i) : whole, 0);
    result->part = (ResultPart){whole, i, hook->result_count};
    const Tree *const child = child_at(use, i);
    call->results[i] =
        child ? suit_child(query, result, child) : dagfold_leaf(dagfold_value(result, 0));
  }
}

// The node is the very ComplexPattern, written with its results as operands.
static void give_operands(const QueryNode *node, const Hook *hook, const DagfoldCall *call) {
  for (uint32_t i = 0; i < hook->result_count; i++)
    call->results[i] = dagfold_use(dagfold_value(node->operands[i], 0));
}

static bool is_refused(const Query *query, const DagfoldCall *call) {
  for (const Refusal *refusal = query->refusals; refusal; refusal = refusal->next)
    if (refusal->hook == call->hook && refusal->node == call->value.node)
      return true;
  return false;
}

void query_forget_assumptions(Query *query) {
  query->first_assumed = query->nodes.count;
  query->assumptions.count = query->served.count = 0;
}

AssumptionList query_keep_assumptions(const Query *query) {
  const Assumptions *const all = &query->assumptions;
  return (AssumptionList){ARENA_COPY(query->arena, all->items, all->count), all->count};
}

static void transform(Query *query, const Hook *hook, const DagfoldCall *call) {
  const Evaluated evaluated = query_evaluate(query, hook, call);
  if (evaluated.kind == EVALUATED_NUMBER)
    call->results[0] = dagfold_immediate(
        evaluated.number, evaluated.has_type ? evaluated.type : call->results[0].type);
  else if (evaluated.kind == EVALUATED_LEAF)
    call->results[0] = dagfold_leaf(call->value);
  else if (evaluated.kind == EVALUATED_UNDEFINED)
    give_results(query, hook, call,
                 arena_format(query->arena, "<undefined: %s>", call_text(query, hook, call)));
  else
    give_results(query, hook, call, call_text(query, hook, call));
}

// Whether the expression itself says that the code accepts the node.
static bool is_promised(Query *query, const DagfoldCall *call) {
  const QueryNode *const node = call->value.node;
  return node && node->tree && owner_at(query, node->tree, call->hook);
}

static void assume_accepted(Query *query, const Hook *hook, const DagfoldCall *call,
                            bool is_undefined) {
  if (call->value.node)
    VEC_PUSH(&query->assumptions,
             (Assumption){call->value.node, call->hook, hook->record, is_undefined, NULL});
}

static bool test(Query *query, const Hook *hook, const DagfoldCall *call) {
  if (is_promised(query, call) && !query_is_assumed(query, call->value.node))
    return true;
  const Evaluated evaluated = query_evaluate(query, hook, call);
  if (evaluated.kind == EVALUATED_NUMBER)
    return evaluated.number;
  assume_accepted(query, hook, call, evaluated.kind == EVALUATED_UNDEFINED);
  return true;
}

static void match_complex(Query *query, const Hook *hook, const DagfoldCall *call) {
  const QueryNode *const node = call->value.node;
  const bool is_named = is_promised(query, call);
  if (!is_named || query_is_assumed(query, node))
    assume_accepted(query, hook, call, false);
  if (is_named && node->operand_count == hook->result_count)
    give_operands(node, hook, call);
  else
    give_results(query, hook, call, call_text(query, hook, call));
}

bool query_answer(const DagfoldCall *call) {
  Query *const query = call->host;
  Hook hook = query->matcher->hooks.items[call->hook - 1];
  const bool can_refuse = hook.kind == HOOK_PREDICATE || hook.kind == HOOK_COMPLEX;
  const Record *const owner =
      code_owner(query, can_refuse ? query->pattern->source : query->pattern->result, call->hook);
  hook.record = owner ? owner : hook.record;
  if (is_refused(query, call) || (hook.kind == HOOK_PREDICATE && !test(query, &hook, call))) {
    query_forget_assumptions(query); // the engine may go on to another permutation
    return false;
  }
  if (hook.kind == HOOK_COMPLEX)
    match_complex(query, &hook, call);
  else if (!can_refuse)
    transform(query, &hook, call);
  return true;
}
