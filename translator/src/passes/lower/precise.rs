//! Makes all arithmetic precise, where the shader or the options ask for that.

use crate::Options;
use crate::analysis::Usage;
use crate::error::Result;
use crate::ir::{Flags, Program, Value};
use crate::shader::EntryPoint;

pub(crate) fn run(
    program: &mut Program,
    entry: &EntryPoint,
    options: &Options,
    usage: &mut Usage,
) -> Result<()> {
    if options.force_precise || entry.all_precise {
        let floats: Vec<Value> = program
            .instructions()
            .filter(|&it| program.ty(it).is_float() || program.as_call(it).is_some())
            .collect();
        floats.into_iter().for_each(|value| program.add_flags(value, Flags::PRECISE));
        usage.precise = true;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::passes::testing::{PassTest, check};

    const FREE: &str = "%sum: f32 = OpFAdd 1.0, 2.0
             %count: i32 = OpIAdd 1, 2
             return";
    const PRECISE: &str = "%sum: f32 = OpFAdd 1.0, 2.0 {precise}
             %count: i32 = OpIAdd 1, 2
             return";

    #[test]
    fn the_shader_or_an_option_makes_all_floats_precise() {
        PassTest::new("precise").check_unchanged(FREE);
        PassTest::new("precise").options(|it| it.force_precise = true).check(FREE, PRECISE);
        check("precise", &format!("all_precise \n {FREE}"), PRECISE);
    }
}
