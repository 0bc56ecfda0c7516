// Completion: the names that may stand at the cursor, those of the right type first.
#include "cli/lsp/features/describe.h"

// A target has 100,000 names, so the server picks the best, and is asked again after each letter.
enum { MOST_ITEMS = 200 };

typedef enum Nearness {
  NEAR_KEYWORD,
  NEAR_GLOBAL,
  NEAR_FIELD,
  NEAR_LOCAL,
  NEARNESS_COUNT
} Nearness;

// One of the last three is set, or none for a keyword.
typedef struct Candidate {
  const char *name;
  EntityId entity;
  const Record *def;
  const OperatorHelp *help;
  bool names_argument;
} Candidate;

typedef VEC(Candidate) Candidates;

enum { SCORE_COUNT = 3 * 2 * 2 * NEARNESS_COUNT + 1 };

typedef struct Completion {
  const LspQuery *query;
  SymbolIndex *index;
  const Probe *probe;
  uint32_t begin;       // of the word
  EntityId first_later; // the first that is declared after the cursor, and so cannot be used
  Candidates by_score[SCORE_COUNT];
  uint32_t count;
  IntMap taken; // the names of locals and fields, which hide others
} Completion;

static Likeness likeness_to_typed(const Completion *completion, const char *name) {
  const LspQuery *const query = completion->query;
  return likeness_of(name, query->text + completion->begin, query->offset - completion->begin);
}

static void offer(Completion *completion, Candidate candidate, Nearness nearness, bool fits) {
  const Likeness likeness = likeness_to_typed(completion, candidate.name);
  if (!likeness)
    return;
  const uint32_t group = likeness >= BEGINS_ALIKE ? 2 : likeness == CONTAINS;
  const uint32_t score =
      likeness == EQUALS
          ? SCORE_COUNT - 1
          : ((group * 2 + fits) * 2 + (likeness == BEGINS)) * NEARNESS_COUNT + nearness;
  completion->count++;
  if (completion->by_score[score].count < MOST_ITEMS)
    VEC_PUSH(&completion->by_score[score], candidate);
}

static bool fits_hint(const Completion *completion, StaticType type) {
  const StaticType hint = completion->probe->hint;
  if (!hint.kind || type.kind != hint.kind || type.depth != hint.depth)
    return false;
  return type.kind != TYPE_RECORD || index_is_a(completion->index, type.record, hint.record);
}

static void offer_entity(Completion *completion, EntityId id, Nearness nearness) {
  const Entity *const entity = entity_of(completion->index, id);
  if (int_map_get(&completion->taken, entity->name))
    return;
  if (nearness > NEAR_GLOBAL)
    int_map_put(&completion->taken, entity->name, true);
  offer(completion, (Candidate){entity_name(completion->index, id), id}, nearness,
        fits_hint(completion, entity->type));
}

static void offer_all(Completion *completion, NameSpace space, EntityKind kind) {
  const SymbolIndex *const index = completion->index;
  const Wanted wanted = completion->probe->wanted;
  const Entity *const heir = entity_of(index, completion->probe->owner);
  const bool is_parent = wanted == WANTS_CLASS || wanted == WANTS_MULTICLASS;
  for (EntityId id = 1; id < completion->first_later; id++) {
    const Entity *const entity = entity_of(index, id);
    const bool is_heir = is_parent && heir->kind == kind && heir->name == entity->name;
    if (entity->kind == kind && !is_heir && index_find(index, space, NO_ENTITY, entity->name) == id)
      offer_entity(completion, id, NEAR_GLOBAL);
  }
}

static RecordList defs_so_far(const Completion *completion) {
  const SymbolIndex *const index = completion->index;
  RecordList defs = records_defs(index->records);
  for (EntityId id = completion->first_later; id < completion->probe->first_entity; id++)
    if (entity_of(index, id)->first_product) {
      defs.count = record_id(index->products.items[entity_of(index, id)->first_product].record);
      break;
    }
  return defs;
}

static void offer_defs(Completion *completion) {
  const SymbolIndex *const index = completion->index;
  const StaticType hint = completion->probe->hint;
  const Record *const class =
      hint.kind == TYPE_RECORD && !hint.depth ? entity_of(index, hint.record)->record : NULL;
  const Record *const wanted = class && record_is_class(class) ? class : NULL;
  const RecordList defs = defs_so_far(completion);
  VEC_EACH (def, &defs) {
    if (record_is_anonymous(*def) || !record_symbol(*def))
      continue;
    const char *const name = record_name(index->records, *def);
    if (likeness_to_typed(completion, name) &&
        !int_map_get(&completion->taken, record_symbol(*def)))
      offer(completion, (Candidate){name, .def = *def}, NEAR_GLOBAL, record_is_a(*def, wanted));
  }
}

