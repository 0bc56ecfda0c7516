// Tuples, nested parts, and sizes that depend on the hardware mode. Include this after
// dagfold/Target.td.
#ifndef DAGFOLD_REGISTER_LAYOUT_TD
#define DAGFOLD_REGISTER_LAYOUT_TD

// The part `inner` of the part `outer`.
class ComposedSubRegIndex<SubRegIndex outer, SubRegIndex inner>
    : SubRegIndex<inner.Size, !if(!or(!lt(outer.Offset, 0), !lt(inner.Offset, 0)), -1,
                                  !add(outer.Offset, inner.Offset))> {
  list<SubRegIndex> ComposedOf = [outer, inner];
}

// The tuple that is made of these parts.
class CoveringSubRegIndex<list<SubRegIndex> parts, int width, int start = 0>
    : SubRegIndex<width, start> {
  list<SubRegIndex> CoveringSubRegIndices = parts;
}

// A set of new registers. The first has the first member of each set as its parts, and so on.
class RegisterTuples<list<SubRegIndex> indices, list<dag> sets, list<string> spellings = []> {
  list<SubRegIndex> SubRegIndices = indices;
  list<dag> SubRegs = sets;
  list<string> RegAsmNames = spellings;
}

// In bits.
class RegInfo<int width, int spillWidth, int spillAlignment> {
  int RegSize = width;
  int SpillSize = spillWidth;
  int SpillAlignment = spillAlignment;
}

// For a field of a RegisterClass: `RegInfoByHwMode RegInfos = ...;`
class RegInfoByHwMode<list<HwMode> modes, list<RegInfo> infos> : HwModeSelect<modes, !size(infos)> {
  list<RegInfo> Objects = infos;
}

class SubRegRange<int width, int start = 0> {
  int Size = width;
  int Offset = start;
}

// For a field of a SubRegIndex: `SubRegRangeByHwMode SubRegRanges = ...;`
class SubRegRangeByHwMode<list<HwMode> modes, list<SubRegRange> ranges>
    : HwModeSelect<modes, !size(ranges)> {
  list<SubRegRange> Objects = ranges;
}

#endif
