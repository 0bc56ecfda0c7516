// Compiles Mini for AArch64. Any front end that builds the same operations can take its place.
#include "../mini/mini.h"
#include "backend.h"
#include <getopt.h>
#include <stdlib.h>

static int usage(void) {
  fputs("usage: mini-aarch64 [--mcpu=NAME] [--mattr=+a,-b] [--verify] FILE\n", stderr);
  return EXIT_FAILURE;
}

int main(int argc, char **argv) {
  static const struct option known[] = {{"mcpu", required_argument, NULL, 'c'},
                                        {"mattr", required_argument, NULL, 'a'},
                                        {"verify", no_argument, NULL, 'v'},
                                        {NULL, 0, NULL, 0}};
  DfgOptions options = {.target = &aarch64_target};
  const char *cpu = "generic", *attributes = "";
  for (int option; (option = getopt_long(argc, argv, "", known, NULL)) != -1;) {
    if (option == 'c')
      cpu = optarg;
    else if (option == 'a')
      attributes = optarg;
    else if (option == 'v')
      options.verify = true;
    else
      return usage();
  }
  if (optind != argc - 1)
    return usage();
  DfgSession *const session = dfg_open(&options);
  const bool is_done =
      session && parse_file(session, argv[optind]) && compile_for_aarch64(session, cpu, attributes);
  if (!is_done)
    fprintf(stderr, "mini-aarch64: %s\n", session ? dfg_error(session) : "out of memory");
  if (session)
    dfg_close(session);
  return is_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
