//! Writes programs as textual DXIL.

use super::floats::half_bits;
use super::memory::{LOCAL_CELLS, first_cell};
use super::syntax::{INPUTS, Kind, Operand, Phi, Program, RESULTS, ROW_WORDS, Statement};
use crate::LANES;
use std::fmt;

/// A library with one compute shader for each program.
pub fn library(programs: &[Program]) -> String {
    let (mut list, mut text) = (String::new(), String::new());
    for (program, id) in programs.iter().zip((20..).step_by(3)) {
        let (name, [x, y, z]) = (program.name(), program.threads);
        list += &format!(", !{id}");
        text += &function(program);
        text += &format!("!{id} = !{{void ()* @{name}, !\"{name}\", null, null, !{}}}\n", id + 1);
        text += &format!("!{} = !{{i32 8, i32 5, i32 4, !{}}}\n", id + 1, id + 2);
        text += &format!("!{} = !{{i32 {x}, i32 {y}, i32 {z}}}\n", id + 2);
    }
    include_str!("frame.ll").replace("ENTRIES", &list).replace("PROGRAMS", &text)
}

#[derive(Default)]
struct Writer {
    lines: Vec<String>,
    /// Counts the labels and the values that have no id.
    names: usize,
    block: String,
}

pub fn function(program: &Program) -> String {
    let mut writer = Writer::default();
    writer.prologue();
    for (word, code) in program.results.iter().enumerate() {
        writer.code(code);
        writer.store_result(word);
    }
    writer.barrier();
    for own in ["%cell0", "%cell1"] {
        for array in ["marks", "sums"] {
            let (pointer, value) = (writer.cell(array, own), writer.name("%t"));
            writer.write(&format!("{value} = load i32, {pointer}, align 4"));
            writer.observe(&value);
        }
    }
    writer.store_result(RESULTS);
    let arrays = ["table", "marks", "sums"]
        .map(|name| format!("@$P.{name} = addrspace(3) global [$L x i32] undef, align 4\n"));
    let (arrays, body) = (arrays.concat(), writer.lines.join("\n"));
    format!(
        "; threads {:?}\n{arrays}define void @$P() {{\n{body}\n  ret void\n}}\n",
        program.threads
    )
    .replace("$L", &program.length.to_string())
    .replace("$P", &program.name())
}

/// What surrounds the code.
impl Writer {
    fn prologue(&mut self) {
        self.start("entry");
        self.write(&format!(
            "%result = alloca i32, align 4; %local = alloca [{LOCAL_CELLS} x i32], align 4"
        ));
        self.write("store i32 0, i32* %result, align 4");
        let handles = [
            ("raw", 0, 0),
            ("structured", 0, 1),
            ("rows", 1, 0),
            ("scratch", 1, 1),
            ("constants", 2, 0),
        ];
        for (name, class, id) in handles {
            let call =
                format!("@dx.op.createHandle(i32 57, i8 {class}, i32 {id}, i32 {id}, i1 false)");
            self.write(&format!("%{name} = call %dx.types.Handle {call}"));
        }
        for (axis, id) in (0..3).zip(INPUTS.len()..) {
            self.write(&format!(
                "%v{id} = call i32 @dx.op.threadIdInGroup.i32(i32 95, i32 {axis})"
            ));
        }
        let lane = format!("%v{}", INPUTS.len() + 3);
        self.write(&format!("{lane} = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)"));
        self.write(&format!("%row = mul i32 {lane}, {}; %last = add i32 $L, -1", 4 * ROW_WORDS));
        for (id, kind) in INPUTS.into_iter().enumerate() {
            let (offset, ty) = (self.offset_of(id), "%dx.types.ResRet.i32");
            let operands =
                format!("i32 139, %dx.types.Handle %rows, i32 {offset}, i32 undef, i8 1, i32 4");
            self.write(&format!("%in{id} = call {ty} @dx.op.rawBufferLoad.i32({operands})"));
            self.write(&match kind {
                Kind::Int => format!("%v{id} = extractvalue {ty} %in{id}, 0"),
                _ => format!(
                    "%w{id} = extractvalue {ty} %in{id}, 0; %v{id} = bitcast i32 %w{id} to float"
                ),
            });
        }
        for cell in 0..LOCAL_CELLS {
            let array = format!("[{LOCAL_CELLS} x i32]");
            self.write(&format!(
                "%l{cell} = getelementptr {array}, {array}* %local, i32 0, i32 {cell}"
            ));
            self.write(&format!("store i32 {}, i32* %l{cell}, align 4", first_cell(cell)));
        }
        // Each lane fills two cells of each array, and reads them at the end.
        for own in 0..2 {
            self.write(&format!("%far{own} = add i32 {lane}, {}", own * LANES));
            self.write(&format!(
                "%cell{own} = call i32 @dx.op.binary.i32(i32 40, i32 %far{own}, i32 %last)"
            ));
            self.write(&format!("%first{own} = add i32 %cell{own}, {}", first_cell(0)));
            for array in ["table", "marks", "sums"] {
                let pointer = self.cell(array, &format!("%cell{own}"));
                self.write(&format!("store i32 %first{own}, {pointer}, align 4"));
            }
        }
        self.barrier();
    }

