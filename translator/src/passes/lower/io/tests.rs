use crate::StreamOutputEntry;
use crate::passes::testing::{PassTest, check};

#[test]
fn each_row_of_an_array_is_a_variable() {
    check(
        "io",
        r#"entry Vertex "main" 6.0
         output 0 {semantic="A" indices=[0, 1] interpolation=Flat columns=1 first_row=2 first_column=1}
         %row: i32 = OpUndef
         dx.StoreOutput element=0 row=%row column=0 source=1.0
         return"#,
        "global @first: ptr<Output, f32> {Location=2, Component=1, Flat}
         global @second: ptr<Output, f32> {Location=3, Component=1, Flat}
         ^entry:
         %row: i32 = OpUndef
         switch %row, ^after, 0, ^first, 1, ^second
         ^first:
         OpStore @first, 1.0
         jump ^after
         ^second:
         OpStore @second, 1.0
         jump ^after
         ^after:
         return",
    );
}

#[test]
fn an_array_stays_for_a_neighbour_in_spirv() {
    PassTest::new("io").target(|it| it.pipeline.precedes_spirv = true).check(
        r#"entry Vertex "main" 6.0
         output 0 {semantic="A" indices=[0, 1] interpolation=Flat columns=1 first_row=2 first_column=1}
         %row: i32 = OpUndef
         dx.StoreOutput element=0 row=%row column=0 source=1.0
         return"#,
        "global @rows: ptr<Output, array<f32, 2>> {Location=2, Component=1, Flat}
         %row: i32 = OpUndef
         %pointer: ptr<Output, f32> = OpAccessChain @rows, %row
         OpStore %pointer, 1.0
         return",
    );
}

#[test]
fn outputs_are_interpolated_as_they_are_declared() {
    check(
        "io",
        r#"entry Vertex "main" 6.0
         output 0 {semantic="A" interpolation=Linear(Centroid) columns=2 first_row=0}
         output 1 {semantic="B" interpolation=Perspective(Sample) columns=1 first_row=1}
         output 2 {semantic="C" columns=1 first_row=2}
         return"#,
        "capability SampleRateShading
         global @a: ptr<Output, f32x2> {Location=0, NoPerspective, Centroid}
         global @b: ptr<Output, f32> {Location=1, Sample}
         global @c: ptr<Output, f32> {Location=2}
         return",
    );
}

#[test]
fn a_flat_input_beside_a_per_vertex_one_reads_the_first_vertex() {
    check(
        "io",
        r#"entry Pixel "main" 6.1
         input 0 {semantic="A" interpolation=Flat columns=1 first_row=0}
         input 1 {semantic="B" interpolation=Flat columns=1 first_row=0 first_column=1}
         %b: f32 = dx.LoadInput element=1 row=0 column=0 vertex=undef
         %a: f32 = dx.AttributeAtVertex element=0 row=0 column=0 vertex=2
         return"#,
        "capability FragmentBarycentricKHR
         global @b: ptr<Input, array<f32, 3>> {Location=0, Component=1, PerVertexKHR}
         global @a: ptr<Input, array<f32, 3>> {Location=0, PerVertexKHR}
         %first: ptr<Input, f32> = OpAccessChain @b, 0
         %b: f32 = OpLoad %first {invariant}
         %third: ptr<Input, f32> = OpAccessChain @a, 2
         %a: f32 = OpLoad %third {invariant}
         return",
    );
}

#[test]
fn no_device_has_the_position_at_a_vertex() {
    PassTest::new("io").check_error(
        r#"entry Pixel "main" 6.1
         input 0 {semantic="SV_Position" system_value=Position interpolation=Flat columns=4 first_row=0}
         %x: f32 = dx.AttributeAtVertex element=0 row=0 column=0 vertex=1
         return"#,
        "which Vulkan gives a pixel shader only interpolated",
    );
}

#[test]
fn a_vertex_id_leaves_out_the_first_vertex() {
    check(
        "io",
        r#"entry Vertex "main" 6.0
         input 0 {semantic="SV_VertexID" system_value=VertexID component=Unsigned columns=1 first_row=0}
         %id: i32 = dx.LoadInput element=0 row=0 column=0 vertex=undef
         return"#,
        "global @index: ptr<Input, i32> {BuiltIn=VertexIndex}
         global @base: ptr<Input, i32> {BuiltIn=BaseVertex}
         %index: i32 = OpLoad @index {invariant}
         %base: i32 = OpLoad @base {invariant}
         %id: i32 = OpISub %index, %base
         return",
    );
}

#[test]
fn patch_constants_past_the_device_lose_their_gaps() {
    PassTest::new("io").limit("maxTessellationEvaluationInputComponents", 64).check(
        r#"entry Domain "main" 6.0
         input_vertices 3
         domain Triangle
         input 0 {semantic="A" columns=4 first_row=14}
         patch_constant 0 {semantic="B" columns=2 first_row=0}
         patch_constant 1 {semantic="C" columns=1 first_row=5 first_column=3}
         %c: f32 = dx.LoadPatchConstant element=1 row=0 column=0
         return"#,
        "global @words: ptr<Input, i32x4> {Location=15, Patch}
         global @c: ptr<Private, f32> = 0.0
         %third: ptr<Input, i32> = OpAccessChain @words, 2
         %word: i32 = OpLoad %third {invariant}
         %float: f32 = OpBitcast %word
         OpStore @c, %float
         %c: f32 = OpLoad @c
         return",
    );
}

#[test]
fn a_location_past_the_device_names_its_limit() {
    let input = r#"entry Vertex "main" 6.0
         input 0 {semantic="A" indices=[0, 1] columns=1 first_row=0}
         output 0 {semantic="B" columns=1 first_row=16}
         %a: f32 = dx.LoadInput element=0 row=0 column=0 vertex=undef
         return"#;
    for (name, amount) in [("maxVertexInputAttributes", 2), ("maxVertexOutputComponents", 68)] {
        PassTest::new("io").limit(name, amount).output(input);
        PassTest::new("io").limit(name, amount - 1).check_error(input, name);
    }
}

#[test]
fn a_copy_for_stream_output_takes_a_free_row_when_none_follows() {
    let entry = StreamOutputEntry {
        semantic: "SV_Position".into(),
        component_count: 2,
        ..Default::default()
    };
    let output = PassTest::new("io").options(|it| it.stream_output.push(entry)).output(
        r#"entry Vertex "main" 6.0
         output 0 {semantic="SV_Position" system_value=Position columns=4 first_row=0}
         output 1 {semantic="A" columns=4 first_row=31}
         return"#,
    );
    assert!(output.contains("ptr<Output, f32x2> {Location=0, XfbBuffer=0"), "{output}");
}

#[test]
fn an_access_outside_its_element_is_refused_at_the_front() {
    PassTest::new("front").check_error(
        r#"entry Vertex "main" 6.0
         output 0 {semantic="A" columns=2 first_row=0}
         dx.StoreOutput element=0 row=0 column=2 source=1.0
         return"#,
        "StoreOutput reaches outside",
    );
}
