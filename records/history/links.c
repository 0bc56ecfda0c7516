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

static HistoryLink class_link(const Replay *replay, const Context *context) {
  const Substitution *const parent = context->substitution;
  const bool is_instance = parent->count == parent->parameters.count;
  HistoryLink link = {is_instance ? LINK_INSTANCE : LINK_CLASS, parent->at,
                      .name = record_symbol(parent->class)};
  add_arguments(replay, parent, context, &link);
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
    VEC_PUSH(&links, class_link(replay, context));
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

// From the outside in.
static void add_site(const Replay *replay, SiteId site, const Context *context, Links *links) {
  if (!site)
    return;
  add_site(replay, site_at(replay->records, site)->outer, context, links);
  if (site_at(replay->records, site)->origin.kind == ORIGIN_DEF) // a loop that was kept for later
    return;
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
      VEC_PUSH(&parents, class_link(replay, &(Context){&replay->journal->parents.items[parent - 1],
                                                       0, context}));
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
