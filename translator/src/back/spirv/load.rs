//! Reads a translation back, for tools.

use rspirv::binary::{Consumer, ParseAction, ParseResult, parse_words};
use rspirv::dr::{Instruction, Loader, Module, ModuleHeader};

use crate::ir::Spv;

/// As rspirv's `load_words`, which refuses `OpExecutionModeId`, and a non-semantic instruction
/// outside a function.
pub fn load_spirv(words: &[u32]) -> ParseResult<Module> {
    let mut reader =
        Reader { loader: Loader::new(), signals: Vec::new(), modes: Vec::new(), is_in_code: false };
    parse_words(words, &mut reader)?;
    let mut module = reader.loader.module();
    module.types_global_values.extend(reader.signals);
    module.execution_modes.extend(reader.modes);
    Ok(module)
}

struct Reader {
    loader: Loader,
    signals: Vec<Instruction>,
    modes: Vec<Instruction>,
    is_in_code: bool,
}

impl Consumer for Reader {
    fn initialize(&mut self) -> ParseAction {
        self.loader.initialize()
    }

    fn finalize(&mut self) -> ParseAction {
        self.loader.finalize()
    }

    fn consume_header(&mut self, header: ModuleHeader) -> ParseAction {
        self.loader.consume_header(header)
    }

    fn consume_instruction(&mut self, instruction: Instruction) -> ParseAction {
        self.is_in_code |= instruction.class.opcode == Spv::Function;
        if instruction.class.opcode == Spv::ExtInst && !self.is_in_code {
            self.signals.push(instruction);
            return ParseAction::Continue;
        } else if instruction.class.opcode == Spv::ExecutionModeId {
            self.modes.push(instruction);
            return ParseAction::Continue;
        }
        self.loader.consume_instruction(instruction)
    }
}
