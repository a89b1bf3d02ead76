use crate::passes::testing::{PassTest, check};

#[test]
fn an_if_merges_where_its_arms_meet() {
    check(
        "structurize",
        "^entry:
           %condition: bool = OpUndef
           branch %condition, ^then, ^else
         ^merge:
           %x: i32 = phi [1, ^then], [2, ^else]
           %use: i32 = OpNot %x
           return
         ^else:
           %b: i32 = OpNot 2
           jump ^merge
         ^then:
           %a: i32 = OpNot 1
           jump ^merge",
        "^entry:
           %condition: bool = OpUndef
           OpSelectionMerge ^merge, #0
           branch %condition, ^then, ^else
         ^then:
           %a: i32 = OpNot 1
           jump ^merge
         ^else:
           %b: i32 = OpNot 2
           jump ^merge
         ^merge:
           %x: i32 = phi [1, ^then], [2, ^else]
           %use: i32 = OpNot %x
           return",
    );
}

#[test]
fn a_loop_gets_a_header_a_continue_target_and_a_merge() {
    check(
        "structurize",
        "^entry:
           jump ^loop
         ^loop:
           %i: i32 = phi [0, ^entry], [%next, ^loop]
           %next: i32 = OpIAdd %i, 1
           %goes_on: bool = OpULessThan %next, 9
           branch %goes_on, ^loop, ^exit
         ^exit:
           %use: i32 = OpNot %next
           return",
        "^entry:
           jump ^header
         ^header:
           %i: i32 = phi [0, ^entry], [%next, ^continue]
           OpLoopMerge ^exit, ^continue, #0
           jump ^body
         ^body:
           %next: i32 = OpIAdd %i, 1
           %goes_on: bool = OpULessThan %next, 9
           jump ^continue
         ^continue:
           branch %goes_on, ^header, ^exit
         ^exit:
           %use: i32 = OpNot %next
           return",
    );
}

#[test]
fn a_break_out_of_two_loops_is_recorded_and_tested_between_them() {
    check(
        "structurize",
        "^entry:
           jump ^outer
         ^outer:
           jump ^inner
         ^inner:
           %way: i32 = OpUndef
           %leaves_both: bool = OpIEqual %way, 0
           branch %leaves_both, ^exit, ^rest
         ^rest:
           %repeats: bool = OpIEqual %way, 1
           branch %repeats, ^inner, ^between
         ^between:
           %goes_on: bool = OpUndef
           branch %goes_on, ^outer, ^exit
         ^exit:
           %use: i32 = OpNot %way
           return",
        "^entry:
           jump ^outer_header
         ^outer_header:
           OpLoopMerge ^exit, ^outer_continue, #0
           jump ^outer
         ^outer:
           jump ^inner_header
         ^inner_header:
           OpLoopMerge ^inner_merge, ^inner_continue, #0
           jump ^inner
         ^inner:
           %way: i32 = OpUndef
           %leaves_both: bool = OpIEqual %way, 0
           branch %leaves_both, ^inner_merge, ^rest
         ^rest:
           %repeats: bool = OpIEqual %way, 1
           jump ^inner_continue
         ^inner_continue:
           branch %repeats, ^inner_header, ^inner_merge
         ^inner_merge:
           %next: i32 = phi [5, ^inner], [10, ^inner_continue]
           %is_leaving: bool = OpULessThan %next, 6
           branch %is_leaving, ^exit, ^between
         ^between:
           %goes_on: bool = OpUndef
           jump ^outer_continue
         ^outer_continue:
           branch %goes_on, ^outer_header, ^exit
         ^exit:
           %use: i32 = OpNot %way
           return",
    );
}

