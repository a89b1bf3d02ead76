//! Names from HLSL for values that have no variable of their own to carry one.

use crate::Field;
use crate::binding::BindingTable;
use crate::error::Result;
use crate::ir::{Arg, DxOp, Family, Program};
use crate::shader::{Range, Registers};
use crate::{Source, passes::lower::constant_buffers::ROW_BYTES};

/// Resources in a table share their heap's variable, and a root descriptor has none. So each
/// pointer to one gets its name.
pub(crate) fn resources(
    program: &mut Program,
    table: &BindingTable,
    is_hosted: bool,
) -> Result<()> {
    let is_shared = |source| matches!(source, Source::Table { .. } | Source::Address(_));
    if is_hosted && !table.options.debug_info
        || !table.rows.values().iter().flatten().any(|row| is_shared(row.source))
    {
        return Ok(());
    }
    for value in Vec::from_iter(program.family(Family::Binding)) {
        let Some(call) = program.as_call(value) else { continue };
        if matches!(call.op, DxOp::Descriptor | DxOp::Scene)
            && let row = table.row(program, call[Arg::Handle])
            && let (Range::Registers(registers), true) = (row.range, is_shared(row.source))
            && let Some(name) = table.names.name(registers)
        {
            program.name_result(value, name);
        }
    }
    Ok(())
}

/// A constant buffer is an array of rows in SPIR-V, so each value that is read gets its member's
/// name. Layouts are slow to read, which is why this is only for `debug-info`.
pub(crate) fn members(program: &mut Program, table: &BindingTable) -> Result<()> {
    if !table.options.debug_info {
        return Ok(());
    }
    let mut loads = Vec::new();
    for value in program.family(Family::ConstantBuffer) {
        let Some(call) = program.as_call(value) else { continue };
        let Range::Registers(registers) = table.row(program, call[Arg::Handle]).range else {
            continue;
        };
        if call.op == DxOp::CBufferLoad {
            loads.extend(
                program.as_constant(call[Arg::Offset]).map(|offset| (registers, offset, value)),
            );
        } else if let Some(row) = program.as_constant(call[Arg::Row]) {
            let (count, row_bytes) = (program.results(value).len(), u64::from(ROW_BYTES));
            let offset = |index: usize| row * row_bytes + index as u64 * row_bytes / count as u64;
            loads.extend(
                (0..count).map(|index| (registers, offset(index), program.result(value, index))),
            );
        }
    }
    let key = |it: &Registers| (it.space, it.first);
    let mut buffers: Vec<Registers> = loads.iter().map(|it| it.0).collect();
    buffers.sort_unstable_by_key(key);
    buffers.dedup_by_key(|it| key(it));
    // The code is right without names.
    let Ok(layouts) = table.names.fields(&buffers) else { return Ok(()) };
    for (registers, offset, value) in loads {
        let at = buffers.binary_search_by_key(&key(&registers), key).ok();
        if let Some(name) = at.and_then(|at| member_at(layouts.get(at)?, offset)) {
            program.name_result(value, &name);
        }
    }
    Ok(())
}

/// As in `lights[2].color`. An array of several dimensions has one index.
fn member_at(fields: &[Field], offset: u64) -> Option<String> {
    let field =
        fields.iter().filter(|it| u64::from(it.offset) <= offset).max_by_key(|it| it.offset)?;
    let (mut name, mut offset) = (field.name.clone(), offset - u64::from(field.offset));
    if !field.dimensions.is_empty() {
        let stride = element_rows(field).saturating_mul(ROW_BYTES.into());
        name += &format!("[{}]", offset / stride);
        offset %= stride;
    }
    Some(
        member_at(&field.fields, offset)
            .map_or_else(|| name.clone(), |inner| format!("{name}.{inner}")),
    )
}

/// The rows that one element of a field takes.
fn element_rows(field: &Field) -> u64 {
    let Some(scalar) = field.scalar else {
        let end = |it: &Field| {
            let rows = it
                .dimensions
                .iter()
                .fold(element_rows(it), |rows, &length| rows.saturating_mul(length.into()));
            rows.saturating_add((it.offset / ROW_BYTES).into())
        };
        return field.fields.iter().map(end).max().unwrap_or(1).max(1);
    };
    let is_by_column = field.rows > 1 && !field.is_row_major;
    let (vectors, length) =
        if is_by_column { (field.columns, field.rows) } else { (field.rows, field.columns) };
    let is_wide = scalar == "double" || scalar.contains("64");
    (u64::from(vectors) * if is_wide && length > 2 { 2 } else { 1 }).max(1)
}
