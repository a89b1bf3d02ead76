//! The Vulkan memory model, for the option of that name or a pass that has declared its capability.
//!
//! GLSL's model says of a variable that it is coherent or volatile. This one says it of each access,
//! and a barrier orders only the accesses that are marked as not private.

use rspirv::spirv::{MemoryAccess, MemorySemantics};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::binding::{BindingTable, View};
use crate::error::Result;
use crate::ir::{
    Capability, Composite, Decoration, Flags, ImageOperands, Op, Program, Scope, Spv, StorageClass,
    Type, Value,
};

/// Who else sees an access.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sharing {
    Private,
    /// The threads that a barrier orders it for.
    AtBarriers,
    /// Every thread, at once.
    Coherent,
}

struct Memory {
    of_variables: FxHashMap<Value, Sharing>,
    /// By the type of the pointer that an address is cast to.
    of_addresses: FxHashMap<Type, Sharing>,
    /// The most that any view has.
    widest: Sharing,
    volatile: Vec<Value>,
}

pub(crate) fn run(program: &mut Program, options: &Options, table: &BindingTable) -> Result<()> {
    if !options.vulkan_memory_model && !program.has_capability(Capability::VulkanMemoryModel) {
        return Ok(());
    }
    program.capability(Capability::VulkanMemoryModel);
    let memory = Memory::take_from(program, &table.views);
    let mut value = program.next(Program::ENTRY);
    while value != Value::NONE {
        if let Op::Spirv(op) = program.op(value) {
            restate(program, &memory, op, value);
        }
        value = program.next(value);
    }
    Ok(())
}

impl Memory {
    /// Removes the decorations that the model forbids.
    fn take_from(program: &mut Program, views: &[View]) -> Self {
        let decorations = &mut program.declarations.decorations;
        let volatile = decorations.extract_if(.., |it| it.1 == Decoration::Volatile);
        let mut memory = Self {
            of_variables: FxHashMap::default(),
            of_addresses: FxHashMap::default(),
            widest: Sharing::Private,
            volatile: volatile.map(|(variable, ..)| variable).collect(),
        };
        for view in views {
            let sharing = match (view.is_uav, view.is_coherent) {
                (false, _) => Sharing::Private,
                (true, false) => Sharing::AtBarriers,
                (true, true) => Sharing::Coherent,
            };
            memory.widest = memory.widest.max(sharing);
            if let Some(variable) = view.variable {
                memory.of_variables.insert(variable, sharing);
                drop_coherent(program, variable);
                continue;
            }
            memory.of_addresses.insert(view.pointer, sharing);
            if let Some(Composite::Block { flags, .. }) = program.composite(view.pointer.pointee())
            {
                program.set_block_flags(view.pointer.pointee(), flags.without(Flags::COHERENT));
            }
        }
        memory
    }

    /// Of a pointer into a view, or of a view's image.
    fn sharing_of_view(&self, program: &Program, mut value: Value) -> Sharing {
        use Spv::{AccessChain, Load, RawAccessChainNV};
        while let Op::Spirv(AccessChain | RawAccessChainNV | Load) | Op::Copy = program.op(value) {
            value = program.operand(value, 0);
        }
        let known = self.of_variables.get(&value).or(self.of_addresses.get(&program.ty(value)));
        known.copied().unwrap_or(self.widest)
    }

    fn sharing(&self, program: &Program, pointer: Value) -> Sharing {
        use StorageClass::{PhysicalStorageBuffer, StorageBuffer, Workgroup};
        match program.ty(pointer).storage_class() {
            Some(Workgroup) => Sharing::AtBarriers,
            Some(StorageBuffer | PhysicalStorageBuffer) => self.sharing_of_view(program, pointer),
            _ => Sharing::Private,
        }
    }
}

fn drop_coherent(program: &mut Program, value: Value) {
    program.values[value].flags = program.values[value].flags.without(Flags::COHERENT);
}

fn restate(program: &mut Program, memory: &Memory, op: Spv, value: Value) {
    use Spv::*;
    let access = |program: &mut Program, mask_at: usize, coherent: MemoryAccess| {
        let pointer = program.operand(value, 0);
        if memory.volatile.contains(&pointer) {
            add_to_mask(program, value, mask_at, MemoryAccess::VOLATILE.bits());
        }
        let bits = [MemoryAccess::NON_PRIVATE_POINTER.bits(), coherent.bits()];
        share(program, value, mask_at, memory.sharing(program, pointer), bits);
    };
    let texel = |program: &mut Program, mask_at: usize, coherent: ImageOperands| {
        let sharing = memory.sharing_of_view(program, program.operand(value, 0));
        let bits = [ImageOperands::NON_PRIVATE_TEXEL.bits(), coherent.bits()];
        share(program, value, mask_at, sharing, bits);
    };
    match op {
        Load => access(program, 1, MemoryAccess::MAKE_POINTER_VISIBLE),
        Store => access(program, 2, MemoryAccess::MAKE_POINTER_AVAILABLE),
        CooperativeMatrixLoadKHR => access(program, 3, MemoryAccess::MAKE_POINTER_VISIBLE),
        CooperativeMatrixStoreKHR => access(program, 4, MemoryAccess::MAKE_POINTER_AVAILABLE),
        ImageRead | ImageSparseRead => texel(program, 2, ImageOperands::MAKE_TEXEL_VISIBLE),
        ImageWrite => texel(program, 3, ImageOperands::MAKE_TEXEL_AVAILABLE),
        RawAccessChainNV => drop_coherent(program, value),
        ControlBarrier => barrier(program, value, 1),
        MemoryBarrier => barrier(program, value, 0),
        _ if Op::Spirv(op).is_low_atomic() => narrow_scope(program, value, 1),
        _ => {}
    }
}

