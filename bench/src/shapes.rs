//! Compute shaders that grow in one way each. They are textual DXIL, so no optimiser reshapes them.
//!
//! A body starts in `%b0` with the thread's index in `%v0`, and leaves its result in `%result`.

pub struct Shape {
    pub name: &'static str,
    /// The smaller of the two sizes.
    pub size: usize,
    pub body: fn(usize) -> String,
}

pub const SHAPES: &[Shape] = &[
    Shape { name: "loops in a row", size: 100, body: loops_in_a_row },
    Shape { name: "nested loops", size: 30, body: nested_loops },
    // Ferry nests up to 128 deep, and flattens what is deeper. The second pair has one of each.
    Shape { name: "nested branches", size: 12, body: nested_branches },
    Shape { name: "nested branches", size: 100, body: nested_branches },
    Shape { name: "nested branches", size: 1000, body: nested_branches },
    Shape { name: "exits from a loop", size: 100, body: loop_exits },
    Shape { name: "switch cases", size: 200, body: switch_cases },
    Shape { name: "cases that fall through", size: 200, body: falling_cases },
    Shape { name: "phis", size: 500, body: phis },
    Shape { name: "constants", size: 2000, body: constants },
    Shape { name: "resources", size: 100, body: resources },
    Shape { name: "instructions", size: 2000, body: straight_code },
];

impl Shape {
    pub fn text(&self, size: usize) -> String {
        let body = (self.body)(size);
        let buffers = 1 + body.matches("createHandle").count();
        let records = repeat(buffers, |i, _| {
            format!(
                "!{} = !{{i32 {i}, %Buffer* undef, !\"\", i32 0, i32 {i}, i32 1, i32 11, \
                 i1 false, i1 false, i1 false, null}}",
                10 + i
            )
        });
        let list: Vec<String> = (0..buffers).map(|i| format!("!{}", 10 + i)).collect();
        include_str!("frame.ll")
            .replace("RECORDS", &records)
            .replace("LIST", &list.join(", "))
            .replace("BODY", &body)
    }
}

/// Joins the text for each index, which is given with its successor.
pub fn repeat(count: usize, text: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|index| text(index, index + 1) + "\n").collect()
}

/// Gives `%v{count}` as the result.
fn chain(count: usize, link: impl Fn(usize, usize) -> String) -> String {
    repeat(count, link) + &format!("%result = add i32 %v{count}, 1")
}

fn loops_in_a_row(count: usize) -> String {
    chain(count, |i, next| {
        format!(
            "br label %l{i}
            l{i}: %p{i} = phi i32 [%v{i}, %b{i}], [%v{next}, %l{i}]
            %v{next} = mul i32 %p{i}, 3
            %c{i} = icmp ult i32 %v{next}, %v0
            br i1 %c{i}, label %l{i}, label %b{next}
            b{next}:"
        )
    })
}

fn nested_loops(count: usize) -> String {
    let heads = repeat(count, |i, next| {
        format!("br label %b{next}\nb{next}: %v{next} = phi i32 [%v{i}, %b{i}], [%w{i}, %e{next}]")
    });
    let tails = repeat(count, |done, _| {
        let (i, next) = (count - done - 1, count - done);
        format!(
            "e{next}: %w{i} = mul i32 %w{next}, 3
            %c{i} = icmp ult i32 %w{i}, %v0
            br i1 %c{i}, label %b{next}, label %e{i}"
        )
    });
    format!(
        "{heads}%w{count} = add i32 %v{count}, 1\nbr label %e{count}
        {tails}e0: %result = add i32 %w0, 1"
    )
}

fn nested_branches(count: usize) -> String {
    let heads = repeat(count, |i, next| {
        format!(
            "%v{next} = mul i32 %v{i}, 3
            %c{i} = icmp ult i32 %v{next}, %v0
            br i1 %c{i}, label %b{next}, label %e{i}
            e{i}: %p{i} = phi i32 [%v{next}, %b{i}], [%w{next}, %e{next}]
            %w{i} = add i32 %p{i}, %v0
            br label {}
            b{next}:",
            i.checked_sub(1).map_or("%end".into(), |outer| format!("%e{outer}"))
        )
    });
    format!(
        "{heads}br label %e{count}
        e{count}: %w{count} = add i32 %v{count}, 1\nbr label %e{}
        end: %result = add i32 %w0, 1",
        count - 1
    )
}

fn loop_exits(count: usize) -> String {
    let tests = repeat(count, |i, next| {
        format!(
            "%w{next} = mul i32 %w{i}, 3
            %c{i} = icmp ult i32 %w{next}, %v0
            br i1 %c{i}, label %e{i}, label %l{next}
            e{i}: %x{i} = xor i32 %w{next}, %v0\nbr label %end
            l{next}:"
        )
    });
    let incoming: Vec<String> = (0..count).map(|i| format!("[%x{i}, %e{i}]")).collect();
    format!(
        "br label %l0\nl0: %w0 = phi i32 [%v0, %b0], [%w{count}, %l{count}]
        {tests}br label %l0\nend: %result = phi i32 {}",
        incoming.join(", ")
    )
}

fn switch(count: usize) -> String {
    let cases = repeat(count, |i, next| format!("i32 {i}, label %b{next}"));
    format!("switch i32 %v0, label %end [{cases}]\n")
}

fn switch_cases(count: usize) -> String {
    let arms =
        repeat(count, |i, next| format!("b{next}: %v{next} = mul i32 %v0, {i}\nbr label %end"));
    let incoming = repeat(count, |_, next| format!(", [%v{next}, %b{next}]"));
    format!("{}{arms}end: %result = phi i32 [0, %b0]{incoming}", switch(count))
}

fn falling_cases(count: usize) -> String {
    let arms = repeat(count, |i, next| {
        let fallen = if i == 0 { String::new() } else { format!(", [%v{i}, %b{i}]") };
        let target = if next == count { "end".into() } else { format!("b{}", next + 1) };
        format!(
            "b{next}: %p{i} = phi i32 [%v0, %b0]{fallen}
            %v{next} = mul i32 %p{i}, 3\nbr label %{target}"
        )
    });
    format!("{}{arms}end: %result = phi i32 [0, %b0], [%v{count}, %b{count}]", switch(count))
}

fn phis(count: usize) -> String {
    let phis = repeat(count, |i, next| format!("%p{i} = phi i32 [%v0, %b0], [%v{next}, %loop]"));
    let sums = chain(count, |i, next| format!("%v{next} = add i32 %v{i}, %p{i}"));
    format!(
        "br label %loop\nloop: {phis}{sums}
        %again = icmp ult i32 %result, %v0\nbr i1 %again, label %loop, label %end\nend:"
    )
}

fn constants(count: usize) -> String {
    chain(count, |i, next| format!("%v{next} = {} i32 %v{i}, {}", ["mul", "xor"][i % 2], 2 * i + 3))
}

fn resources(count: usize) -> String {
    chain(count, |i, next| {
        format!(
            "%h{i} = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 {next}, i32 {next}, i1 false)
            %r{i} = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %h{i}, i32 %v{i}, i32 undef)
            %v{next} = extractvalue %dx.types.ResRet.i32 %r{i}, 0"
        )
    })
}

fn straight_code(count: usize) -> String {
    chain(count, |i, next| {
        format!("%v{next} = {} i32 %v{i}, %v{}", ["add", "mul", "xor"][i % 3], i / 2)
    })
}
