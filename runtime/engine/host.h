// The functions through which a selector sees and changes its host's graph.

// The target's number for the node's operation, or 0 if it has none, as for an instruction.
unsigned host_opcode(void *host, DagfoldNode node);
// The target's number for the value's type, or 0 if it has none or there is no such result.
unsigned host_type(void *host, DagfoldValue value);
unsigned host_operand_count(void *host, DagfoldNode node);
DagfoldValue host_operand(void *host, DagfoldNode node, unsigned index);
// The integer of an `imm` or `timm`, the bits of an `fpimm`, the condition of a `cond`, or the type
// of a `vt`. Past 64 bits, an integer is this sign-extended, and an `fpimm` is given as a double.
int64_t host_constant(void *host, DagfoldNode node);
// Whether an instruction for `root` may compute `node` as well. Not asked of leaves.
bool host_may_fold(void *host, DagfoldNode node, DagfoldNode root);
// Makes an instruction. Returns null if it cannot.
DagfoldNode host_build(void *host, const DagfoldBuild *build);
// Makes every user of one value use the other.
void host_replace(void *host, DagfoldValue from, DagfoldValue to);

// The rest are needed only where a pattern calls for them.

// With folded effects, HasOneUse or HasNoUse: how many operands are this value; 2 will do for more.
unsigned host_use_count(void *host, DagfoldValue value);
// With chains: the node that this one follows in the order of side effects, or null.
DagfoldNode host_chain(void *host, DagfoldNode node);
// With chains: whether operands, chains and glue lead from `user` to `node`. True is always safe.
bool host_depends(void *host, DagfoldNode user, DagfoldNode node);
// With glue: the node that must come straight before this one, or null.
DagfoldNode host_glue(void *host, DagfoldNode node);
// With --cover=cheapest: a word of the node's, which is 0 until the selector writes it. The pointer
// need last only until the next call.
uint64_t *host_label(void *host, DagfoldNode node);
// With predicates on loads, stores or atomics.
DagfoldMemory host_memory(void *host, DagfoldNode node);
// With expansions: adds a node that is yet to be selected. Returns null if it cannot.
DagfoldNode host_add_node(void *host, const DagfoldNewNode *node);
