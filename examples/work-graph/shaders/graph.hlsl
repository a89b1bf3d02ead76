// dxc: -T lib_6_8
// Strips up to six factors of two from each number, and tallies what is left.

RWStructuredBuffer<uint> Totals : register(u0);

struct Range { uint first; uint groups : SV_DispatchGrid; };
struct Number { uint value; uint halvings; };

[Shader("node")] [NodeIsProgramEntry]
[NodeLaunch("broadcasting")] [NodeMaxDispatchGrid(1024, 1, 1)] [NumThreads(32, 1, 1)]
void Spread(DispatchNodeInputRecord<Range> range, uint3 thread : SV_DispatchThreadID,
            uint place : SV_GroupIndex, [MaxRecords(32)] NodeOutput<Number> Halve) {
  GroupNodeOutputRecords<Number> numbers = Halve.GetGroupNodeOutputRecords(32);
  numbers[place].value = range.Get().first + thread.x;
  numbers[place].halvings = 0;
  numbers.OutputComplete();
}

[Shader("node")] [NodeLaunch("thread")] [NodeMaxRecursionDepth(6)]
void Halve(ThreadNodeInputRecord<Number> input,
           [MaxRecords(1)] [NodeID("Halve")] NodeOutput<Number> again,
           [MaxRecordsSharedWith(again)] [NodeArraySize(2)] NodeOutputArray<Number> Tally,
           [MaxRecords(1)] EmptyNodeOutput CountEven) {
  Number number = input.Get();
  bool isEven = number.value % 2 == 0;
  bool recurses = isEven && GetRemainingRecursionLevels() > 0;

  ThreadNodeOutputRecords<Number> halved = again.GetThreadNodeOutputRecords(recurses);
  if (recurses) {
    halved.Get().value = number.value / 2;
    halved.Get().halvings = number.halvings + 1;
  }
  halved.OutputComplete();

  ThreadNodeOutputRecords<Number> done = Tally[number.halvings % 2].GetThreadNodeOutputRecords(!recurses);
  if (!recurses) done.Get() = number;
  done.OutputComplete();
  CountEven.ThreadIncrementOutputCount(isEven && !again.IsValid());
}

#define TALLY(index)                                                                         \
  [Shader("node")] [NodeID("Tally", index)] [NodeLaunch("coalescing")] [NumThreads(16, 1, 1)] \
  void Tally##index([MaxRecords(16)] GroupNodeInputRecords<Number> numbers,                  \
                    uint thread : SV_GroupIndex) {                                           \
    if (thread < numbers.Count()) InterlockedAdd(Totals[index], numbers[thread].value);      \
  }
TALLY(0)
TALLY(1)

[Shader("node")] [NodeLaunch("thread")] [NodeShareInputOf("Tally", 1)]
void CountHalvings(ThreadNodeInputRecord<Number> number) {
  InterlockedAdd(Totals[2], number.Get().halvings);
}

[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(1, 1, 1)]
void CountEven([MaxRecords(8)] EmptyNodeInput numbers) { InterlockedAdd(Totals[3], numbers.Count()); }
