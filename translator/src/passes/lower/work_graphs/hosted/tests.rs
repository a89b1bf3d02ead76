use crate::host::Host;
use crate::passes::testing::PassTest;

fn test() -> PassTest<'static> {
    PassTest::new("work-graphs").host(Host::default())
}

#[test]
fn a_thread_launch_has_a_workgroup_that_the_host_sizes() {
    test().check_lines(
        r#"entry Node "main" 6.8
         threads [64, 1, 1]
         node {id={name="main"} launch=Thread input={size=8} records_per_group=64}
         return"#,
        "SpecId LocalSize",
        "mode LocalSizeId 0 1 2
         global @0: bool = false {SpecId=3}
         global @1: bool = false {SpecId=4}
         global @2: i32 = 32 {SpecId=0}
         global @3: i32 = 1 {SpecId=1}
         global @4: i32 = 1 {SpecId=2}",
    );
}

#[test]
fn a_group_enters_its_records_in_the_ledger() {
    let shader = r#"entry Node "main" 6.8
         threads [8, 1, 1]
         node {id={name="main"} launch=Coalescing outputs=[{target={name="next"} record={size=12 tracks_sharing} max_records=2}]}
         variable v0 Records i32[1] granule=1
         %output: pointer<v0> = dx.CreateNodeOutputHandle index=0
         %records: pointer<v0> = dx.AllocateNodeOutputRecords output=%output count=2 is_per_thread=false
         %second: pointer<v0> = offset stride=12 %records, 1
         store %second, 7
         return"#;
    // A record of 12 bytes has a counter after it.
    assert!(["OpIMul 2, 16", "OpIMul 1, 16"].iter().all(|it| test().output(shader).contains(it)));
    test().check_lines(
        shader,
        "Atomic ShiftLeft offset",
        "%offset: i32 = OpAtomicIAdd %taken, 1, 0, %aligned
         %sent: i32 = OpAtomicIAdd %of_node, 1, 0, 2
         %number: i32 = OpAtomicIAdd %allocations, 1, 0, 1
         %high: i32 = OpShiftLeftLogical @node, 8
         %second: pointer<v0> = offset stride=1 %records, %distance",
    );
}

#[test]
fn each_group_that_a_workgroup_runs_has_fresh_static_variables() {
    test().check_lines(
        r#"entry Node "main" 6.8
         threads [8, 1, 1]
         node {id={name="main"} launch=Broadcasting dispatch_grid=[4, 2, 1]}
         variable v0 Static i32[2] initializer=[5, 6]
         store v0[1], 9
         return"#,
        "variable offset load store Barrier",
        "variable v0 Static i32[2]
         variable v1 Static i32[2] initializer=[5, 6]
         %from: pointer<v1> = offset stride=4 v1[0], %cell
         %to: pointer<v0> = offset stride=4 v0[0], %cell
         %value: i32 = load %from
         store %to, %value
         store v0[1], 9
         dx.Barrier mode=9",
    );
}

#[test]
fn a_pointer_into_either_side_is_refused() {
    test().check_error(
        r#"entry Node "main" 6.8
         threads [64, 1, 1]
         node {id={name="main"} launch=Thread input={size=4} records_per_group=64 outputs=[{target={name="next"} record={size=4} max_records=1}]}
         variable v0 Records i32[1] granule=1
         %input: pointer<v0> = dx.CreateNodeInputRecordHandle index=0
         %output: pointer<v0> = dx.CreateNodeOutputHandle index=0
         %records: pointer<v0> = dx.AllocateNodeOutputRecords output=%output count=1 is_per_thread=true
         %is_input: bool = OpUndef
         %either: pointer<v0> = OpSelect %is_input, %input, %records
         store %either, 7
         return"#,
        "a choice between an input and an output record",
    );
}