#[test]
fn a_cycle_with_two_entries_gets_a_dispatcher() {
    check(
        "structurize",
        "^entry:
           %condition: bool = OpUndef
           branch %condition, ^first, ^second
         ^first:
           %a: i32 = OpNot 1
           jump ^second
         ^second:
           %goes_on: bool = OpUndef
           branch %goes_on, ^first, ^exit
         ^exit:
           return",
        "^entry:
           %condition: bool = OpUndef
           OpSelectionMerge ^chosen, #0
           branch %condition, ^choose_first, ^choose_second
         ^choose_first:
           jump ^chosen
         ^choose_second:
           jump ^chosen
         ^chosen:
           %start: i32 = phi [1, ^choose_first], [0, ^choose_second]
           jump ^header
         ^header:
           %which: i32 = phi [%start, ^chosen], [%next, ^continue]
           OpLoopMerge ^after_loop, ^continue, #0
           jump ^dispatcher
         ^dispatcher:
           OpSelectionMerge ^after_switch, #0
           switch %which, ^second, 1, ^first
         ^second:
           %goes_on: bool = OpUndef
           OpSelectionMerge ^exit, #0
           branch %goes_on, ^to_first, ^exit
         ^to_first:
           jump ^continue
         ^exit:
           return
         ^first:
           %a: i32 = OpNot 1
           jump ^to_second
         ^to_second:
           jump ^continue
         ^after_switch:
           unreachable
         ^continue:
           %next: i32 = phi [1, ^to_first], [0, ^to_second]
           jump ^header
         ^after_loop:
           unreachable",
    );
}

#[test]
fn a_case_that_falls_through_is_not_copied() {
    check(
        "structurize",
        "^entry:
           %selector: i32 = OpUndef
           switch %selector, ^exit, 1, ^one, 2, ^two
         ^one:
           %a: i32 = OpNot 1
           jump ^two
         ^two:
           %b: i32 = OpNot 2
           jump ^exit
         ^exit:
           %c: i32 = OpNot 3
           return",
        "^entry:
           %selector: i32 = OpUndef
           OpSelectionMerge ^merge, #0
           switch %selector, ^merge, 1, ^one, 2, ^to_two
         ^one:
           %a: i32 = OpNot 1
           jump ^merge
         ^to_two:
           jump ^merge
         ^merge:
           %next: i32 = phi [3, ^entry], [2, ^one], [2, ^to_two]
           %is_two: bool = OpIEqual %next, 2
           OpSelectionMerge ^exit, #0
           branch %is_two, ^two, ^exit
         ^two:
           %b: i32 = OpNot 2
           jump ^exit
         ^exit:
           %c: i32 = OpNot 3
           return",
    );
}

/// Each step leaves for `^exit` with its number, or goes on.
fn ladder(steps: usize) -> String {
    let step = |it| format!("^s{it}:\nbranch %c, ^exit, ^s{}\n", it + 1);
    let edges = Vec::from_iter((0..=steps).map(|it| format!("[{it}, ^s{it}]"))).join(", ");
    let code =
        String::from_iter((0..steps).map(step)).replacen(":\n", ":\n%c: bool = OpUndef\n", 1);
    format!("{code}^s{steps}:\njump ^exit\n^exit:\n%x: i32 = phi {edges}\nreturn")
}

#[test]
fn the_exits_of_an_unrolled_loop_stay_flat() {
    let counts = |steps| {
        let output = PassTest::new("structurize").output(&ladder(steps));
        ["OpSelectionMerge", "OpLoopMerge", "phi"].map(|word| output.matches(word).count())
    };
    assert_eq!(counts(8), [8, 0, 8]);
    assert_eq!(counts(500), [1, 1, 2]);
}

#[test]
fn a_branch_to_two_later_blocks_only_chooses_which_is_next() {
    check(
        "structurize",
        "^entry:
           %c: bool = OpUndef
           branch %c, ^inner, ^first
         ^inner:
           %d: bool = OpUndef
           branch %d, ^first, ^second
         ^first:
           %a: i32 = OpNot 1
           jump ^second
         ^second:
           %b: i32 = OpNot 2
           return",
        "^entry:
           %c: bool = OpUndef
           OpSelectionMerge ^merge, #0
           branch %c, ^inner, ^merge
         ^inner:
           %d: bool = OpUndef
           %chosen: i32 = OpSelect %d, 2, 3
           jump ^merge
         ^merge:
           %next: i32 = phi [2, ^entry], [%chosen, ^inner]
           %is_first: bool = OpIEqual %next, 2
           OpSelectionMerge ^second, #0
           branch %is_first, ^first, ^second
         ^first:
           %a: i32 = OpNot 1
           jump ^second
         ^second:
           %b: i32 = OpNot 2
           return",
    );
}