static void offer_own_fields(Completion *completion, EntityId record) {
  const SymbolIndex *const index = completion->index;
  for (EntityId id = entity_of(index, record)->first_field; id; id = entity_of(index, id)->next)
    offer_entity(completion, id, NEAR_FIELD);
}

// Those of the nearest class come first.
static void offer_fields(Completion *completion, EntityId record) {
  const EntityIds *const ancestors = &entity_of(completion->index, record)->ancestors;
  offer_own_fields(completion, record);
  for (uint32_t i = ancestors->count; i-- > 0;)
    offer_own_fields(completion, ancestors->items[i]);
}

static void offer_scope(Completion *completion) {
  VEC_EACH (local, &completion->probe->visible)
    offer_entity(completion, *local, NEAR_LOCAL);
  if (completion->probe->wanted != WANTS_LABEL)
    offer_fields(completion, completion->probe->record);
}

static void offer_parameters(Completion *completion) {
  const SymbolIndex *const index = completion->index;
  for (EntityId id = entity_of(index, completion->probe->owner)->first_parameter; id;
       id = entity_of(index, id)->next)
    offer(completion, (Candidate){entity_name(index, id), id, .names_argument = true}, NEAR_GLOBAL,
          false);
}

static void offer_keywords(Completion *completion, Head first, Head end) {
  for (Head head = first; head < end; head++)
    offer(completion, (Candidate){head_keyword(head)}, NEAR_LOCAL, false);
}

static void offer_types(Completion *completion) {
  static const char *const words[] = {"bit", "bits", "code", "dag", "int", "list", "string"};
  for (size_t i = 0; i < COUNT_OF(words); i++)
    offer(completion, (Candidate){words[i]}, NEAR_FIELD, false);
  offer_all(completion, SPACE_TYPE, ENTITY_DEFTYPE);
  offer_all(completion, SPACE_TYPE, ENTITY_CLASS);
}

static void offer_values(Completion *completion) {
  const bool wants_bit = completion->probe->hint.kind == TYPE_BIT;
  offer_scope(completion);
  offer(completion, (Candidate){"true"}, NEAR_KEYWORD, wants_bit);
  offer(completion, (Candidate){"false"}, NEAR_KEYWORD, wants_bit);
  if (completion->probe->wanted == WANTS_ARGUMENT)
    offer_parameters(completion);
  offer_all(completion, SPACE_VALUE, ENTITY_DEFVAR);
  offer_all(completion, SPACE_VALUE, ENTITY_DEFSET);
  offer_defs(completion);
  offer_all(completion, SPACE_TYPE, ENTITY_CLASS);
}

static void offer_operators(Completion *completion) {
  const OperatorHelps helps = operator_helps();
  VEC_EACH (help, &helps)
    offer(completion, (Candidate){help->name, .help = help}, NEAR_GLOBAL, false);
}

static void gather(Completion *completion) {
  const Probe *const probe = completion->probe;
  const Wanted wanted = probe->wanted;
  if (wanted == WANTS_STATEMENT || wanted == WANTS_MEMBER)
    offer_keywords(completion, HEAD_LET, wanted == WANTS_MEMBER ? HEAD_CLASS : HEAD_COUNT);
  if (wanted == WANTS_MEMBER || wanted == WANTS_TYPE)
    offer_types(completion);
  if (wanted == WANTS_MULTICLASS || wanted == WANTS_PARENT)
    offer_all(completion, SPACE_MULTICLASS, ENTITY_MULTICLASS);
  if (wanted == WANTS_CLASS || wanted == WANTS_PARENT || wanted == WANTS_LOCAL)
    offer_all(completion, SPACE_TYPE, ENTITY_CLASS);
  if (wanted == WANTS_VALUE || wanted == WANTS_ARGUMENT)
    offer_values(completion);
  else if (wanted == WANTS_LOCAL || wanted == WANTS_LABEL)
    offer_scope(completion);
  else if (wanted == WANTS_PARAMETER)
    offer_parameters(completion);
  else if (wanted == WANTS_FIELD && probe->owner)
    offer_fields(completion, probe->owner);
  else if (wanted == WANTS_FIELD)
    offer_all(completion, SPACE_ANY_FIELD, ENTITY_FIELD);
  else if (wanted == WANTS_OPERATOR)
    offer_operators(completion);
}

