#![no_main]
ferry_coverage_guided::target!();
