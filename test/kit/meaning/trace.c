// Recording and comparing traces.
#include "trace.h"
#include "random.h"
#include <inttypes.h>
#include <stdarg.h>

void start_trace(Trace *trace, uint64_t seed, bool minds_traps) {
  trace->seed = trace->memory = seed;
  trace->minds_traps = minds_traps;
  trace->effects.count = trace->plain_loads.count = 0;
  trace->fault[0] = '\0';
}

bool note_fault(Trace *trace, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (!trace->fault[0])
    vsnprintf(trace->fault, sizeof trace->fault, format, arguments);
  va_end(arguments);
  return false;
}

static void append(Trace *trace, Events *events, Event event) {
  if (events->count < MOST_EVENTS)
    events->items[events->count++] = event;
  else
    note_fault(trace, "the trace is too long");
}

static bool is_ordered(const DfgAccess *access) { return access->is_volatile || access->ordering; }

Bits note_access(Trace *trace, Event event, bool writes) {
  const uint64_t old = mix(trace->memory, event.address);
  if (!writes)
    event.value = old;
  // A load that acquires lets in what other threads have written.
  if (writes || event.access.ordering >= DAGFOLD_ACQUIRE)
    trace->memory = mix(old, (uint64_t)event.value);
  append(trace, writes || is_ordered(&event.access) ? &trace->effects : &trace->plain_loads, event);
  return old % 8 ? (Bits)mix(old, 1) << 64 | mix(old, 2) : 0;
}

void note_trap(Trace *trace) {
  if (trace->minds_traps)
    note_control(trace, "trap", 0);
  trace->minds_traps = false;
}

void note_control(Trace *trace, const char *name, uint64_t value) {
  append(trace, &trace->effects, (Event){name, .value = value});
}

uint64_t note_effect(Trace *trace, const char *name, uint64_t value) {
  note_control(trace, name, value);
  return trace->memory = mix(trace->memory, value);
}

static bool is_same_access(const DfgAccess *a, const DfgAccess *b) {
  return a->type == b->type && a->extension == b->extension && a->ordering == b->ordering &&
         a->is_truncating == b->is_truncating && a->is_volatile == b->is_volatile &&
         a->address_space == b->address_space && a->alignment == b->alignment;
}

// Whether a later pass that believes `claim` does no harm to `truth`.
static bool covers(const DfgAccess *claim, const DfgAccess *truth) {
  return claim->is_volatile >= truth->is_volatile && claim->ordering >= truth->ordering &&
         claim->address_space == truth->address_space && claim->alignment <= truth->alignment;
}

static bool stands_for(const Event *got, const Event *wanted) {
  return got->name == wanted->name && got->bits == wanted->bits &&
         got->address == wanted->address && got->value == wanted->value &&
         (got->shares_access ? covers(&got->access, &wanted->access)
                             : is_same_access(&got->access, &wanted->access));
}

static bool is_among(const Event *got, const Events *wanted) {
  for (unsigned i = 0; i < wanted->count; i++)
    if (stands_for(got, &wanted->items[i]))
      return true;
  return false;
}

typedef struct Position {
  unsigned got, wanted;
} Position;

// Returns how far the effects can be paired off. A read that shares a volatile access may itself be
// plain, and then needs no partner among the effects.
static Position pair_off(const Events *got, const Trace *wanted, Position at) {
  Position best = at;
  for (; at.got < got->count; at.got++, at.wanted++) {
    const Event *const event = &got->items[at.got];
    if (event->shares_access && is_among(event, &wanted->plain_loads)) {
      const Position other = pair_off(got, wanted, (Position){at.got + 1, at.wanted});
      best = other.got + other.wanted > best.got + best.wanted ? other : best;
    }
    if (at.wanted == wanted->effects.count || !stands_for(event, &wanted->effects.items[at.wanted]))
      break;
  }
  return best.got + best.wanted > at.got + at.wanted ? best : at;
}

typedef struct Phrase {
  char text[MOST_TEXT / 3];
} Phrase;

static Phrase describe(const Events *events, unsigned index) {
  Phrase phrase = {"nothing"};
  if (index == events->count)
    return phrase;
  const Event *const event = &events->items[index];
  const DfgAccess *const access = &event->access;
  const int length = snprintf(phrase.text, sizeof phrase.text, "%s %" PRIx64 ":%" PRIx64,
                              event->name, (uint64_t)(event->value >> 64), (uint64_t)event->value);
  if (event->bits)
    snprintf(phrase.text + length, sizeof phrase.text - (size_t)length,
             " at %" PRIx64 " [%u bits%s, ordering %u, space %" PRIu32 ", align %" PRIu32 "]",
             event->address, event->bits, access->is_volatile ? ", volatile" : "", access->ordering,
             access->address_space, access->alignment);
  return phrase;
}

bool check_trace(Trace *got, const Trace *wanted) {
  if (got->fault[0] || wanted->fault[0])
    return note_fault(got, "%s", wanted->fault);
  const Position end = pair_off(&got->effects, wanted, (Position){0, 0});
  if (end.got < got->effects.count || end.wanted < wanted->effects.count)
    return note_fault(got, "effect %u is %s, and should be %s", end.wanted,
                      describe(&got->effects, end.got).text,
                      describe(&wanted->effects, end.wanted).text);
  for (unsigned i = 0; i < got->plain_loads.count; i++)
    if (!is_among(&got->plain_loads.items[i], &wanted->plain_loads))
      return note_fault(got, "the program makes no such load: %s",
                        describe(&got->plain_loads, i).text);
  return true;
}
