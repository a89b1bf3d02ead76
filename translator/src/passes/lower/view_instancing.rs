//! View instancing for a host that maps Direct3D's views to layers and viewports.
//!
//! With multiview, `ViewIndex` is the layer, and a specialization constant gives its `SV_ViewID`.
//! Multiview forbids a shader to choose a layer, so for one that does, the host draws once for each
//! view, and a buffer says which.

use super::built_ins;
use crate::analysis::Usage;
use crate::error::Result;
use crate::host::ViewInstancing;
use crate::ir::{
    Arg, Builder, BuiltIn, Decoration, DxOp, Family, Program, Spv, StorageClass, Type, Value,
};
use crate::shader::{ComponentType, Element, EntryPoint, Interpolation, SystemValue};
use crate::{Error, Slot, Stage};

const LAYER: SystemValue = SystemValue::RenderTargetArrayIndex;
const VIEWPORT: SystemValue = SystemValue::ViewportArrayIndex;

pub(crate) fn uses_multiview(entry: &EntryPoint, views: ViewInstancing) -> bool {
    let outputs = if entry.mesh.is_some() { &entry.patch_constants } else { &entry.outputs };
    views.view_ids.is_some() && outputs.iter().all(|output| output.system_value != LAYER)
}

pub(crate) fn run(
    program: &mut Program,
    entry: &mut EntryPoint,
    usage: &Usage,
    views: Option<ViewInstancing>,
) -> Result<()> {
    use Stage::{Domain, Geometry, Mesh, Vertex};
    let last = views
        .filter(|it| it.is_last_stage && matches!(entry.stage, Vertex | Domain | Geometry | Mesh));
    if last.is_none() && !usage.has(DxOp::ViewID) {
        return Ok(());
    }
    let b = &mut program.at_entry();
    let (view, layer) = match views {
        Some(views) => find_view(b, entry, views)?,
        None => (b.u32(0), None),
    };
    let mut offsets = Vec::new();
    if let Some(views) = last {
        let viewport = views.viewports.map(|id| {
            let viewports = b.spec_constant(id, Type::I32, 0);
            field(b, viewports, view, 8)
        });
        for (system_value, amount) in [(LAYER, layer), (VIEWPORT, viewport)] {
            amount.inspect(|&amount| add_offsets(entry, system_value, amount, &mut offsets));
        }
        if let Some(slot) = views.mask {
            let mask = first_word(b, slot);
            let is_drawn = field(b, mask, view, 1);
            let is_drawn = b.differ(is_drawn, 0);
            skip_unless(b, entry, is_drawn);
        }
    }
    let new = || offsets.iter().filter(|offset| offset.is_new);
    if matches!(entry.stage, Vertex | Domain) {
        new().for_each(|offset| offset.store(b, None));
    }

    let store = if entry.stage == Mesh { DxOp::StorePrimitiveOutput } else { DxOp::StoreOutput };
    program.rewrite(Family::Io, |b, call| {
        match call.op {
            DxOp::ViewID => return Ok(view),
            DxOp::EmitStream | DxOp::EmitThenCutStream => {
                let stream = b.immediate(call[Arg::Stream])?;
                new().filter(|it| it.stream == stream).for_each(|it| it.store(b, None));
            }
            op if op == store => {
                let id = b.immediate(call[Arg::Element])?;
                if let Some(offset) = offsets.iter().find(|it| it.output == id && !it.is_new) {
                    let own = b.value_to_component(call[Arg::Source], Type::I32);
                    let sum = b.add(own, offset.amount);
                    b.set_named_operand(call, Arg::Source, sum);
                }
            }
            _ => {}
        }
        Ok(call.value)
    })?;
    match entry.threads.filter(|_| new().next().is_some()) {
        Some(threads) => store_for_primitives(program, threads, &offsets),
        None => Ok(()),
    }
}

/// `SV_ViewID`, and the first layer if the shader must send its primitives there.
fn find_view(
    b: &mut Builder,
    entry: &EntryPoint,
    views: ViewInstancing,
) -> Result<(Value, Option<Value>)> {
    if let Some(id) = views.view_ids.filter(|_| uses_multiview(entry, views)) {
        let ids = b.spec_constant(id, Type::I32, 0);
        let layer = built_ins::read(b, entry.stage, BuiltIn::ViewIndex);
        return Ok((field(b, ids, layer, 2), None));
    }
    let cause = "the shader cannot use multiview, and the host has given no buffer of view offsets";
    let word = first_word(b, views.offsets.ok_or_else(|| Error::Options(cause.into()))?);
    Ok((b.and(word, 0xffff), Some(b.shr(word, 16))))
}

