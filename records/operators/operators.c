#include "records/operators/operators.h"

#include "records/operators/folds.h"

#define INTEGERS                                                                                   \
  { TAKES_INTEGER, TAKES_INTEGER }

// clang-format off
const Operator operators[OPCODE_COUNT] = {
  [OP_ADD]    = {"add",    fold_arithmetic, RETURNS_INT, INTEGERS, NOTATION_CHAIN},
  [OP_MUL]    = {"mul",    fold_arithmetic, RETURNS_INT, INTEGERS, NOTATION_CHAIN},
  [OP_AND]    = {"and",    fold_arithmetic, RETURNS_INT, INTEGERS, NOTATION_CHAIN},
  [OP_OR]     = {"or",     fold_arithmetic, RETURNS_INT, INTEGERS, NOTATION_CHAIN},
  [OP_XOR]    = {"xor",    fold_arithmetic, RETURNS_INT, INTEGERS, NOTATION_CHAIN},
  [OP_SUB]    = {"sub",    fold_arithmetic, RETURNS_INT, INTEGERS},
  [OP_DIV]    = {"div",    fold_arithmetic, RETURNS_INT, INTEGERS},
  [OP_SHL]    = {"shl",    fold_arithmetic, RETURNS_INT, INTEGERS},
  [OP_SRA]    = {"sra",    fold_arithmetic, RETURNS_INT, INTEGERS},
  [OP_SRL]    = {"srl",    fold_arithmetic, RETURNS_INT, INTEGERS},
  [OP_NOT]    = {"not",    fold_not,        RETURNS_INT, {TAKES_ANYTHING}},
  [OP_LOGTWO] = {"logtwo", fold_logtwo,     RETURNS_INT, {TAKES_ANYTHING}},

  [OP_EQ] = {"eq", fold_comparison, RETURNS_BIT, {TAKES_EQUATABLE, TAKES_EQUATABLE}},
  [OP_NE] = {"ne", fold_comparison, RETURNS_BIT, {TAKES_EQUATABLE, TAKES_EQUATABLE}},
  [OP_LT] = {"lt", fold_comparison, RETURNS_BIT, {TAKES_ORDERED, TAKES_ORDERED}},
  [OP_LE] = {"le", fold_comparison, RETURNS_BIT, {TAKES_ORDERED, TAKES_ORDERED}},
  [OP_GT] = {"gt", fold_comparison, RETURNS_BIT, {TAKES_ORDERED, TAKES_ORDERED}},
  [OP_GE] = {"ge", fold_comparison, RETURNS_BIT, {TAKES_ORDERED, TAKES_ORDERED}},

  [OP_IF]     = {"if",     fold_if,   RETURNS_COMMON, {TAKES_ANYTHING, TAKES_ARM, TAKES_ARM}},
  [OP_COND]   = {"cond",   fold_cond, RETURNS_COMMON, {TAKES_NOTHING}, NOTATION_ARMS},
  [OP_SWITCH] = {"switch", fold_cond, RETURNS_COMMON, {TAKES_NOTHING}, NOTATION_ARMS}, // read as a !cond

  [OP_STRCONCAT]  = {"strconcat",  fold_strconcat,  RETURNS_STRING, {TAKES_STRING, TAKES_STRING}, NOTATION_CHAIN},
  [OP_INTERLEAVE] = {"interleave", fold_interleave, RETURNS_STRING, {TAKES_JOINABLE, TAKES_STRING}},
  [OP_TOLOWER]    = {"tolower",    fold_case,       RETURNS_STRING, {TAKES_STRING_OR_UNSET}},
  [OP_TOUPPER]    = {"toupper",    fold_case,       RETURNS_STRING, {TAKES_STRING_OR_UNSET}},
  [OP_REPR]       = {"repr",       fold_repr,       RETURNS_STRING, {TAKES_ANYTHING}},
  [OP_MATCH]      = {"match",      fold_match,      RETURNS_BIT,    {TAKES_STRING, TAKES_STRING}},
  [OP_SUBST]      = {"subst",      fold_subst,      RETURNS_LAST,   {TAKES_ANYTHING, TAKES_ANYTHING, TAKES_TYPED}},
  [OP_SUBSTR]     = {"substr",     fold_substr,     RETURNS_STRING, {TAKES_STRING_OR_UNSET, TAKES_INTEGER, TAKES_INTEGER},
                     NOTATION_CALL, 1, complete_substr},
  [OP_FIND]       = {"find",       fold_find,       RETURNS_INT,    {TAKES_STRING_OR_UNSET, TAKES_STRING_OR_UNSET, TAKES_INTEGER},
                     NOTATION_CALL, 1, complete_find},

  [OP_LISTCONCAT]  = {"listconcat",  fold_listconcat,  RETURNS_COMMON,        {TAKES_SAME_LIST, TAKES_SAME_LIST}, NOTATION_CHAIN},
  [OP_LISTREMOVE]  = {"listremove",  fold_listremove,  RETURNS_COMMON,        {TAKES_SAME_LIST, TAKES_SAME_LIST}},
  [OP_LISTSPLAT]   = {"listsplat",   fold_listsplat,   RETURNS_LIST_OF_FIRST, {TAKES_TYPED, TAKES_INTEGER}},
  [OP_LISTFLATTEN] = {"listflatten", fold_listflatten, RETURNS_FLATTENED,     {TAKES_LIST}},
  [OP_HEAD]        = {"head",        fold_head,        RETURNS_ITEM_OF_FIRST, {TAKES_LIST}},
  [OP_TAIL]        = {"tail",        fold_tail,        RETURNS_FIRST,         {TAKES_LIST}},
  [OP_SIZE]        = {"size",        fold_size,        RETURNS_INT,           {TAKES_SIZED}},
  [OP_EMPTY]       = {"empty",       fold_size,        RETURNS_INT,           {TAKES_SIZED}},
  [OP_RANGE]       = {"range",       fold_range,       RETURNS_INT_LIST,      {TAKES_BOUND, TAKES_INTEGER, TAKES_INTEGER},
                      NOTATION_CALL, 2, complete_range},
  [OP_ITEM]        = {.fold = fold_item,  .notation = NOTATION_INDEX},
  [OP_SLICE]       = {.fold = fold_slice, .notation = NOTATION_INDEX},
  [OP_SPAN]        = {.fold = fold_span,  .notation = NOTATION_SPAN},

  [OP_FOREACH] = {"foreach", fold_foreach, RETURNS_MAPPED, {TAKES_ITEM_NAME, TAKES_ITERABLE, TAKES_BODY}},
  [OP_FILTER]  = {"filter",  fold_filter,  RETURNS_SECOND, {TAKES_ITEM_NAME, TAKES_LIST, TAKES_TEST_BODY}},
  [OP_SORT]    = {"sort",    fold_sort,    RETURNS_SECOND, {TAKES_ITEM_NAME, TAKES_LIST, TAKES_KEY_BODY}},
  [OP_FOLDL]   = {"foldl",   fold_foldl,   RETURNS_FIRST,  {TAKES_TYPED, TAKES_LIST, TAKES_TOTAL_NAME, TAKES_ITEM_NAME, TAKES_TOTAL_BODY}},

  [OP_CON]          = {"con",          fold_con,          RETURNS_DAG,           {TAKES_DAG, TAKES_DAG}, NOTATION_CHAIN},
  [OP_DAG]          = {"dag",          fold_dag,          RETURNS_DAG,           {TAKES_ANYTHING, TAKES_LIST_OR_UNSET, TAKES_NAMES}},
  [OP_GETDAGOP]     = {"getdagop",     fold_getdagop,     RETURNS_TYPE_ARGUMENT, {TAKES_ANYTHING}, NOTATION_MAY_CAST},
  [OP_GETDAGOPNAME] = {"getdagopname", fold_getdagopname, RETURNS_STRING,        {TAKES_ANYTHING}},
  [OP_GETDAGARG]    = {"getdagarg",    fold_getdagarg,    RETURNS_TYPE_ARGUMENT, {TAKES_DAG, TAKES_TYPED}, NOTATION_CAST},
  [OP_GETDAGNAME]   = {"getdagname",   fold_getdagname,   RETURNS_STRING,        {TAKES_DAG, TAKES_INTEGER}},
  [OP_SETDAGOP]     = {"setdagop",     fold_setdagop,     RETURNS_DAG,           {TAKES_DAG, TAKES_RECORD}},
  [OP_SETDAGOPNAME] = {"setdagopname", fold_setdagopname, RETURNS_DAG,           {TAKES_DAG, TAKES_STRING}},
  [OP_SETDAGARG]    = {"setdagarg",    fold_setdagarg,    RETURNS_DAG,           {TAKES_ANYTHING, TAKES_ANYTHING, TAKES_ANYTHING}},
  [OP_SETDAGNAME]   = {"setdagname",   fold_setdagname,   RETURNS_DAG,           {TAKES_ANYTHING, TAKES_ANYTHING, TAKES_ANYTHING}},

  [OP_CAST]        = {"cast",        fold_cast,        RETURNS_TYPE_ARGUMENT,         {TAKES_ANYTHING}, NOTATION_CAST},
  [OP_ISA]         = {"isa",         fold_isa,         RETURNS_INT,                   {TAKES_ANYTHING}, NOTATION_TEST},
  [OP_EXISTS]      = {"exists",      fold_exists,      RETURNS_INT,                   {TAKES_STRING},   NOTATION_TEST},
  [OP_INITIALIZED] = {"initialized", fold_initialized, RETURNS_INT,                   {TAKES_ANYTHING}},
  [OP_INSTANCES]   = {"instances",   fold_instances,   RETURNS_LIST_OF_TYPE_ARGUMENT, {TAKES_STRING},   NOTATION_TEST, 1, complete_instances},
};
// clang-format on

