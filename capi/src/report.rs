//! `ferry_report_*`

use std::ffi::{c_char, c_void};

use ferry_interop::c_string;
use ferry_translator::ReportLayout;

use crate::arguments::array;
use crate::failure::{bad_argument, guard};

type OnFinding = unsafe extern "C" fn(*mut c_void, u32, u32, *const c_char);

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_report_size(words: *const u32, word_count: usize) -> usize {
    let mut size = 0;
    guard(|| {
        // SAFETY: the header's contract.
        size = ReportLayout::of(unsafe { array(words, word_count, "words") }?)
            .map_or(0, |it| it.size());
        Ok(())
    });
    size
}

#[unsafe(no_mangle)]
unsafe extern "C" fn ferry_report_read(
    words: *const u32,
    word_count: usize,
    report: *const u32,
    on_finding: Option<OnFinding>,
    user: *mut c_void,
) -> u32 {
    // SAFETY: the header's contract.
    guard(|| unsafe {
        let on_finding = on_finding.ok_or_else(|| bad_argument("on_finding is null"))?;
        let Some(layout) = ReportLayout::of(array(words, word_count, "words")?) else {
            return Ok(());
        };
        for it in layout.findings(array(report, layout.size() / 4, "report")?) {
            on_finding(user, it.record as u32, it.count, c_string(&it.message).as_ptr());
        }
        Ok(())
    })
}