fn first_word(b: &mut Builder, Slot { set, binding }: Slot) -> Value {
    let (ty, zero) = (b.block_type(Type::I32.times(4), Some(1), 0), b.u32(0));
    let buffer = b.global(StorageClass::Uniform, ty, None);
    b.decorate_with(buffer, Decoration::DescriptorSet, set);
    b.decorate_with(buffer, Decoration::Binding, binding);
    let pointer = b.element(Type::I32, buffer, zero, Some(zero));
    b.load(pointer)
}

/// One of the fields of `bits` bits that fill a word.
fn field(b: &mut Builder, word: Value, index: Value, bits: u32) -> Value {
    let operands = [word, b.mul(index, u64::from(bits)), b.u32(bits)];
    b.value(Spv::BitFieldUExtract, Type::I32, &operands)
}

/// A view that the mask leaves out emits nothing, or only vertices that are clipped.
fn skip_unless(b: &mut Builder, entry: &EntryPoint, is_drawn: Value) {
    let position = entry.outputs.iter().position(|it| it.system_value == SystemValue::Position);
    if let (Stage::Vertex | Stage::Domain, Some(id)) = (entry.stage, position) {
        let is_skipped = b.not(is_drawn);
        let skipped = b.begin_if(is_skipped);
        for column in 0..entry.outputs[id].columns {
            let (column, outside) = (b.constant(Type::I8, column.into()), b.float(Type::F32, -1.0));
            let operands = [b.u32(id as u32), b.u32(0), column, outside];
            b.dx(DxOp::StoreOutput, Type::VOID, &operands);
        }
        b.end_if(skipped);
    }
    b.return_unless(is_drawn);
}

/// What a view adds to the layer or the viewport that an output holds.
struct Offset {
    output: u32,
    stream: u32,
    amount: Value,
    /// The shader had no such output.
    is_new: bool,
}

impl Offset {
    fn store(&self, b: &mut Builder, primitive: Option<Value>) {
        let mut operands = vec![b.u32(self.output), b.u32(0), b.constant(Type::I8, 0), self.amount];
        operands.extend(primitive);
        let op = if primitive.is_some() { DxOp::StorePrimitiveOutput } else { DxOp::StoreOutput };
        b.dx(op, Type::VOID, &operands);
    }
}

/// One for each stream that has the system value. If none has, the rasterized one gets it.
fn add_offsets(
    entry: &mut EntryPoint,
    system_value: SystemValue,
    amount: Value,
    offsets: &mut Vec<Offset>,
) {
    let stream = entry.first_stream_with_position();
    let outputs =
        if entry.mesh.is_some() { &mut entry.patch_constants } else { &mut entry.outputs };
    let is_new = outputs.iter().all(|output| output.system_value != system_value);
    if is_new {
        outputs.push(Element {
            semantic: "",
            indices: vec![0],
            system_value,
            component: ComponentType::Unsigned,
            interpolation: Interpolation::Flat,
            columns: 1,
            first_row: None,
            first_column: 0,
            stream,
        });
    }
    let alike = (0..).zip(&*outputs).filter(|(_, it)| it.system_value == system_value);
    offsets.extend(alike.map(|(output, it)| Offset { output, stream: it.stream, amount, is_new }));
}