/// The scope of a coherent access follows all other parameters of its mask.
fn share(
    program: &mut Program,
    access: Value,
    mask_at: usize,
    sharing: Sharing,
    [non_private, coherent]: [u32; 2],
) {
    match sharing {
        Sharing::Private => {}
        Sharing::AtBarriers => add_to_mask(program, access, mask_at, non_private),
        Sharing::Coherent => {
            add_to_mask(program, access, mask_at, non_private | coherent);
            let scope = program.u32(Scope::QueueFamily as u32);
            program.set_operands(access, &[program.operands(access), &[scope]].concat());
        }
    }
}

fn add_to_mask(program: &mut Program, access: Value, mask_at: usize, bits: u32) {
    let old = program.operands(access).get(mask_at).and_then(|&it| program.as_constant(it));
    let mask = program.literal(old.unwrap_or(0) as u32 | bits);
    match old {
        Some(_) => program.set_operand(access, mask_at, mask),
        None => program.set_operands(access, &[program.operands(access), &[mask]].concat()),
    }
}

/// What GLSL's model calls the device is this one's queue family.
fn narrow_scope(program: &mut Program, value: Value, scope_at: usize) {
    if program.as_constant(program.operand(value, scope_at)) == Some(Scope::Device as u64) {
        let scope = program.u32(Scope::QueueFamily as u32);
        program.set_operand(value, scope_at, scope);
    }
}

/// The semantics follow the memory scope.
fn barrier(program: &mut Program, value: Value, scope_at: usize) {
    narrow_scope(program, value, scope_at);
    let [scope, semantics] = [scope_at, scope_at + 1]
        .map(|at| program.as_constant(program.operand(value, at)).unwrap_or(0) as u32);
    let mut semantics = MemorySemantics::from_bits_retain(semantics);
    // A hull shader's barrier no longer orders outputs by itself.
    if scope == Scope::Invocation as u32 {
        let group = program.u32(Scope::Workgroup as u32);
        program.set_operand(value, scope_at, group);
        semantics = MemorySemantics::OUTPUT_MEMORY | MemorySemantics::ACQUIRE_RELEASE;
    }
    if semantics.contains(MemorySemantics::ACQUIRE_RELEASE) {
        let all = semantics | MemorySemantics::MAKE_AVAILABLE | MemorySemantics::MAKE_VISIBLE;
        let all = program.u32(all.bits());
        program.set_operand(value, scope_at + 1, all);
    }
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::PassTest;

    fn test() -> PassTest<'static> {
        PassTest::new("resolve-bindings buffers bindings memory-model vulkan-memory-model")
            .options(|it| it.vulkan_memory_model = true)
    }

    /// Mask 32 is `NonPrivatePointer`, 8 `MakePointerAvailable`, and scope 5 the queue family.
    #[test]
    fn coherence_moves_from_the_variable_to_its_accesses() {
        let input = "resource r0 u0 RawBuffer globally_coherent
             resource r1 u1 RawBuffer
             dx.BufferStore handle=r0[0] coordinates=(0, undef) values=(1, undef, undef, undef) mask=1
             dx.BufferStore handle=r1[1] coordinates=(0, undef) values=(2, undef, undef, undef) mask=1
             return";
        test().check_lines(input, "OpStore", "OpStore %a, 1, #40, 5 \n OpStore %b, 2, #32");
        assert!(!test().output(input).contains("coherent"));
    }

    /// `MakeAvailable` and `MakeVisible` add 24576, and `OutputMemory` is 4096.
    #[test]
    fn barriers_make_writes_available_and_visible() {
        test().check(
            "dx.Barrier mode=9
             dx.Barrier mode=2
             OpControlBarrier 2, 4, 0
             return",
            "capability VulkanMemoryModel
             OpControlBarrier 2, 2, 24840
             OpMemoryBarrier 5, 26696
             OpControlBarrier 2, 2, 28680
             return",
        );
    }
}
