// Mini's command line, and its pipeline.
#include "jit.h"
#include "rv64.h"
#include "x86.h"
#include <getopt.h>
#include <stdlib.h>

static const DfgPass pipeline[] = {
    DFG_PASS(dfg_merge_identical), DFG_PASS(dfg_remove_dead),    DFG_PASS(dfg_select),
    DFG_PASS(dfg_schedule),        DFG_PASS(allocate_registers), DFG_PASS(dfg_print),
};
enum { PASS_COUNT = sizeof pipeline / sizeof *pipeline };

typedef struct Request {
  Settings settings;
  DfgOptions options;
  size_t pass_count;
  bool (*finish)(DfgSession *session); // what to do after them, or null
} Request;

static int usage(void) {
  fputs("usage: mini [--machine=x86-64|rv64] [--zba] [--verify]\n"
        "            [--jit | --disassemble | --dump=PASS | --dot=PASS] FILE\n"
        "Writes assembly. --jit compiles into memory and runs, and --disassemble lists that code.\n"
        "The others write the graph as it is before one of these passes:\n",
        stderr);
  for (size_t i = 0; i < PASS_COUNT; i++)
    fprintf(stderr, "  %s\n", pipeline[i].name);
  return EXIT_FAILURE;
}

static bool take_option(Request *request, int option, const char *value) {
  switch (option) {
  case 'm':
    request->options.target = strcmp(value, "rv64") == 0 ? &rv64_target : &x86_target;
    return strcmp(value, "rv64") == 0 || strcmp(value, "x86-64") == 0;
  case 'z':
    request->settings.has_zba = true;
    return true;
  case 'v':
    request->options.verify = true;
    return true;
  case 'j':
  case 'l':
    request->finish = option == 'j' ? run_in_memory : disassemble;
    request->pass_count = PASS_COUNT - 1;
    return true;
  case 'd':
  case 'g':
    request->finish = option == 'd' ? dfg_dump : dfg_dump_dot;
    for (request->pass_count = 0; request->pass_count < PASS_COUNT; request->pass_count++)
      if (strcmp(pipeline[request->pass_count].name, value) == 0)
        return true;
    return false;
  default:
    return false;
  }
}

static bool compile(const Request *request, const char *path) {
  DfgSession *const session = dfg_open(&request->options);
  if (!session) {
    fputs("mini: out of memory\n", stderr);
    return false;
  }
  bool features[RV64_FEATURES];
  if (request->options.target == &rv64_target) {
    rv64_compute_features(session, features);
    dfg_options(session)->selector.features = features;
  } else {
    dfg_options(session)->syntax = &x86_syntax;
  }
  const bool is_done = parse_file(session, path) &&
                       dfg_run(session, pipeline, request->pass_count) &&
                       (!request->finish || request->finish(session));
  if (!is_done)
    fprintf(stderr, "mini: %s\n", dfg_error(session));
  dfg_close(session);
  return is_done;
}

int main(int argc, char **argv) {
  static const struct option options[] = {
      {"machine", required_argument, NULL, 'm'}, {"zba", no_argument, NULL, 'z'},
      {"verify", no_argument, NULL, 'v'},        {"dump", required_argument, NULL, 'd'},
      {"dot", required_argument, NULL, 'g'},     {"jit", no_argument, NULL, 'j'},
      {"disassemble", no_argument, NULL, 'l'},   {NULL, 0, NULL, 0}};
  Request request = {.options = {.user = &request.settings}, .pass_count = PASS_COUNT};
  for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1;)
    if (!take_option(&request, option, optarg))
      return usage();
  if (optind != argc - 1)
    return usage();
  if (!request.options.target)
    request.options.target =
        request.finish == run_in_memory && rv64_coder.is_native ? &rv64_target : &x86_target;
  request.settings.coder = request.options.target == &rv64_target ? &rv64_coder : &x86_coder;
  return compile(&request, argv[optind]) ? request.settings.exit_status : EXIT_FAILURE;
}