/// The threads of a group share its primitives out, once their count is set.
fn store_for_primitives(
    program: &mut Program,
    threads: [u32; 3],
    offsets: &[Offset],
) -> Result<()> {
    let threads = u64::from(threads.iter().product::<u32>());
    program.rewrite(Family::Mesh, |b, call| {
        if call.op == DxOp::SetMeshOutputCounts {
            let (b, [_, count]) = (&mut b.after(call.value), call.array(Arg::Counts));
            let thread = built_ins::read(b, Stage::Mesh, BuiltIn::LocalInvocationIndex);
            let (rounds, round) = b.begin_rounds();
            let first = b.mul(round, threads);
            let primitive = b.add(first, thread);
            let exists = b.below(primitive, count);
            let open = b.begin_if(exists);
            offsets.iter().filter(|it| it.is_new).for_each(|it| it.store(b, Some(primitive)));
            b.end_if(open);
            let is_done = b.not(exists);
            b.end_rounds_when(rounds, is_done);
        }
        Ok(call.value)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::{Graphics, Host};
    use crate::passes::testing::PassTest;

    const MULTIVIEW: ViewInstancing = ViewInstancing {
        is_last_stage: true,
        view_ids: Some(7),
        viewports: None,
        offsets: None,
        mask: None,
    };
    const SLOT: Option<Slot> = Some(Slot { set: 2, binding: 3 });
    const READS_VIEW: &str = r#"entry Vertex "main" 6.1
        output 0 {semantic="A" component=Unsigned columns=1 first_row=0}
        %view: i32 = dx.ViewID
        dx.StoreOutput element=0 row=0 column=0 source=%view
        return"#;
    const WRITES_LAYER: &str = r#"entry Vertex "main" 6.1
        output 0 {semantic="L" system_value=RenderTargetArrayIndex component=Unsigned columns=1 first_row=0}
        dx.StoreOutput element=0 row=0 column=0 source=5
        return"#;

    fn test(passes: &str, views: Option<ViewInstancing>) -> PassTest<'_> {
        let graphics = Graphics { views, ..Graphics::default() };
        PassTest::new(passes).host(Host { graphics, ..Host::default() })
    }

    #[test]
    fn a_pipeline_without_views_has_view_0() {
        test("view-instancing", None)
            .check(READS_VIEW, "dx.StoreOutput element=0 row=0 column=0 source=0 \n return");
    }

    #[test]
    fn multiview_maps_the_layer_to_its_view_and_that_to_its_viewport() {
        test("view-instancing io", Some(ViewInstancing { viewports: Some(8), ..MULTIVIEW })).check(
            READS_VIEW,
            r#"output 1 {semantic="" system_value=ViewportArrayIndex component=Unsigned interpolation=Flat columns=1}
             global @ids: i32 = 0 {SpecId=7}
             global @layer: ptr<Input, i32> {BuiltIn=ViewIndex}
             global @viewports: i32 = 0 {SpecId=8}
             global @a: ptr<Output, i32> {Location=0, Flat}
             global @own: ptr<Private, i32>
             global @viewport: ptr<Output, i32> {BuiltIn=ViewportIndex}
             %layer: i32 = OpLoad @layer {invariant}
             %pair: i32 = OpIMul %layer, 2
             %view: i32 = OpBitFieldUExtract @ids, %pair, 2
             %byte: i32 = OpIMul %view, 8
             %viewport: i32 = OpBitFieldUExtract @viewports, %byte, 8
             OpStore @own, %viewport
             OpStore @a, %view
             %copy: i32 = OpLoad @own
             OpStore @viewport, %copy
             return"#,
        );
    }

    #[test]
    fn a_shader_that_chooses_its_layer_adds_that_of_the_view() {
        test("view-instancing", Some(MULTIVIEW)).check_error(WRITES_LAYER, "cannot use multiview");
        test("view-instancing dead-code", Some(ViewInstancing { offsets: SLOT, ..MULTIVIEW }))
            .check(
            WRITES_LAYER,
            "global @offsets: ptr<Uniform, block<packed<i32x4, 1>>> {DescriptorSet=2, Binding=3}
             %pointer: ptr<Uniform, i32> = OpAccessChain @offsets, 0, 0, 0
             %word: i32 = OpLoad %pointer {invariant}
             %first: i32 = OpShiftRightLogical %word, 16
             %layer: i32 = OpIAdd 5, %first
             dx.StoreOutput element=0 row=0 column=0 source=%layer
             return",
        );
    }

    #[test]
    fn a_view_that_is_masked_gets_a_position_that_is_clipped() {
        test("view-instancing", Some(ViewInstancing { mask: SLOT, ..MULTIVIEW })).check_lines(
            r#"entry Vertex "main" 6.1
             output 0 {semantic="SV_Position" system_value=Position columns=4 first_row=0}
             dx.StoreOutput element=0 row=0 column=3 source=1.0
             return"#,
            "column=3 return Equal",
            "%is_drawn: bool = OpINotEqual %bit, 0
             dx.StoreOutput element=0 row=0 column=3 source=-1.0
             return
             dx.StoreOutput element=0 row=0 column=3 source=1.0
             return",
        );
    }

    #[test]
    fn the_threads_of_a_mesh_shader_send_each_primitive_to_the_layer() {
        let views = ViewInstancing { view_ids: None, offsets: SLOT, ..MULTIVIEW };
        test("view-instancing", Some(views)).check_lines(
            r#"entry Mesh "main" 6.5
             threads [2, 2, 1]
             mesh {output=Line max_vertices=4 max_primitives=9}
             dx.SetMeshOutputCounts counts=(4, 7)
             return"#,
            "dx. IMul LessThan Shift",
            "%layer: i32 = OpShiftRightLogical %word, 16
             dx.SetMeshOutputCounts counts=(4, 7)
             %first: i32 = OpIMul %round, 4
             %exists: bool = OpULessThan %primitive, 7
             dx.StorePrimitiveOutput element=0 row=0 column=0 source=%layer vertex=%primitive",
        );
    }
}
