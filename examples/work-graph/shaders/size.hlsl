// dxc: -T cs_6_0
// Sizes a node's dispatch to its queue.

struct Step {
  uint3 groups; // A VkDispatchIndirectCommand.
  uint recordsPerGroup;
  uint gridOffset, gridComponents, gridBits; // No components if the grid is fixed.
};

RWStructuredBuffer<Step> Steps : register(u1);
RWByteAddressBuffer Launch : register(u2);
RWByteAddressBuffer Memory : register(u3);

static const uint GroupsInRow = 32768;

uint GroupsInGrid(Step step, uint record) {
  uint groups = 1;
  for (uint axis = 0; axis < step.gridComponents; axis++) {
    uint at = record + step.gridOffset + axis * step.gridBits / 8;
    groups *= (Memory.Load(at & ~3) >> at % 4 * 8) & (~0u >> (32 - step.gridBits));
  }
  return groups;
}

[numthreads(1, 1, 1)]
void main() {
  Step step = Steps[0];
  uint queue = Launch.Load(0), groupsPerRecord = Launch.Load(4);
  uint count = Memory.Load(queue), stride = Memory.Load(queue + 12), records = Memory.Load(queue + 16);
  for (uint index = 0; step.gridComponents > 0 && index < count; index++)
    groupsPerRecord = max(groupsPerRecord, GroupsInGrid(step, records + index * stride));
  Launch.Store(4, groupsPerRecord);

  uint groups = (count + step.recordsPerGroup - 1) / step.recordsPerGroup * groupsPerRecord;
  Steps[0].groups = uint3(min(groups, GroupsInRow), (groups + GroupsInRow - 1) / GroupsInRow, 1);
}