// The protocol's CompletionItemKind.
static int item_kind(const SymbolIndex *index, const Candidate *candidate) {
  enum { FUNCTION = 3, FIELD = 5, VARIABLE = 6, CLASS = 7, INTERFACE = 8, PROPERTY = 10 };
  enum { KEYWORD = 14, STRUCT = 22 };
  if (candidate->def || candidate->help || candidate->names_argument)
    return candidate->def ? STRUCT : candidate->help ? FUNCTION : PROPERTY;
  switch (entity_of(index, candidate->entity)->kind) {
  case ENTITY_NONE:
    return KEYWORD;
  case ENTITY_CLASS:
  case ENTITY_DEFTYPE:
    return CLASS;
  case ENTITY_MULTICLASS:
    return INTERFACE;
  case ENTITY_FIELD:
    return FIELD;
  default:
    return VARIABLE;
  }
}

static void write_detail(const SymbolIndex *index, const Candidate *candidate, Buffer *out) {
  const Entity *const entity = entity_of(index, candidate->entity);
  if (candidate->def)
    write_parents(index->records, candidate->def, out);
  else if (candidate->help)
    buffer_format(out, "!%s%s", candidate->name, candidate->help->operands);
  else if (entity->kind == ENTITY_CLASS || entity->kind == ENTITY_MULTICLASS)
    write_parameters(index, candidate->entity, false, out);
  else if (entity->type.kind)
    static_type_print(index, entity->type, out);
}

static json_t *item_of(const Completion *completion, const Candidate *candidate, size_t position,
                       json_t *range) {
  const LspQuery *const query = completion->query;
  const SymbolIndex *const index = completion->index;
  const bool adds_sign = candidate->names_argument && completion->probe->wanted == WANTS_ARGUMENT;
  const char *const label =
      adds_sign ? arena_format(query->arena, "%s =", candidate->name) : candidate->name;
  json_t *const item =
      json_pack("{sosisss{sOso}}", "label", json_text(label), "kind", item_kind(index, candidate),
                "sortText", arena_format(query->arena, "%03u", (unsigned)position), "textEdit",
                "range", range, "newText", json_text(label));
  Buffer text = {0};
  write_detail(index, candidate, &text);
  if (text.length)
    json_object_set_new(item, "detail", json_textn(text.data, text.length));
  text.length = 0;
  if (candidate->help)
    buffer_text(&text, candidate->help->summary);
  else if (candidate->entity && candidate->entity < completion->probe->first_entity)
    write_comment_on(index, candidate->entity, &text);
  if (text.length)
    json_object_set_new(item, "documentation", json_textn(text.data, text.length));
  buffer_free(&text);
  return item;
}

// Where the text is newer than the analysis, the cursor counts as at the end of what was replaced.
static Location cursor_location(const LspQuery *query) {
  const uint32_t rest = query->length - query->offset, length = query->source->length;
  const Location from_end = query->source->start + (rest < length ? length - rest : 0);
  return from_end > query->at ? from_end : query->at;
}

json_t *answer_completion(LspQuery *query) {
  const Source present = {.text = query->text, .length = query->length};
  Probe probe = probe_begin(index_of(query), &present, query->offset);
  const bool has_sign = probe.cursor.kind == LEXEME_LABEL || probe.cursor.kind == LEXEME_BANG;
  Completion completion = {query, probe.index, &probe, probe.cursor.begin + has_sign};
  completion.first_later =
      index_first_after(probe.index, cursor_location(query), probe.first_entity);
  gather(&completion);
  json_t *const items = json_array();
  json_t *const range = query_text_range(query, completion.begin, query->offset);
  for (uint32_t score = SCORE_COUNT; score-- > 0;) {
    VEC_EACH (candidate, &completion.by_score[score])
      if (json_array_size(items) < MOST_ITEMS)
        json_array_append_new(items,
                              item_of(&completion, candidate, json_array_size(items), range));
    VEC_FREE(&completion.by_score[score]);
  }
  json_decref(range);
  int_map_free(&completion.taken);
  probe_end(&probe);
  return json_pack("{sbso}", "isIncomplete", completion.count > MOST_ITEMS, "items", items);
}
