//! Games let one thread group wait for another, which hangs unless both get their turn.

use super::{Definition, Phase};
use crate::error::Result;
use crate::host::Note;
use crate::ir::Program;

pub(super) const WORKAROUND: Definition = Definition {
    name: "concurrent-groups",
    description: "Asks the driver to give all thread groups their turn, by instruction 15 of \
        `NonSemantic.dxil-spirv.quirks`. A driver that does not know it ignores it.",
    phase: Phase::Final,
    run: |u| run(&mut u.program),
};

fn run(program: &mut Program) -> Result<()> {
    let set = "NonSemantic.dxil-spirv.quirks";
    program.declarations.signals.push(Note { set, number: 15, tag: None, words: Vec::new() });
    Ok(())
}

#[cfg(test)]
mod tests {
    use rspirv::dr::Operand;

    use crate::{Options, Target, parse, translate};

    #[test]
    fn the_module_holds_the_signal() {
        let blob = include_bytes!("../../../tests/shaders/in-range.dxil");
        let mut options = Options::default();
        options.workarounds.insert(super::WORKAROUND.name.parse().unwrap());
        let translation = translate(&[&parse(blob).unwrap()], "main", &options, &Target::default());
        let module = crate::internal::load_spirv(&translation.unwrap().words).unwrap();
        let name = [Operand::from("NonSemantic.dxil-spirv.quirks")];
        let set = module.ext_inst_imports.iter().find(|it| it.operands == name).unwrap();
        let signal = [Operand::IdRef(set.result_id.unwrap()), Operand::LiteralExtInstInteger(15)];
        assert!(module.types_global_values.iter().any(|it| it.operands == signal));
    }
}
