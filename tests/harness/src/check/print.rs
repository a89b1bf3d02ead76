//! Prints buffers in the layout that `CHECK` lines are written against.

use crate::spec::{Buffer, Format, Pipeline};

/// A list goes on in a new line after this column.
const WRAP_COLUMN: usize = 70;

pub fn print(pipeline: &Pipeline) -> String {
    let mut out = String::from("Buffers:\n");
    pipeline.buffers.iter().for_each(|buffer| print_buffer(&mut out, buffer));
    out += "DescriptorSets:\n";
    pipeline.resources().for_each(|resource| out += &format!("  - Name: {}\n", resource.name));
    out
}

fn print_buffer(out: &mut String, buffer: &Buffer) {
    let Buffer { name, format, channels, stride, elements, counters, .. } = buffer;
    *out += &format!("  - Name: {name}\n    Format: {format:?}\n");
    let sizes =
        [("Channels", *channels, 1), ("Stride", *stride, 0), ("ArraySize", elements.len(), 1)];
    for (key, value, default) in sizes {
        if value != default {
            *out += &format!("    {key}: {value}\n");
        }
    }
    match counters[..] {
        [] => {}
        [counter] => *out += &format!("    Counter: {counter}\n"),
        _ => print_list(out, "    Counters:        ", counters.iter().map(u32::to_string)),
    }
    let values = |bytes| format.decode(bytes).map(|bits| show(*format, bits));
    if let [only] = &elements[..] {
        print_list(out, "    Data:            ", values(only));
    } else {
        *out += "    Data:\n";
        elements.iter().for_each(|element| print_list(out, "      - ", values(element)));
    }
    let [height, width, depth] = buffer.texels.map_or([0; 3], |it| [it.height, it.width, it.depth]);
    *out += "    OutputProps:\n";
    *out += &format!("      Height: {height}\n      Width: {width}\n      Depth: {depth}\n");
}

fn print_list(out: &mut String, lead: &str, items: impl Iterator<Item = String>) {
    let mut line = format!("{lead}[ ");
    for (index, item) in items.enumerate() {
        line += if index > 0 { ", " } else { "" };
        if line.len() > WRAP_COLUMN {
            out.extend([&line, "\n"]);
            line = " ".repeat(lead.len() + 2);
        }
        line += &item;
    }
    out.extend([&line, " ]\n"]);
}

pub fn show(format: Format, bits: u64) -> String {
    use Format::*;
    let unused = 64 - 8 * format.size();
    match format {
        Hex8 | Hex16 | Hex32 | Hex64 | Float16 => format!("0x{bits:X}"),
        UInt8 | UInt16 | UInt32 | UInt64 | Bool => bits.to_string(),
        Int8 | Int16 | Int32 | Int64 => ((bits << unused) as i64 >> unused).to_string(),
        Float32 | Float64 | Depth32 => general(format.float(bits)),
    }
}

/// C's `%g`.
fn general(value: f64) -> String {
    let scientific = format!("{value:.5e}");
    let Some((digits, exponent)) = scientific.split_once('e') else {
        return scientific.to_lowercase();
    };
    let trim = |text: &str| text.trim_end_matches('0').trim_end_matches('.').to_owned();
    match exponent.parse::<i32>().unwrap_or_default() {
        5 => format!("{value:.0}"),
        exponent @ -4..5 => trim(&format!("{value:.*}", (5 - exponent) as usize)),
        exponent => format!("{}e{exponent:+03}", trim(digits)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn floats_print_as_in_c() {
        let values = [0.0, 20.0, 12.0000001, 100000.0, 1e6, 0.0001, -1.12e-38, f64::NAN];
        let printed = ["0", "20", "12", "100000", "1e+06", "0.0001", "-1.12e-38", "nan"];
        assert_eq!(values.map(super::general), printed);
    }
}
