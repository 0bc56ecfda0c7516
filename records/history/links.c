// The statements and the classes that a def came through, with their arguments.
#include "records/history/replay.h"

typedef VEC(HistoryLink) Links;

// A default may hold other parameters, so the context must begin with these bindings.
static void add_arguments(const Replay *replay, const Substitution *own, const Context *context,
                          HistoryLink *link) {
  LinkArgument *const arguments = ARENA_ARRAY(replay->arena, LinkArgument, own->parameters.count);
  for (uint32_t i = 0; i < own->parameters.count; i++)
    arguments[i] =
        (LinkArgument){own->parameters.items[i].name,
                       replay_value(replay, own->bindings[i].value, NO_INIT_TYPE, context),
                       journal_written(replay->journal, link->at, i + 1).owner != 0};
  link->arguments.items = arguments;
  link->arguments.count = own->parameters.count;
}

static HistoryLink class_link(const Substitution *parent) {
  const bool is_instance = parent->count == parent->parameters.count;
  return (HistoryLink){is_instance ? LINK_INSTANCE : LINK_CLASS, parent->at,
                       .name = record_symbol(parent->class)};
}

static HistoryLink parent_link(const Replay *replay, const Substitution *parent,
                               const Context *after) {
  HistoryLink link = class_link(parent);
  add_arguments(replay, parent, &(Context){parent, 0, after}, &link);
  return link;
}

static HistoryLinks finish(const Replay *replay, Links *links) {
  const HistoryLinks result = {ARENA_COPY(replay->arena, links->items, links->count), links->count};
  VEC_FREE(links);
  return result;
}

HistoryLinks class_links(const Replay *replay, const Context *context) {
  Links links = {0};
  for (; context && !context->site; context = context->next)
    VEC_PUSH(&links, class_link(context->substitution));
  VEC_REVERSE(&links, 0);
  return finish(replay, &links);
}

static HistoryLink site_link(const Replay *replay, SiteId site, const Context *context) {
  const Origin *const origin = &site_at(replay->records, site)->origin;
  HistoryLink link = {.at = origin->location, .name = origin->name};
  if (origin->kind == ORIGIN_FOREACH) {
    const Written header = journal_written(replay->journal, origin->location, 0);
    link.kind = origin->name ? LINK_FOREACH : LINK_IF;
    link.text = header.text;
    link.value =
        replay_value(replay, origin->name ? origin->value : header.value, NO_INIT_TYPE, context);
    return link;
  }
  const Substitution *const own = &replay->journal->expansions.items[site - 1];
  link.kind = origin->is_plain ? LINK_DEFM : LINK_MULTICLASS;
  link.value = replay_value(replay, own->bindings[own->count - 1].value, NO_INIT_TYPE, context);
  add_arguments(replay, own, context, &link);
  return link;
}

// A loop whose list was not known at first is unrolled later, outside the defms that enclose it.
// Where it was kept shows its true place, and the context of its text.
static void move_inwards(const Replay *replay, Location loop, const Context *context,
                         Links *links) {
  uint32_t index = links->count;
  while (index && links->items[index - 1].at != loop)
    index--;
  assert(index);
  HistoryLink link = links->items[index - 1];
  memmove(links->items + index - 1, links->items + index, (links->count - index) * sizeof link);
  if (link.kind == LINK_IF)
    link.value = replay_value(replay, journal_written(replay->journal, loop, 0).value, NO_INIT_TYPE,
                              context);
  VEC_LAST(links) = link;
}

// From the outside in.
static void add_site(const Replay *replay, SiteId site, const Context *context, Links *links) {
  if (!site)
    return;
  const ExpansionSite *const own = site_at(replay->records, site);
  add_site(replay, own->outer, context, links);
  if (own->origin.kind == ORIGIN_DEF)
    move_inwards(replay, own->origin.location, context, links);
  else
    VEC_PUSH(links, site_link(replay, site, context));
}

HistoryLinks def_links(const Replay *replay) {
  const Record *const def = replay->def;
  Links links = {0}, parents = {0};
  const Context *context = NULL;
  for (InstantiationStack frame = def->stack; frame;
       frame = earlier_frame(replay->records, frame)) {
    const uint32_t parent = journal_event(replay->journal, frame).parent;
    const Context *const after = context;
    context = context_before(replay, frame, after);
    if (parent)
      VEC_PUSH(&parents, parent_link(replay, &replay->journal->parents.items[parent - 1], context));
    else if (context != after)
      add_site(replay, context->site, context, &links);
  }
  if (def->kind != RECORD_INSTANCE)
    VEC_PUSH(&links, (HistoryLink){LINK_DEF, def->location, .value = def->name});
  while (parents.count)
    VEC_PUSH(&links, VEC_POP(&parents));
  VEC_FREE(&parents);
  return finish(replay, &links);
}