    fn barrier(&mut self) {
        self.write("call void @dx.op.barrier(i32 80, i32 9)");
    }

    /// A pointer with its type.
    fn cell(&mut self, array: &str, index: &str) -> String {
        let (pointer, base) = (self.name("%t"), format!("[$L x i32] addrspace(3)* @$P.{array}"));
        self.write(&format!(
            "{pointer} = getelementptr inbounds [$L x i32], {base}, i32 0, i32 {index}"
        ));
        format!("i32 addrspace(3)* {pointer}")
    }

    fn offset_of(&mut self, word: usize) -> String {
        let offset = self.name("%t");
        self.write(&format!("{offset} = add i32 %row, {}", 4 * word));
        offset
    }

    fn observe(&mut self, value: &str) {
        let text = "$r.o = load i32, i32* %result, align 4; $r.m = mul i32 $r.o, 33; \
            $r = add i32 $r.m, $a; store i32 $r, i32* %result, align 4";
        let name = self.name("%t");
        self.write(&text.replace("$r", &name).replace("$a", value));
    }

    fn store_result(&mut self, word: usize) {
        let (offset, value) = (self.offset_of(word), self.name("%t"));
        self.write(&format!(
            "{value} = load i32, i32* %result, align 4; store i32 0, i32* %result, align 4; \
             call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %rows, i32 {offset}, \
             i32 undef, i32 {value}, i32 undef, i32 undef, i32 undef, i8 1, i32 4)"
        ));
    }
}

impl Writer {
    fn write(&mut self, text: &str) {
        self.lines.extend(text.split(';').map(|line| format!("  {}", line.trim())));
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn start(&mut self, label: &str) {
        self.lines.push(format!("{label}:"));
        self.block = label.into();
    }

    fn phis(&mut self, phis: &[Phi], [first, second]: [&str; 2]) {
        for Phi { id, sources: [a, b] } in phis {
            self.write(&format!("%v{id} = phi {} [{a}, %{first}], [{b}, %{second}]", a.kind()));
        }
    }

    fn code(&mut self, code: &[Statement]) {
        code.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Apply { id, operation, operands } => {
                let named = ["$a", "$b", "$c"].into_iter().zip(operands);
                let text = operation.text.replace("$r", &format!("%v{id}"));
                self.write(
                    &named.fold(text, |text, (name, it)| text.replace(name, &it.to_string())),
                );
            }
            Statement::Observe(value) => self.observe(&value.to_string()),
            Statement::If { condition, arms, phis } => {
                let [then, otherwise, merge] = ["then", "else", "merge"].map(|it| self.name(it));
                // As from DXC, an arm without code has no block.
                let is_skipped = |arm: usize| arms[arm].is_empty() && !arms[1 - arm].is_empty();
                let labels = [(0, &then), (1, &otherwise)];
                let [a, b] =
                    labels.map(|(arm, label)| if is_skipped(arm) { &merge } else { label });
                self.write(&format!("br i1 {condition}, label %{a}, label %{b}"));
                let mut ends = [self.block.clone(), self.block.clone()];
                for (arm, label) in labels.into_iter().filter(|&(arm, _)| !is_skipped(arm)) {
                    self.start(label);
                    self.code(&arms[arm]);
                    self.write(&format!("br label %{merge}"));
                    ends[arm] = self.block.clone();
                }
                self.start(&merge);
                self.phis(phis, [&ends[0], &ends[1]]);
            }
            Statement::Loop { phis, parts: [(head, enters), (tail, repeats)] } => {
                let [header, body, latch, exit] =
                    ["loop", "body", "latch", "exit"].map(|it| self.name(it));
                let before = self.block.clone();
                let branch = |condition: &Operand, target: &str| match condition {
                    Operand::Constant(..) => format!("br label %{target}"),
                    _ => format!("br i1 {condition}, label %{target}, label %{exit}"),
                };
                self.write(&format!("br label %{header}"));
                self.start(&header);
                self.phis(phis, [&before, &latch]);
                self.code(head);
                self.write(&branch(enters, &body));
                self.start(&body);
                self.code(tail);
                self.write(&format!("br label %{latch}"));
                self.start(&latch);
                self.write(&branch(repeats, &header));
                self.start(&exit);
            }
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bool => "i1",
            Self::Int => "i32",
            Self::Float => "float",
            Self::Half => "half",
        })
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Value(_, id) => write!(f, "%v{id}"),
            Self::Constant(Kind::Bool | Kind::Int, bits) => write!(f, "{}", bits as i32),
            Self::Constant(Kind::Half, bits) => {
                write!(f, "0xH{:04X}", half_bits(f32::from_bits(bits)))
            }
            // LLVM spells a float as the double that equals it.
            Self::Constant(_, bits) => {
                write!(f, "0x{:016X}", f64::from(f32::from_bits(bits)).to_bits())
            }
        }
    }
}
