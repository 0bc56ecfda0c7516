// An expression may use LLVM's names for nodes, constants, conditions, types and intrinsics.
// RUN: --explain '(ISD::MUL i32:$a, Constant<2>)' --only=DOUBLE
// RUN: --explain '(H::SCATTER i32:$sign_extend)'
// RUN: --explain '(sign_extend_inreg i32:$a, ValueType:ch:i8)'
// RUN: --explain '(i32 (setcc i32:$a, Constant:i32<-1>, setlt:ch))' --only=SLT
// RUN: --explain '(i32 (setcc i32:$a, i32:$b, ISD::SETLT))'
// RUN: --explain '(H::PICK i32:$a, TargetConstant:i32<3>)'
// RUN: --explain '(H::PICK i32:$a, TargetConstant:i32<4>)'
// RUN: --explain '(llvm.mix1.i32 i32:$a, i32:$b)'
// RUN: --explain '(H::SCATER i32:$a)'
// RUN: --explain '(llvm.mix9 i32:$a)'
// RUN: --explain '(add i32:$a, Constant<five>)'
// RUN: --explain '(fneg ConstantFP:f32<1.5>)' --only=HALVES
// RUN: --explain '(fneg ConstantFP:f32<2.5>)' --only=HALVES
// RUN: --explain '(fneg ConstantFP<1.5>)'
// Messages and dumps:
// RUN: --explain 't5: i32 = mul t1, OpaqueConstant:i32<2>' --only=DOUBLE
// RUN: @dumps/failure.txt
// RUN: @dumps/log.txt
// RUN: --explain 'Cannot select: t5: i32 = sdiv t1, t2' --features=HasFast
// RUN: --explain 'Cannot select: t5: i8 = truncate t1'
// RUN: --explain 'Cannot select: t5: i32 = H::PICKS t1, TargetConstant:i32<1>'
// RUN: --explain 'Cannot select: t5: i32 = llvm.mix2 TargetConstant:i32<77>, Constant:i32<1>, Constant:i32<2>'
// RUN: --explain 'LLVM ERROR: Cannot select: intrinsic %llvm.mix1'
// RUN: --explain 'Cannot select: intrinsic %llvm.gated' --features=-HasFast
// RUN: --explain 'Cannot select: intrinsic %llvm.unused'
// Bad ones:
// RUN: --explain 'Cannot select: intrinsic %llvm.mix9'
// RUN: --explain 'Cannot select:'
// RUN: --explain 't5: i32 add t1, t2'
// RUN: --explain 't5: i32 = add t1 t2'
// RUN: --explain 't5: i32 = add t1, 5'
// RUN: --explain 't5: i33 = add t1, t2'
// RUN: --explain 't5: i32 = add t1, Constant:i32<5'
// RUN: --explain 't5: i32 = add t1, Constant:i32<99999999999999999999>'
// RUN: --explain 't5: i32 = add t1, t5'
// RUN: --explain 't5: i32 = add t1, t5:1'
// RUN: --explain 't0: ch = EntryToken'
include "../Hooked.td"
def pick : SDNode<"H::PICK", SDTIntBinOp>;
def lane : TImmLeaf<i32, [{ return isUInt<2>(Imm); }]>;
def PICK : Immediate<[(set GPR:$d, (pick GPR:$a, lane:$n))]>;
def int_gated : Intrinsic;
def int_unused : Intrinsic;
let Predicates = [HasFast] in def GATED : Binary<[(set GPR:$d, (int_gated GPR:$a, GPR:$b))]>;
def Real : RegisterClass<"H", [f32], 32, (add GPR)>;
def three_halves : PatLeaf<(f32 fpimm), [{ return N->isExactlyValue(1.5); }]>;
def HALVES : I<(outs Real:$d), (ins), [(set Real:$d, (fneg three_halves))]>;
