//! Interfaces as an embedding host has them.

use std::cell::RefCell;

use crate::host::{Capture, Graphics, Host, IoElement, IoLocation, IoRemapper};
use crate::passes::testing::PassTest;

/// Answers by semantic, refuses `REFUSED`, and notes each question.
#[derive(Default)]
struct Table {
    places: Vec<(&'static str, IoLocation)>,
    captures: Vec<(&'static str, Capture)>,
    asked: RefCell<Vec<String>>,
}

impl Table {
    fn place(&self, kind: &str, element: IoElement, place: &mut IoLocation) -> bool {
        let IoElement { semantic, index, .. } = element;
        let IoLocation { location, component, .. } = *place;
        self.asked.borrow_mut().push(format!("{kind} {semantic}{index} {location}.{component}"));
        self.places.iter().filter(|it| it.0 == semantic).for_each(|it| *place = it.1);
        semantic != "REFUSED"
    }

    fn test(&self) -> PassTest<'_> {
        hosted(Graphics { remapper: Some(self), ..Graphics::default() })
    }
}

impl IoRemapper for Table {
    fn vertex_input(&self, element: IoElement, location: &mut u32) -> bool {
        *location = 10 + element.first_row;
        true
    }

    fn input(&self, element: IoElement, place: &mut IoLocation) -> bool {
        self.place("in", element, place)
    }

    fn output(&self, element: IoElement, place: &mut IoLocation) -> bool {
        self.place("out", element, place)
    }

    fn stream_output(&self, element: IoElement, capture: &mut Option<Capture>) -> bool {
        *capture = self.captures.iter().find(|it| it.0 == element.semantic).map(|it| it.1);
        true
    }
}

fn hosted(graphics: Graphics) -> PassTest {
    PassTest::new("remap-io io sample-positions").host(Host { graphics, ..Host::default() })
}

fn at(location: u32, component: u32) -> IoLocation {
    IoLocation { location, component, is_per_primitive: false }
}

#[test]
fn each_element_that_is_no_system_value_is_asked_about_once() {
    let table = Table { places: vec![("B", at(7, 2))], ..Table::default() };
    table.test().check_lines(
        r#"entry Vertex "main" 6.0
         input 0 {semantic="SV_VertexID" system_value=VertexID component=Unsigned columns=1 first_row=0}
         input 1 {semantic="A" indices=[3, 4] columns=1 first_row=1}
         output 0 {semantic="SV_Position" system_value=Position columns=4 first_row=0}
         output 1 {semantic="B" indices=[0, 1] columns=2 first_row=1 first_column=1}
         %a: f32 = dx.LoadInput element=1 row=1 column=0 vertex=undef
         return"#,
        "Location",
        "global @0: ptr<Output, f32x2> {Location=7, Component=2}
         global @1: ptr<Output, f32x2> {Location=8, Component=2}
         global @2: ptr<Input, array<f32, 2>> {Location=11}",
    );
    assert_eq!(*table.asked.borrow(), ["in A3 11.0", "out B0 1.1"]);
}

#[test]
fn a_pixel_shader_reads_where_the_mesh_shader_wrote() {
    let place = IoLocation { is_per_primitive: true, ..at(5, 1) };
    Table { places: vec![("A", place)], ..Table::default() }.test().check_lines(
        r#"entry Pixel "main" 6.5
         input 0 {semantic="A" columns=2 first_row=0}
         %a: f32 = dx.LoadInput element=0 row=0 column=0 vertex=undef
         return"#,
        "Location warning",
        "global @a: ptr<Input, f32x2> {Location=5, Component=1, PerPrimitiveEXT, Flat}",
    );
}

#[test]
fn a_bad_answer_is_an_error() {
    let shader = |semantic: &str| {
        format!(
            r#"entry Vertex "main" 6.0
             output 0 {{semantic="A" columns=2 first_row=0}}
             output 1 {{semantic="{semantic}" columns=2 first_row=1}}
             return"#
        )
    };
    let places = vec![("ON_A", at(0, 1)), ("WIDE", at(1, 3)), ("FAR", at(u32::MAX, 0))];
    let table = Table { places, ..Table::default() };
    table.test().check_error(&shader("REFUSED"), "\"REFUSED\" 0 has no location");
    table.test().check_error(&shader("ON_A"), "overlaps another at location 0");
    table.test().check_error(&shader("WIDE"), "does not fit");
    table.test().check_error(&shader("FAR"), "does not fit");
}

#[test]
fn patch_constants_start_where_the_hull_shader_put_them() {
    let shader = r#"entry Domain "main" 6.0
         input_vertices 3
         domain Triangle
         input 0 {semantic="A" columns=4 first_row=1}
         patch_constant 0 {semantic="B" columns=1 first_row=3}
         %b: f32 = dx.LoadPatchConstant element=0 row=0 column=0
         return"#;
    let test = |first| hosted(Graphics { patch_location: Some(first), ..Graphics::default() });
    test(6).check_lines(shader, "Location", "global @b: ptr<Input, f32> {Location=9, Patch}");
    test(1).check_error(shader, "cannot start at location 1, after 2 rows");
}

/// The program declared `A.xy`, the first row of `B`, and one component of the second.
#[test]
fn a_captured_output_ends_at_the_next_or_at_the_stride() {
    let to = |offset| Capture { buffer: 1, offset, stride: 20 };
    Table { captures: vec![("A", to(0)), ("B", to(8))], ..Table::default() }.test().check_lines(
        r#"entry Vertex "main" 6.0
         output 0 {semantic="A" columns=4 first_row=0}
         output 1 {semantic="B" indices=[0, 1, 2] columns=2 first_row=1}
         return"#,
        "Xfb",
        "mode Xfb
         global @0: ptr<Output, f32x2> {Location=1, XfbBuffer=1, XfbStride=20, Offset=8}
         global @1: ptr<Output, f32x2> {Location=4, XfbBuffer=1, XfbStride=20, Offset=0}
         global @2: ptr<Output, f32> {Location=5, XfbBuffer=1, XfbStride=20, Offset=16}",
    );
}

/// vkd3d-proton would shade each sample if it saw the capability.
#[test]
fn an_output_is_not_marked_for_sample_rate() {
    hosted(Graphics::default()).check(
        r#"entry Vertex "main" 6.0
         output 0 {semantic="A" interpolation=Perspective(Sample) columns=1 first_row=1}
         return"#,
        "global @a: ptr<Output, f32> {Location=1}
         return",
    );
}

#[test]
fn the_sample_count_can_be_a_specialization_constant() {
    hosted(Graphics { sample_count_id: Some(3), ..Graphics::default() }).check(
        r#"entry Pixel "main" 6.0
         %count: i32 = dx.RenderTargetGetSampleCount
         %more: i32 = OpIAdd %count, 2
         return"#,
        "global @count: i32 = 1 {SpecId=3}
         %more: i32 = OpIAdd @count, 2
         return",
    );
}
