//! Writes a program as HLSL.

use super::LANES;
use super::syntax::{
    Condition, Expression, FIRST_LOCAL, GLOBAL_DECLARATIONS, LOCAL_DECLARATIONS, LoopKind, Model,
    Place, Program, RESULT, Statement, VARIABLES, initial_factor, result,
};
use std::fmt;

/// The upper half of a value counts too, whatever the width of the place.
const FOLD: &str = "uint64_t fold(uint64_t value) { return value ^ value >> 32; }";

/// What Shader Model 5 writes differently.
const MODEL_FIVE: &[(&str, &str)] = &[
    (" ^ value >> 32", ""),
    ("16_t", ""),
    ("32_t", ""),
    ("64_t", ""),
    ("ull", "u"),
    // `vkd3d-compiler` 2.1 reads the wrong element of a groupshared array of arrays.
    ("common[32][2]", "common[64]"),
    ("common[lane][", "common[2 * lane + "),
    ("% 32][", "% 32 * 2 + "),
];

#[derive(Default)]
struct Writer {
    model: Model,
    text: String,
    indent: usize,
    loops: usize,
}

pub fn source(&Program { model, ref functions }: &Program) -> String {
    let text = format!("{GLOBAL_DECLARATIONS}{FOLD}\n");
    let mut writer = Writer { model, text, ..Writer::default() };
    for (index, body) in functions.iter().enumerate() {
        let mut first_variable = FIRST_LOCAL;
        if index + 1 < functions.len() {
            writer.line(&format!("\nuint f{index}(uint seed) {{"));
        } else {
            writer.line(&format!("\n[numthreads({LANES}, 1, 1)]"));
            writer.line("void main(uint index : SV_GroupIndex) {");
            writer.line("  lane = index; uint seed = Results[lane];");
            first_variable = RESULT + 1;
        }
        writer.line(&format!("  {LOCAL_DECLARATIONS}"));
        for (variable, declared) in VARIABLES.iter().enumerate().skip(first_variable) {
            for index in 0..declared.length {
                let path = declared.path.replace('#', &index.to_string());
                let factor = initial_factor(variable, index) & u64::MAX >> (64 - model.bits(64));
                writer.line(&format!("  {path} = fold(seed * {factor}ull);"));
            }
        }
        writer.block(body);
        writer.line("}");
    }
    match model {
        Model::Five => {
            MODEL_FIVE.iter().fold(writer.text, |text, (old, new)| text.replace(old, new))
        }
        Model::Six => writer.text,
    }
}

impl Writer {
    fn line(&mut self, line: &str) {
        self.text += &format!("{}{line}\n", "  ".repeat(self.indent));
    }

    fn block(&mut self, body: &[Statement]) {
        self.indent += 1;
        body.iter().for_each(|statement| self.statement(statement));
        self.indent -= 1;
    }

    /// The value comes first, since a call can change the place and its index.
    fn mix(&mut self, place: &Place, value: &str) {
        let bits = VARIABLES[place.variable].bits;
        self.line(&format!("{{ uint{bits}_t x = fold({value}); {place} = {place} * 33 + x; }}"));
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Mix(place, value) => self.mix(place, &value.to_string()),
            Statement::Assign(place, value) => self.line(&format!("{place} = {value};")),
            Statement::Call(place, callee, value) => {
                self.mix(place, &format!("f{callee}({value})"))
            }
            Statement::Wave(place, op, value) => {
                self.mix(place, &op.hlsl.replace("$a", &format!("(uint){value}")));
            }
            Statement::Exchange { distance, word } => {
                self.line("GroupMemoryBarrierWithGroupSync();");
                self.mix(&result(), &format!("common[(lane + {distance}) % {LANES}][{word}]"));
                self.line("GroupMemoryBarrierWithGroupSync();");
            }
            Statement::If { attribute, condition, arms: [then, otherwise] } => {
                self.line(&format!("{attribute}if ({condition}) {{"));
                self.block(then);
                if !otherwise.is_empty() {
                    self.line("} else {");
                    self.block(otherwise);
                }
                self.line("}");
            }
            Statement::Loop { kind, limit, body } => self.loop_statement(*kind, limit, body),
            Statement::Switch(selector, cases) => {
                self.line(&format!("switch ((uint){selector} & 7) {{"));
                for case in cases {
                    for label in &case.labels {
                        self.line(&label.map_or("default:".into(), |it| format!("case {it}:")));
                    }
                    self.block(&case.body);
                }
                // The last label needs a statement.
                self.line(if self.model == Model::Six { "; }" } else { "}" });
            }
            Statement::Break => self.line("break;"),
            Statement::Continue => self.line("continue;"),
            Statement::Return(None) => self.line("return;"),
            Statement::Return(Some(value)) => self.line(&format!("return {value};")),
        }
    }

    fn loop_statement(&mut self, kind: LoopKind, limit: &Expression, body: &[Statement]) {
        let (i, limit) = (format!("i{}", self.loops), format!("((uint){limit} & 3)"));
        let (head, tail) = match kind {
            LoopKind::For => (format!("for (; {i} < {limit}; {i}++) {{"), String::new()),
            LoopKind::DoWhile => ("do {".into(), format!(" while (++{i} < {limit});")),
            LoopKind::Endless => {
                (format!("while (true) {{ if ({i}++ >= {limit}) break;"), String::new())
            }
        };
        self.line(&format!("{{ uint {i} = 0; [loop] {head}"));
        self.loops += 1;
        self.block(body);
        self.loops -= 1;
        self.line(&format!("}}{tail} }}"));
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let declared = &VARIABLES[self.variable];
        let index = match *self.index {
            Expression::Constant { value, .. } => {
                (value as u32 % declared.length as u32).to_string()
            }
            ref index => format!("(uint){index} % {}", declared.length),
        };
        f.write_str(&declared.path.replace('#', &index))
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Constant { bits, value } => write!(f, "(uint{bits}_t){value}ull"),
            Self::Read(place) => write!(f, "{place}"),
            Self::Counter(depth) => write!(f, "i{depth}"),
            Self::Apply { operation, bits, operands } => {
                let text = (operation.hlsl.replace("$S", &format!("int{bits}_t")))
                    .replace("$F", &format!("float{bits}_t"))
                    .replace("$M", &(bits - 1).to_string())
                    .replace("$a", &format!("(uint{bits}_t){}", operands[0]))
                    .replace("$b", &format!("(uint{bits}_t){}", operands[1]));
                write!(f, "(uint{bits}_t)({text})")
            }
            Self::Choose(parts) => {
                let (condition, then, otherwise) = &**parts;
                write!(f, "({condition} ? (uint){then} : (uint){otherwise})")
            }
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Below(value, limit) => write!(f, "({value} & 7) < {limit}"),
            Self::And(sides) => write!(f, "({} && {})", sides[0], sides[1]),
            Self::Or(sides) => write!(f, "({} || {})", sides[0], sides[1]),
        }
    }
}
