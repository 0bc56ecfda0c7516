// The actions on machine code: generating an encoder and a decoder, and running them.
#include "cli/actions/byte_order.h"
#include "cli/actions/generated_files.h"
#include "emit/mc/mc.h"
#include "support/source/diagnostics.h"

#define HEADER_ROLE "the encoder's header"
#define MC_ACTIONS "gen-mc decode encode"

// Returns null after reporting errors. The caller frees `spaces` after the tables.
static McTables *build_tables(Job *job, const Target *load(Job *), Words *spaces) {
  enum { MOST = 255 };
  job_words(job, "namespaces", spaces);
  McOptions options = {job_byte_order(job), .spaces = {spaces->items, spaces->count}};
  options.encoding.variant = job_number(job, "asm-variant", "a number", 0, MOST);
  options.alt_name = job_number(job, "alt-name", "a number", 0, MOST);
  const Target *const target = job->session->error_count ? NULL : load(job);
  return target ? mc_tables_build(target, &options) : NULL;
}

static void claim_header(Job *job, const Request *request) {
  const char *const header = header_beside(job, request->output);
  if (header)
    claim_output(&job->claims, HEADER_ROLE, header);
}

static void generate_machine_code(Job *job, const Request *request) {
  const FileOptions files = {job_value(job, "prefix"), header_beside(job, request->output)};
  if (!may_replace_header(job, HEADER_ROLE, files.header_path))
    return;
  Words spaces = {0}, fields = {0};
  McTables *const tables = build_tables(job, job_wanted_target, &spaces);
  if (tables) {
    Buffer *const source = job_output(job, request->output);
    job_words(job, "fields", &fields);
    write_machine_code(tables, &files, &fields,
                       files.header_path ? job_output(job, files.header_path) : source, source);
  }
  mc_tables_destroy(tables);
  VEC_FREE(&spaces);
  VEC_FREE(&fields);
}

static void claim_lines(Job *job, const Request *request) {
  if (!strcmp(request->value, "-") && !strcmp(job->input, "-"))
    report_error(job->session, NO_LOCATION,
                 "the description and the lines cannot both come from standard input");
  claim_input(&job->claims, "the lines to translate", request->value);
}

static void translate(Job *job, const Request *request, LineTranslator *translator) {
  const char *problem;
  const Source *const input = sources_read(&job->session->sources, request->value, &problem);
  if (!input) {
    report_error(job->session, NO_LOCATION, "cannot read %s: %s", request->value, problem);
    return;
  }
  Words spaces = {0};
  McTables *const tables = build_tables(job, job_target, &spaces);
  const SubtargetChoice *const choice = tables ? job_choice_in(job, mc_subtarget(tables)) : NULL;
  if (!job->session->error_count)
    translator(tables, choice, input, job_output(job, request->output));
  mc_tables_destroy(tables);
  VEC_FREE(&spaces);
}

static void decode(Job *job, const Request *request) { translate(job, request, decode_lines); }
static void encode(Job *job, const Request *request) { translate(job, request, encode_lines); }

const Option mc_options[] = {
    {"gen-mc", NULL, "write an encoder, a decoder and a printer: x.c and x.h for -o x.c",
     generate_machine_code, claim_header, .prunes = true},
    {"decode", "FILE", "name and print the instruction on each line of hex bytes", decode,
     claim_lines, .takes_subtarget = true},
    {"encode", "FILE", "write the hex bytes of the instruction on each line of text", encode,
     claim_lines, .takes_subtarget = true},
    {"big-endian", NULL, "store an instruction's highest byte first", .serves = MC_ACTIONS " dump"},
    {"unit", "BYTES", "store it as units of this size, in the opposite order to their bytes",
     .serves = MC_ACTIONS " dump"},
    {"namespaces", "A,B", "decode only these DecoderNamespaces, in this order",
     .serves = MC_ACTIONS, .accumulates = true},
    {"asm-variant", "N", "print this side of {a|b}, from 0", .serves = MC_ACTIONS},
    {"alt-name", "N", "print registers by this one of their AltNames, from 1",
     .serves = MC_ACTIONS},
    {0},
};
