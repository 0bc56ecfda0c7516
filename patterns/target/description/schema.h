// The classes and fields that patterns/ reads, looked up once. A description may lack any of
// them: a missing class has no defs, and a missing or unset field has its neutral value.
#ifndef DAGFOLD_PATTERNS_TARGET_DESCRIPTION_SCHEMA_H
#define DAGFOLD_PATTERNS_TARGET_DESCRIPTION_SCHEMA_H

#include "records/records.h"

#include <assert.h>

// clang-format off
#define SCHEMA_CLASSES(X)                                                                          \
  X(ComplexPattern) X(CondCode) X(FeaturePredicate) X(HwMode) X(HwModeSelect) X(ImmArg) X(ImmLeaf) \
  X(Instruction) X(IntrRead) X(IntrWrite) X(Intrinsic) X(Operand) X(OutPatFrag) X(PatFrags)        \
  X(Pattern) X(PointerLikeRegClass) X(Predicate) X(Processor) X(ProcessorAlias)                    \
  X(RegClassByHwMode) X(Register) X(RegisterClass) X(RegisterOperand) X(RegisterTuples) X(SDNode)  \
  X(SDNodeXForm) X(SelectorPreamble) X(SubRegIndex) X(SubtargetFeature) X(Target) X(ValueType)     \
  X(unknown_class)                                                                                 \
  /* From here on they are those of dagfold/Rules.td. Without it, the names are the user's. */     \
  X(DagfoldRules) X(Expand) X(Nonterminal) X(Rule)

#define SCHEMA_FIELDS(X)                                                                           \
  X(Alignment) X(ComposedOf) X(CoveredBySubRegs) X(CoveringSubRegIndices) X(RegInfos) X(RegSize)   \
  X(SpillAlignment) X(SpillSize) X(SubRegRanges)                                                   \
  X(AddedComplexity) X(AddressSpaces) X(Alias) X(Aliases) X(AltNames) X(ArgNo) X(AsmName)          \
  X(AsmString) X(AssemblerCondDag) X(AssemblyParserVariants) X(Code) X(CodeSize) X(Complexity)     \
  X(CondString) X(Constraints) X(CopyCost) X(Cost) X(DefaultOps) X(Defs) X(Desc)                   \
  X(DisableEncoding) X(ElementType) X(FeatureCondition) X(Features) X(FieldName) X(Fragments)      \
  X(Goal) X(HWEncoding) X(ImmediateCode) X(Implies) X(InOperandList) X(InstructionSet)             \
  X(IntrProperties) X(IsAPFloat) X(IsAPInt) X(LLVMName) X(MIOperandInfo) X(MemberList) X(MemoryVT) \
  X(MinAlignment) X(Modes) X(Name) X(Namespace) X(NumOperands) X(NumResults) X(Objects) X(Offset)  \
  X(Opcode) X(OperandTransform) X(OperandType) X(Operands) X(OutOperandList) X(Pattern)            \
  X(PatternToMatch) X(PredicateCode) X(PredicateCodeUsesOperands) X(Predicates) X(PrintMethod)     \
  X(Properties) X(RegAsmNames) X(RegClass) X(RegTypes) X(RegisterPrefix) X(ResultInstrs)           \
  X(RetTypes) X(RootNodes) X(ScalarMemoryVT) X(SelectFunc) X(Size) X(SubRegIndices) X(SubRegs)     \
  X(TargetPrefix) X(TuneFeatures) X(Ty) X(Type) X(TypeInfo) X(TypeProfile) X(Types) X(Uses) X(VT)  \
  X(Value) X(XFormFunction) X(guessInstructionProperties) X(isAllocatable) X(isCheriCapability)    \
  X(isFP) X(isInteger) X(isOverloaded) X(isRISCVVecTuple) X(isScalable) X(isVector) X(nElem)   \
  X(IsOptional) X(Meaning) X(Nodes) X(ScalarTrue) X(Subject) X(VectorTrue) X(isConstant)      \
  X(AssemblerMatcherPredicate) X(Inst)

#define X(name) CLASS_##name,
typedef enum Class { SCHEMA_CLASSES(X) CLASS_COUNT } Class;
#undef X
#define X(name) FIELD_##name,
typedef enum Field { SCHEMA_FIELDS(X) FIELD_COUNT } Field;
#undef X
// clang-format on

typedef struct Schema {
  const Records *records;
  Symbols *symbols;
  const Record *classes[CLASS_COUNT];
  Symbol fields[FIELD_COUNT];

} Schema;

void schema_init(Schema *schema, const Records *records);

static inline const char *name_of(const Schema *schema, const Record *record) {
  return record_name(schema->records, record);
}

static inline const char *spelling_of(const Schema *schema, Symbol symbol) {
  return symbol_text(schema->symbols, symbol);
}

// A null record is of no class and has no fields.
static inline bool is_a(const Schema *schema, const Record *record, Class class) {
  return record && record_is_a(record, schema->classes[class]);
}

static inline Init field(const Schema *schema, const Record *record, Field name) {
  return record ? record_field(record, schema->fields[name]) : NO_INIT;
}

static inline const Record *field_record(const Schema *schema, const Record *record, Field name) {
  return init_record(schema->records, field(schema, record, name));
}

static inline InitList field_items(const Schema *schema, const Record *record, Field name) {
  return init_items(schema->records, field(schema, record, name));
}

// Held to the range of 32 bits.
int32_t field_integer(const Schema *schema, const Record *record, Field name, int32_t neutral);
// As field_integer, and 0 where that would be negative.
uint32_t field_count(const Schema *schema, const Record *record, Field name);
bool field_bit(const Schema *schema, const Record *record, Field name);
// NO_SYMBOL for the empty string.
Symbol field_string(const Schema *schema, const Record *record, Field name);
const char *field_text(const Schema *schema, const Record *record, Field name, const char *neutral);
Dag field_dag(const Schema *schema, const Record *record, Field name);
// For fields that only one table names.
bool named_integer(const Schema *schema, const Record *record, const char *name, int64_t *integer);
// The name of the def that the value is, or "".
const char *def_name(const Schema *schema, Init value);

#endif