void find_bound_names(const InitNode *node, Symbol names[2]) {
  for (uint32_t i = 0; node->form >= INIT_OPERATION && i < MAX_OPERANDS; i++)
    if (is_name_operand(operators[opcode_of(node)].takes[i]))
      *names++ = init_string(node->words[i]);
}

bool short_circuits(const Records *records, Opcode code, Init first) {
  int64_t number;
  return (code == OP_AND || code == OP_OR) && !records->follows_llvm19 &&
         init_integer(records, first, &number) && number == (code == OP_AND ? 0 : -1);
}

// A loop over a known list that does not fold may wait for a look-up in its body.
static bool is_stuck_loop(const InitOperation *operation) {
  const Opcode code = operation->code;
  return (code == OP_FILTER || code == OP_SORT || code == OP_FOLDL) &&
         !is_unresolved(operation->operands[1]);
}

Init operation_node(const InitOperation *operation, Delay delay) {
  Records *const records = operation->records;
  bool is_resolved = true;
  for (uint32_t i = 0; i < operation->count; i++)
    is_resolved &= !is_unresolved(operation->operands[i]);
  // As in llvm-tblgen, !and(0, x) folds at the first visit, and not when it is read.
  const FreeVars free_vars =
      (is_resolved || is_stuck_loop(operation) ? NEEDS_FINAL_VISIT : 0) |
      (short_circuits(records, operation->code, operation->operands[0]) ? NEEDS_VISIT : 0);
  const Init value =
      node_intern(records, &(NodeKey){INIT_OPERATION + operation->code, operation->type,
                                      operation->operands, operation->count, delay, free_vars});
  Unresolved *const unresolved = unresolved_of(records, value);
  note_occurrence(records, unresolved->location, operation->at);
  unresolved->location = operation->at;
  return value;
}

