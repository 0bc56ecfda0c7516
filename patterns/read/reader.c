// Makes and frees a Reader.
#include "patterns/read/reader.h"

void reader_init(Reader *reader, const Target *target, const InferredInstruction *inferred,
                 Reporter *reporter, Arena *arena) {
  *reader = (Reader){
      .target = target,
      .schema = target->schema,
      .reporter = reporter,
      .arena = arena,
      .inferred = inferred,
      .types = {target, reporter, &reader->type_sets},
      .null_fragment = records_def(target->records, "null_frag"),
      .term_numbers = memory_zeroed(records_defs(target->records).count, sizeof(uint32_t)),
  };
  type_sets_copy(&reader->type_sets, target->type_sets);
  reader->no_annotations = annotations_intern(reader, &(Annotations){0});
}

void reader_free(Reader *reader) {
  type_sets_free(&reader->type_sets);
  type_reader_free(&reader->types);
  VEC_FREE(&reader->vocabulary.terms);
  VEC_FREE(&reader->vocabulary.complex_patterns);
  VEC_FREE(&reader->vocabulary.nonterminals);
  VEC_FREE(&reader->vocabulary.predicates);
  free(reader->term_numbers);
  int_map_free(&reader->term_of_value);
  int_map_free(&reader->term_of_literal);
  int_map_free(&reader->intrinsic_numbers);
  VEC_FREE(&reader->annotations);
  symbols_free(&reader->annotation_keys);
  int_map_free(&reader->joined_annotations);
  names_free(&reader->names);
  buffer_free(&reader->text);
}
