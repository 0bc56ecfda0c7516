// Writes the C of a description, so that a compiler's messages point into the .td file.
#include "emit/target/descriptions.h"

// Code that was pasted together is put at its def.
void write_described_code(CWriter *c, const Target *target, const Record *def, Symbol code) {
  const Location literal = code ? records_locate_text(target->records, def, code) : NO_LOCATION;
  const Position position = sources_position(&records_session(target->records)->sources,
                                             literal ? literal : record_location(def));
  c_user_code(c, position.source->path, position.line, position.column,
              code ? symbol_text(target->symbols, code) : "");
}

// Pruning may have left out all the users of a helper, which is no fault of the description.
void write_preamble(CWriter *c, const Target *target, const Record *def, Symbol code) {
  if (target->pruning)
    c_verbatim(c, "#ifdef __GNUC__\n"
                  "#pragma GCC diagnostic ignored \"-Wunused-function\"\n"
                  "#pragma GCC diagnostic ignored \"-Wunused-variable\"\n"
                  "#endif\n");
  write_described_code(c, target, def, code);
}
