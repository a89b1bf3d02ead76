//! Textures that a host binds as input attachments: a load reads the pixel's own texel.

use super::descriptors::{self, image_type};
use crate::Stage;
use crate::binding::{BindingTable, Owner, accesses};
use crate::error::Result;
use crate::host::ViewForm;
use crate::ir::{
    Access, Arg, Capability, Dim, DxOp, Family, ImageOperands, ImageType, Op, Program, Spv, Type,
};

pub(crate) fn run(program: &mut Program, stage: Stage, table: &BindingTable) -> Result<()> {
    let is_attachment = |view| matches!(view, ViewForm::InputAttachment(_));
    if !table.host.as_ref().is_some_and(|it| it.placements.iter().any(|it| is_attachment(it.view)))
    {
        return Ok(());
    }
    accesses(program, |access, _, handle| {
        let row = program.ty(handle).resource().and_then(|id| table.rows[id]);
        let Some(row) = row.filter(|row| is_attachment(row.form.view)) else { return Ok(()) };
        if stage == Stage::Pixel && program.op(access) == Op::Dx(DxOp::TextureLoad) {
            return Ok(());
        }
        let cause = "is an input attachment, which only a pixel shader's Load can read";
        Err(table.refusal(Owner::Range(row.range), cause))
    })?;
    program.rewrite(Family::Texture, |b, call| {
        let is_load = call.op == DxOp::TextureLoad;
        if !is_load || !is_attachment(table.row(b, call[Arg::Handle]).form.view) {
            return Ok(call.value);
        }
        let (handle, zero) = (call[Arg::Handle], b.u32(0));
        let row = table.row(b, handle);
        let ty = ImageType {
            dimension: Dim::DimSubpassData,
            arrayed: false,
            storage: true,
            ..image_type(row)
        };
        b.capability(Capability::InputAttachment);
        let image = descriptors::load_image(b, row, handle, ty, Access::Read);
        let here = b.composite_constant(Type::I32.times(2), vec![zero, zero]);
        let operands = [image, here, b.literal(ImageOperands::SAMPLE.bits()), call[Arg::Level]];
        let count = if ty.multisampled { 4 } else { 2 };
        let texel = b.value(Spv::ImageRead, ty.texel.times(4), &operands[..count]);
        Ok(b.set_results(call, 5, |b, index, ty| {
            if index == 4 {
                return b.u32(1);
            }
            let component = b.lane(texel, index);
            b.component_to_value(component, ty)
        }))
    })
}
