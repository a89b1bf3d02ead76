//! Rasterizer-ordered views. Vulkan allows one critical section, outside all control flow, so it
//! spans the shader.

use super::pixel::runs_per_sample;
use crate::Stage;
use crate::analysis::Usage;
use crate::error::Result;
use crate::ir::{Capability, ExecutionMode, Family, Op, Program, Spv, Type, Value};
use crate::shader::EntryPoint;

pub(crate) fn run(program: &mut Program, entry: &EntryPoint, usage: &Usage) -> Result<()> {
    // For a view from a heap, no shader flag says that it is ordered.
    let mut shapes = program.resources.values().iter().filter_map(|resource| resource.shape);
    if entry.stage != Stage::Pixel || !shapes.any(|shape| shape.rasterizer_ordered) {
        return Ok(());
    }
    let (capability, mode) = match runs_per_sample(entry, usage) {
        true => {
            (Capability::FragmentShaderSampleInterlockEXT, ExecutionMode::SampleInterlockOrderedEXT)
        }
        false => {
            (Capability::FragmentShaderPixelInterlockEXT, ExecutionMode::PixelInterlockOrderedEXT)
        }
    };
    program.capability(capability);
    program.mode(mode, &[]);
    program.at_entry().statement(Spv::BeginInvocationInterlockEXT, &[]);
    if !program.has_family(Family::Return) {
        return Ok(());
    }

    let exit = program.new_label();
    program.rewrite_instructions(Family::Return, |b, _| {
        b.jump(exit);
        Ok(Value::NONE)
    })?;
    let mut b = program.at_end();
    b.place(exit);
    b.statement(Spv::EndInvocationInterlockEXT, &[]);
    b.push(Op::Return, Type::VOID, &[]);
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::check;

    #[test]
    fn every_return_goes_through_one_end() {
        check(
            "interlock",
            r#"entry Pixel "main" 6.0
             resource r0 u0 RawBuffer rasterizer_ordered
             ^entry:
             branch true, ^left, ^right
             ^left:
             return
             ^right:
             return"#,
            "capability FragmentShaderPixelInterlockEXT
             mode PixelInterlockOrderedEXT
             ^entry:
             OpBeginInvocationInterlockEXT
             branch true, ^left, ^right
             ^left:
             jump ^exit
             ^right:
             jump ^exit
             ^exit:
             OpEndInvocationInterlockEXT
             return",
        );
    }
}
