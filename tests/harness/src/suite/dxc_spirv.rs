//! Gives DXC's own SPIR-V the bindings that Ferry would, so that it can give a second opinion.

use anyhow::{Result, anyhow};
use rspirv::binary::Assemble;
use rspirv::dr::{Module, Operand};
use rspirv::spirv::{Decoration, Word};

pub fn add_flags(arguments: &mut Vec<String>) {
    let shifts = ferry_ext::DxilRegisterShifts::default();
    let mut flags = String::from("-spirv -fspv-target-env=vulkan1.3");
    flags += " -fvk-support-nonzero-base-instance";
    for (class, shift) in [("t", shifts.t), ("u", shifts.u), ("s", shifts.s)] {
        flags += &format!(" -fvk-{class}-shift {shift} all");
    }
    if arguments.iter().any(|argument| argument.starts_with("ps_")) {
        flags += " -fvk-use-dx-position-w";
    }
    if !arguments.iter().any(|argument| argument.ends_with("-layout")) {
        flags += " -fvk-use-dx-layout";
    }
    arguments.splice(0..0, flags.split(' ').map(Into::into));
}

/// Takes out `[[vk::binding]]` and `[[vk::counter_binding]]`, which would overrule the shifts.
pub fn drop_vulkan_bindings(source: &mut String) {
    let attribute = regex_lite::Regex::new(r"\[\[\s*vk::(counter_)?binding[^\]]*\]\]");
    *source = attribute.expect("the pattern is valid").replace_all(source, "").into_owned();
}

/// DXC has no shift for counters, but names each `counter.var.` and its buffer's name.
pub fn move_counters(spirv: &[u8]) -> Result<Vec<u32>> {
    let words = ferry_ext::code_words(spirv);
    let mut module = rspirv::dr::load_words(&words).map_err(|error| anyhow!("{error}"))?;
    let names: Vec<(Word, String)> = (module.debug_names.iter())
        .filter_map(|name| match &name.operands[..] {
            [Operand::IdRef(id), Operand::LiteralString(name)] => Some((*id, name.clone())),
            _ => None,
        })
        .collect();
    let shifts = ferry_ext::DxilRegisterShifts::default();
    for (counter, name) in &names {
        let Some(buffer) = name.strip_prefix("counter.var.") else { continue };
        let mut buffers = names.iter().filter(|(_, name)| name == buffer);
        let of_buffer = buffers.find_map(|&(id, _)| binding_of(&mut module, id).copied());
        if let (Some(of_buffer), Some(binding)) = (of_buffer, binding_of(&mut module, *counter)) {
            *binding = of_buffer + shifts.counter - shifts.u;
        }
    }
    Ok(module.assemble())
}

fn binding_of(module: &mut Module, variable: Word) -> Option<&mut u32> {
    module.annotations.iter_mut().find_map(|annotation| match &mut annotation.operands[..] {
        [
            Operand::IdRef(id),
            Operand::Decoration(Decoration::Binding),
            Operand::LiteralBit32(at),
        ] => (*id == variable).then_some(at),
        _ => None,
    })
}
