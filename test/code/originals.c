// What llvm-tblgen or a target's headers would declare is given to macros of the stand-in.
#include "test/code/originals.h"

#include <ctype.h>

static size_t word_length(const char *text) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_')
    length++;
  return length;
}

static bool mentions(const char *text, const char *name) {
  while ((text = strstr(text, name)))
    if (!word_length(text += strlen(name)))
      return true;
  return false;
}

static void write_bodies(const Matcher *matcher, Buffer *out) {
  static const char *const kinds[] = {[CODE_NODE] = "NODE_TEST",
                                      [CODE_IMMEDIATE] = "IMMEDIATE_TEST",
                                      [CODE_AP_INT] = "AP_INT_TEST",
                                      [CODE_AP_FLOAT] = "AP_FLOAT_TEST"};
  for (uint32_t i = 0; i < matcher->hooks.count; i++) {
    const Hook *const hook = &matcher->hooks.items[i];
    if (!hook_obstacle(matcher, hook))
      buffer_format(out, "%s(%u) {\n%s\n}\n",
                    hook->transform ? "TRANSFORM" : kinds[hook->predicate->code_kind], i + 1,
                    symbol_text(&matcher->session->symbols, hook->code));
  }
}

static void write_opcodes(const Matcher *matcher, const char *bodies, Buffer *out) {
  static const char stand_in[] =
      "ISD::Constant ISD::TargetConstant ISD::ConstantFP ISD::TargetConstantFP ISD::FrameIndex "
      "ISD::TargetFrameIndex ISD::CONDCODE ISD::VALUETYPE ISD::LOAD ISD::STORE "
      "ISD::ATOMIC_CMP_SWAP";
  IntMap seen = {0};
  VEC_EACH (node, &matcher->set->target->nodes) {
    const char *const name = symbol_text(&matcher->session->symbols, node->opcode);
    const char *const colons = strstr(name, "::");
    const uint32_t number = def_number(&matcher->numbering, DAGFOLD_OPCODES, node->record);
    if (!colons || int_map_get(&seen, number) ||
        !(mentions(bodies, name) || mentions(stand_in, name)))
      continue;
    int_map_put(&seen, number, 1);
    buffer_format(out, "%s_OPCODE(%.*s, %s, %u)\n", strncmp(name, "ISD::", 5) ? "OWN" : "COMMON",
                  (int)(colons - name), name, colons + 2, number);
  }
  int_map_free(&seen);
}

static void write_subregisters(const Matcher *matcher, const char *bodies, Buffer *out) {
  const Target *const target = matcher->set->target;
  VEC_EACH (index, &target->subregister_indices)
    buffer_format(out, "SUBREGISTER(%s)\n", (*index)->name);
  VEC_EACH (index, &target->subregister_indices) {
    const char *const name = arena_format(&matcher->session->arena, "::%s", (*index)->name);
    const char *start = strstr(bodies, name);
    if (!mentions(bodies, name))
      continue;
    const char *const end = start;
    while (word_length(start - 1))
      start--;
    buffer_format(out, "SUBREGISTER_IN(%.*s, %s)\n", (int)(end - start), start, name + 2);
  }
}

static void write_getters(const char *bodies, Buffer *out) {
  static const char lead[] = "Subtarget->";
  const size_t start = out->length;
  buffer_text(out, "BEGIN_GETTERS\n");
  for (const char *name = bodies; (name = strstr(name, lead));) {
    name += strlen(lead);
    char line[200];
    snprintf(line, sizeof line, "GETTER(%.*s)\n", (int)word_length(name), name);
    if (strncmp(name, "get", 3) != 0 && !strstr(buffer_string(out) + start, line))
      buffer_text(out, line);
  }
  buffer_text(out, "END_GETTERS\n");
}

void write_originals(const Matcher *matcher, Buffer *out) {
  Buffer text = {0};
  write_bodies(matcher, &text);
  const char *const bodies = buffer_string(&text);
  buffer_text(out, "namespace llvm {\n");
  write_opcodes(matcher, bodies, out);
  write_subregisters(matcher, bodies, out);
  buffer_text(out, "namespace stand_in {\n");
  write_getters(bodies, out);
  buffer_format(out, "%s}\n}\n", bodies);
  buffer_free(&text);
}
