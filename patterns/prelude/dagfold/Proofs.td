// What things mean, for --prove. Include this after dagfold/Target.td, or after LLVM's Target.td.
#ifndef DAGFOLD_PROOFS_TD
#define DAGFOLD_PROOFS_TD

// Marks a description in which the classes below are dagfold's.
class DagfoldProofs;

// `subject` is an instruction, SDNode, intrinsic, ComplexPattern, nonterminal or register, with a
// $name for each of its operands. `meaning` is what it computes, in nodes.
class Means<dag subject, dag meaning> {
  dag Subject = subject;
  dag Meaning = meaning;
}

// What a comparison that holds gives, 1 or -1: as a scalar, and in a lane of a vector.
class Booleans<int scalarTrue = 1, int vectorTrue = -1> {
  int ScalarTrue = scalarTrue;
  int VectorTrue = vectorTrue;
}

#endif
