// Finds where a part of a pattern was written.
#include "patterns/builder.h"

Location locate(Builder *builder, Place place) {
  (void)place;
  return builder->work.record ? record_location(builder->work.record) : builder->work.location;
}

bool is_within_definition(Builder *builder, const Record *def, Location at) {
  (void)builder;
  return at == record_location(def);
}
