#include "cli/claims.h"

#include "support/source/diagnostics.h"

void claim_input(Claims *claims, const char *role, const char *path) {
  if (strcmp(path, "-") != 0)
    VEC_PUSH(&claims->files, (Claim){role, destination_of(&claims->session->arena, path), false});
}

void claim_output(Claims *claims, const char *role, const char *path) {
  VEC_PUSH(&claims->files, (Claim){role, destination_of(&claims->session->arena, path), true});
}

static const char *describe(Session *session, const char *role, const char *path) {
  return strcmp(path, "-") == 0 ? "standard output"
                                : arena_format(&session->arena, "%s %s", role, path);
}

static bool refuse(Session *session, const Claim *output, const char *role, const char *path) {
  report_error(session, NO_LOCATION, "%s would overwrite %s",
               describe(session, output->role, output->destination.path),
               describe(session, role, path));
  return false;
}

// A terminal or a socket may be both read and written.
static bool spares_sources(Session *session, const Claim *output) {
  VEC_EACH (source, &session->sources.opened)
    if ((*source)->file.kind == OS_REGULAR &&
        os_same_file((*source)->file, output->destination.file))
      return refuse(session, output, (*source)->included_at ? "the included file" : "the input",
                    (*source)->path);
  return true;
}

// Of two outputs, the later one takes the blame.
static bool spares_claims(const Claims *claims, const Claim *output) {
  VEC_EACH (other, &claims->files)
    if ((!other->writes || other < output) &&
        destinations_collide(&output->destination, &other->destination))
      return refuse(claims->session, output, other->role, other->destination.path);
  return true;
}

void check_claims(const Claims *claims) {
  VEC_EACH (claim, &claims->files)
    if (claim->writes && spares_sources(claims->session, claim))
      spares_claims(claims, claim);
}
