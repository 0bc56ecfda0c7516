// The two dialects.
#include "patterns/target/description/dialect.h"

const Dialect prelude_dialect = {
    .has_c_code = true,
    .rejects_ignored_text = true,
    .rejects_untyped_nodes = true,
    .checks_literals = true,
    .checks_operand_lists = true,
    .checks_destinations = true,
    .checks_results = true,
    .checks_each_effect = true,
    .implicit_adds_defs = true,
    .knows_operand_kinds = true,
    .keeps_wrapper_transforms = true,
    .keeps_transform_types = true,
    .atomics_have_scalar_type = true,
    .builds_any_leaf_node = true,
    .ranks_root_splats = true,
};

const Dialect llvm_dialect = {
    .constraints_need_spaces = true,
    .operands_need_strings = true,
    .infers_fragments_first = true,
    .overlooks_bare_memory_tests = true,
    .access_needs_detail = true,
    .trusts_access_kinds = true,
    .transforms_first_operand = true,
    .implies_features = true,
    .has_other_selectors = true,
    .lowers_in_code = true,
    .branches_on_booleans = true,
};

const Dialect *dialect_of(const Records *records) {
  return records_class(records, "DagfoldPrelude") ? &prelude_dialect : &llvm_dialect;
}
