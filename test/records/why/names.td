// RUN: --why=ADD_r
// RUN: --why=ADD_rr.Latncy
// RUN: --why=ADD_rr.
// RUN: --why=ADD.Latency
// RUN: --why=Inst.Latency
// RUN: --why=.Latency
// RUN: --full --null-backend
class Inst { int Latency = 1; }
multiclass Forms { def _rr : Inst; def _rm : Inst; }
defm ADD : Forms;