// The operators that join take any number of operands, and so need not copy the result so far again
// for each. Returns how many they took from that end, and their result.
static uint32_t join_at_once(const InitOperation *operation, bool from_left, Init *result) {
  const Opcode code = operation->code;
  const uint32_t last = operation->count - 1;
  InitOperation known = *operation;
  known.count = 0;
  while (known.count <= last &&
         !is_unresolved(operation->operands[from_left ? known.count : last - known.count]))
    known.count++;
  known.operands += from_left ? 0 : operation->count - known.count;
  const bool joins = code == OP_STRCONCAT || code == OP_LISTCONCAT || code == OP_CON;
  const Init joined = joins && known.count > 2 ? operators[code].fold(&known) : NO_INIT;
  *result = joined ? joined : operation->operands[from_left ? 0 : last];
  return joined ? known.count : 1;
}

Init operation_chain(const InitOperation *operation, bool from_left) {
  Init pair[2];
  InitOperation step = *operation;
  step.operands = pair;
  step.count = 2;
  Init result;
  for (uint32_t i = join_at_once(operation, from_left, &result); i < operation->count; i++) {
    pair[!from_left] = result;
    pair[from_left] = operation->operands[from_left ? i : operation->count - 1 - i];
    result = operation_apply(&step);
  }
  return result;
}

Init apply_unary(Records *records, Opcode code, InitType type, Init operand) {
  return operation_apply(
      &(InitOperation){records, code, type, &operand, 1, .at = records->location});
}

Init apply_binary(Records *records, Opcode code, InitType type, Init left, Init right) {
  const Init operands[] = {left, right};
  return operation_apply(
      &(InitOperation){records, code, type, operands, 2, .at = records->location});
}
