//! `ferry findings`

use crate::sandbox::Sandbox;

#[test]
fn a_report_becomes_messages() {
    let sandbox = Sandbox::new();
    sandbox.write("in.dxil", include_bytes!("../../../tests/shaders/checks/non-uniform.dxil"));
    sandbox.run(0, "translate in.dxil -o plain.spv");
    sandbox.expect(1, "findings plain.spv", &["anything to check"]);
    sandbox.run(0, "translate in.dxil --check descriptors -o tables.spv");
    sandbox.expect(0, "findings tables.spv", &["record 1 describes set 0, binding 1001"]);

    sandbox.run(0, "translate in.dxil --check non-uniform -o checked.spv");
    sandbox.expect(0, "findings checked.spv", &["64 bytes"]);
    let report: [u32; 16] = [1, 0, 0, 0, 0, 0, 0, 0, 3, 1, 4, 5, 6, 7, 8, 0];
    sandbox.write("report", report.map(u32::to_le_bytes).as_flattened());
    let phrases = ["index 7 into \"Sources\"", "another lane has 8, in thread (4, 5, 6) (3 times)"];
    sandbox.expect(0, "findings checked.spv report", &phrases);
    sandbox.write("short", &[0; 32]);
    sandbox.expect(1, "findings checked.spv short", &["shorter than 64 bytes"]);
}
