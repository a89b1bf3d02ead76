//! Options whose effect no run on a driver can see.

use ferry_translator::*;
use rspirv::binary::Disassemble;

#[test]
fn the_position_is_invariant_unless_that_is_turned_off() {
    let module = parse(include_bytes!("../shaders/position.dxil")).unwrap();
    let is_invariant = |options: &Options| {
        let words = translate(&[&module], "main", options, &Target::default()).unwrap().words;
        rspirv::dr::load_words(words).unwrap().disassemble().contains("Invariant")
    };
    let mut options = Options::default();
    assert!(is_invariant(&options));
    options.invariant_position = false;
    assert!(!is_invariant(&options));
}
